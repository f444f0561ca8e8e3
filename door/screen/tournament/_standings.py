"""A tournament as it stands, in lines: the answers to STANDINGS and TOURNAMENTS."""

from collections.abc import Iterator

from door.games.contract import seconds_until
from door.games.tournament.view import Standing, Standings
from door.screen._clock_face import clock_text
from door.screen._invites import code_line
from door.screen.marks import Style, styled
from door.screen.poker.rules import stakes_text
from door.screen.tournament._words import entry_chips, ordinal, prizes_text, start_text, terms_text
from door.words import capital, count

ROWS_LISTED = 30


def _heading(view: Standings) -> str:
    about = [view.name, "private" * view.private, "sit-and-go" * view.sit_and_go, view.terms.game.title]
    about.append(f"for {entry_chips(view.terms.cost, view.private)}")
    return f"{styled(Style.HEADING, f'Tournament {view.number}')}: {', '.join(filter(None, about))}."


def _state(view: Standings, now: float) -> str:
    field = len(view.rows)
    match view.phase:
        case "open" if view.starts_at:
            start = start_text(view.starts_at, seconds_until(view.starts_at, now, None), view.zone)
            return f"{field} registered. It begins {start}."
        case "open" if view.sit_and_go:
            return f"{field} of {view.terms.entrants} registered. It begins when full."
        case "open":
            return f"{field} registered. It begins when {view.host.name if view.host else 'a sysop'} says."
        case "running":
            late = " Entry is still open." * view.entry_is_open
            return (
                f"{view.left} of {field} players left, with an average stack of {view.average_stack}.{late}"
            )
        case "over":
            return f"It is over. It had {count(field, 'entrant')}."
    return "It was cancelled, and everyone was refunded."


def listing_text(view: Standings, now: float) -> str:
    own = f" {_part(view, view.me)}" if view.me else ""
    return f"{_heading(view)}\n  {_state(view, now)}{own}"


def _part(view: Standings, me: Standing) -> str:
    if not me.confirmed:
        return _own(view, me)
    return "You are entered." if view.phase == "open" or me.stack else "You are out."


def _level(view: Standings, now: float) -> Iterator[str]:
    if view.level_ends_at is None:
        left = count(view.level_hands_left or 0, "hand")
    else:
        left = clock_text(seconds_until(view.level_ends_at, now, view.paused_at))
    notes = " It is paused." * (view.paused_at is not None) + " Play is hand for hand." * view.hand_for_hand
    yield f"Level {view.level + 1}: {stakes_text(view.rules)}, with {left} left.{notes}"
    yield styled(Style.QUIET, f"Next: {stakes_text(view.next_rules)}.")


def _own(view: Standings, me: Standing) -> str:
    if view.phase == "open":
        return "You are registered." if me.confirmed else f"REGISTER {view.number} accepts its new terms."
    if not me.place:
        return "You are out. Your place is known when entry closes."
    if me.stack:
        return f"You are {ordinal(me.place)}, with {count(me.stack, 'tournament chip')}."
    prize = f", and won {entry_chips(me.prize, view.private)}" * bool(me.prize)
    return f"You finished {ordinal(me.place)}{prize}."


def _row(view: Standings, row: Standing, width: int) -> str:
    notes = {
        f"table {row.table}": row.table is not None and row.stack,
        f"won {row.prize}": row.prize,
        f"{row.bounties} in bounties": row.bounties,
        f"{row.entries} entries": row.entries > 1,
        "yet to accept the new terms": not row.confirmed,
    }
    place = ordinal(row.place) if row.place else ""
    stack = row.stack or "out" * (view.phase == "running")
    told = ", ".join(note for note, holds in notes.items() if holds)
    return f"{place:>6} {row.player.name:<{width}} {stack:>8}  {told}".rstrip()


def standings_text(view: Standings, now: float, *, in_full: bool = False) -> str:
    lines = [_heading(view), _state(view, now)]
    if view.phase == "cancelled":
        return "\n".join(lines)
    if view.entry_is_open:
        host = f" {view.host.name} is the host." if view.host else ""
        lines.append(f"{capital(terms_text(view.terms))}.{host}")
        lines += [code_line(view.code)] * bool(view.code)
    if view.phase == "running":
        lines += _level(view, now)
    rows = view.rows if in_full else view.rows[:ROWS_LISTED]
    width = max((len(row.player.name) for row in rows), default=0)
    lines += [_row(view, row, width) for row in rows]
    if more := len(view.rows) - len(rows):
        lines.append(styled(Style.QUIET, f"STANDINGS {view.number} ALL lists the other {more}."))
    if view.phase != "over":
        lines.append(f"Prizes{' so far' * view.entry_is_open}: {prizes_text(view.prizes)}.")
    return "\n".join([*lines, _own(view, view.me)] if view.me else lines)

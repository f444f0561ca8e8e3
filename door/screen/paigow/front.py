from collections.abc import Mapping

from door.games.contract import seconds_until
from door.games.paigow.view import PaiGowView
from door.screen.front import Front
from door.screen.marks import Style, cards, styled
from door.screen.paigow import lines
from door.screen.paigow.felt import felt_text, summary, wagers_text
from door.screen.paigow.scene import paigow_scene
from door.words import count, listed


def _heading(view: PaiGowView) -> str:
    return f"{styled(Style.HEADING, f'Table {view.number}')} ({view.config.id}): {summary(view.config)}."


def _listing(view: PaiGowView) -> str:
    names = ", ".join(seat.player.name for seat in view.seats)
    return _heading(view) + f"\n  {len(view.seats)} of {view.config.max_players} seats: {names}" * bool(names)


def _seats(view: PaiGowView) -> str:
    state = f"Hand {view.hand_id} is in play." if view.hand_id else "Wagers are open."
    dealer = f"\n{lines.dealer_line(view.dealer)}" if view.dealer else ""
    seats = [f"  {seat.player.name}: {wagers_text(seat.wagers) or 'no wager'}" for seat in view.seats]
    return "\n".join(
        [
            _heading(view),
            f"{state} {len(seats)} of {view.config.max_players} seats are taken.{dealer}",
            *seats,
        ]
    )


def _rules(view: PaiGowView) -> str:
    return f"{_heading(view)}\n{felt_text(view.config)}"


def _figures(view: PaiGowView, now: float) -> str:
    seats = [f"  {seat.player.name}: {seat.net:+} in {count(seat.rounds, 'round')}" for seat in view.seats]
    return "\n".join([f"{_heading(view)} {count(view.rounds, 'round')} played.", *seats])


def _standing(view: PaiGowView, now: float) -> str:
    told = [lines.dealer_line(view.dealer)] if view.dealer else []
    if view.me and view.me.wagers.total:
        told.append(f"You have bet {wagers_text(view.me.wagers)}.")
    if view.own:
        told.append(f"You have {lines.showing_text(view.own)}.")
    if view.to_set:
        told += [lines.hand_line(view.cards), lines.set_prompt()]
    elif prompt := _prompt(view):
        told.append(f"{prompt[1]}.")
    else:
        slow = [s.player.name for s in view.seats if (s.unset if view.hand_id else not s.wagers.main)]
        told.append(f"Waiting for {listed(slow) or 'the house'} to {'set' if view.hand_id else 'bet'}.")
    if view.deadline is not None:
        told.append(f"{count(seconds_until(view.deadline, now), 'second')} left.")
    return "\n".join(told)


def _prompt(view: PaiGowView) -> tuple[int, str] | None:
    if view.to_set:
        return view.hand_id or 0, lines.SET_MOVES
    return (
        (0, lines.bet_moves(view.config)) if view.me and not (view.hand_id or view.me.wagers.main) else None
    )


def _glance(view: PaiGowView, now: float) -> str:
    clock = "" if view.deadline is None else f"{seconds_until(view.deadline, now)}s"
    return ", ".join(filter(None, [cards(view.cards), clock]))


def _totals(own: Mapping[str, int]) -> str:
    if not (rounds := own.get("paigow.rounds")):
        return ""
    totals = f"{count(rounds, 'round')}, {own['paigow.wins']} won, net {own['paigow.net']:+}."
    return f"{styled(Style.HEADING, 'Your pai gow:')} {totals}"


def _involved(view: PaiGowView) -> list[int]:
    outturns = view.last.outturns if view.last else ()
    return [each.player.id for each in view.seats] + [each.player.id for each in outturns]


PAI_GOW = Front(
    "pai gow",
    _listing,
    _seats,
    _rules,
    _figures,
    _standing,
    _prompt,
    lines.history_line,
    paigow_scene,
    ("set",),
    topic="Paigow",
    totals=_totals,
    bare_move=lambda view, digits, marked: f"set {digits}" if digits and view.to_set else None,
    glance=_glance,
    involved=_involved,
    has_keys=False,
)

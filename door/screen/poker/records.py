"""The answers to STATS and HISTORY."""

from collections.abc import Mapping, Sequence

from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker.view import TableView
from door.screen._season_lines import leader_lines
from door.screen.marks import Style, cards, styled
from door.screen.poker.status import heading
from door.screen.table_lines import Reader, result_text
from door.words import count, duration


def table_figures(table: TableView, now: float) -> str:
    figures = f"Open for {duration(now - table.opened_at)}, with {count(table.hands, 'hand')} played."
    if table.hands:
        figures += f" Average pot {table.chips_played // table.hands}, biggest {table.biggest_pot}."
    rows = [(chair.player.name, chair.net, f" in {count(chair.hands, 'hand')}") for chair in table.chairs]
    rows += [
        (each.player.name, each.net, f" in {count(each.hands, 'hand')}, left")
        for each in table.leavers
        if each.hands
    ]
    if rest := -sum(net for _, net, _ in rows):
        rows.append(("others", rest, ", who left earlier"))
    width = max(len(name) for name, _, _ in rows)
    seats = [f"  {name:<{width}} {net:>+8}{note}" for name, net, note in rows]
    return "\n".join([heading(table), figures, *seats])


def room_figures(own: Mapping[str, int], house: Mapping[str, int], leaders: Sequence[tuple[str, int]]) -> str:
    theirs = "no hands of poker yet for wallet chips."
    yours = f"{theirs} Tournament, practice and private hands aren't counted."
    if hands := own.get("poker.hands"):
        net = own.get("poker.net", 0) + own.get("poker.uncounted", 0)
        yours = (
            f"{count(hands, 'hand')} of poker, {own.get('poker.wins', 0)} won, "
            f"net {net:+}, biggest pot won {own.get('poker.biggest_pot', 0)}."
        )
    if hands := house.get("poker.hands"):
        theirs = (
            f"{count(hands, 'hand')} dealt, {count(house.get('poker.chips', 0), 'chip')} played, "
            f"biggest pot {house.get('poker.biggest_pot', 0)}, AIs net {house.get('poker.net', 0):+}."
        )
    lines = [f"{styled(Style.HEADING, 'You:')} {yours}", f"{styled(Style.HEADING, 'The house:')} {theirs}"]
    if leaders:
        lines.append(leader_lines("Leaders, by chips won at poker:", leaders))
    return "\n".join(lines)


def history_line(hand_id: int, events: Sequence[Event], net: int, reader: Reader) -> str:
    held = next(event for event in reversed(events) if isinstance(event, ev.CardsHeld))
    folded = any(
        event.player.id == reader.player
        for event in events
        if isinstance(event, ev.Unqualified) or (isinstance(event, ev.Acted) and event.deed == "fold")
    )
    result = result_text(net)
    notes = ", ".join([held.name, *["folded"] * folded, *["practice"] * reader.practice])
    return f"Hand {hand_id}: {result} with {cards(held.hole)} ({notes})"

"""A poker table in one short line."""

from door.games.poker.view import TableView
from door.screen.marks import cards


def glance(table: TableView, now: float) -> str:
    hand, parts = table.hand, []
    if hand:
        held = cards(hand.seats[hand.me].cards) if hand.me is not None else ""
        parts += [" on ".join(filter(None, [held, cards(hand.board)])), f"pot {hand.pot}"]
        if hand.options and hand.options.call:
            parts.append(f"{hand.options.call} to call")
    if (seconds := table.seconds_left(now)) is not None:
        parts.append(f"{seconds}s" if table.held_at is None else "clock held")
    return ", ".join(filter(None, parts))

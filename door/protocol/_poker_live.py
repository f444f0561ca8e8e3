"""A live poker table for each of its viewers: a watcher's view, built once, with their own part put in."""

from msgspec.structs import replace

from door._memo import latest
from door.games.poker._own_view import WATCHER, own_view
from door.games.poker.table import Table
from door.games.poker.view import ChairView, TableView, table_view
from door.protocol._poker import YOUR_TURN, _wild, _with_those_who_showed, cards_on_wire, poker_view
from door.protocol._poker_moves import moves_of, offers_of
from door.protocol._tables import PokerView


@latest
def _watched(state: Table) -> tuple[TableView, PokerView, dict[int, tuple[int, ChairView]]]:
    table = table_view(state, WATCHER)
    chairs = {chair.player.id: (index, chair) for index, chair in enumerate(_with_those_who_showed(table))}
    return table, poker_view(table, WATCHER), chairs


def live_view(state: Table, player: int) -> PokerView:
    """The same as `poker_view` makes of their `table_view`. Viewers share its parts, so don't change it."""
    table, watched, chairs = _watched(state)
    if (own := own_view(state, player)) is None:
        return watched
    hand = table.hand or table.last_hand
    view = replace(watched, cards=cards_on_wire(own.cards))
    index, chair = chairs.get(player, (0, None))
    if chair:
        view.seats = watched.seats.copy()
        seat = view.seats[index] = replace(watched.seats[index], me=True)
        if own.cards and not own.folded:
            seat.cards, seat.hand_name = view.cards, own.hand_name
        if not chair.gone:
            view.seated, view.offers = True, offers_of(table, chair, own.offers, own.plan)
    if hand:
        view.wild = _wild(hand, own.cards)
        if own.options:
            view.moves, view.status = moves_of(own.options, hand.pot), YOUR_TURN
    if own.code and watched.private:
        view.private = replace(watched.private, code=own.code)
    return view

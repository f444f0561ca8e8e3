"""What one player knows of a table that a watcher doesn't."""

from typing import NamedTuple

from door.cards.card import Cards
from door.games.poker._comforts_view import offers_to
from door.games.poker._night_events import PlanKind
from door.games.poker.hand import options
from door.games.poker.moves import Options
from door.games.poker.table import Table
from door.games.poker.view import _name

WATCHER = 0  # no player's id


class OwnView(NamedTuple):
    cards: Cards  # in the hand in play, or else the last
    folded: bool
    hand_name: str
    options: Options | None
    offers: tuple[str, ...]
    plan: PlanKind | None
    code: str  # of a private table, for its host


def own_view(table: Table, player: int) -> OwnView | None:
    """None if they know no more than a watcher."""
    hand, chair, night = table.hand or table.last_hand, table.chair_of(player), table.night
    index = hand.index_of(player) if hand else None
    code = night.code if night and night.host.id == player else ""
    if chair is None and index is None and not code:
        return None
    seat = hand.seats[index] if hand and index is not None else None
    return OwnView(
        seat.hole if seat else (),
        bool(seat and seat.folded),
        _name(hand, seat.hole) if hand and seat and seat.hole and not seat.folded else "",
        options(hand) if hand and hand.queue and hand.queue[0] == index else None,
        offers_to(table, chair) if chair and not chair.gone else (),
        chair.plan.kind if chair and chair.plan else None,
        code,
    )

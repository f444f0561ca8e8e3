"""What explains a showdown. Views carry the same values."""

from msgspec import Struct

from door.cards.card import Cards
from door.cards.ranking import Order
from door.games.contract import Event, Player


class Chance(Struct, frozen=True):
    player: Player
    percent: int  # of the main pot, on average. 0 and 100 are never the result of rounding.


class Chances(Event, frozen=True, tag="poker.chances"):
    hands: tuple[Chance, ...]
    exact: bool  # or else from a sample of the ways that the cards can fall


class BestHand(Event, frozen=True, tag="poker.best_hand"):
    """The cards that won a pot, or a share of one."""

    player: Player
    order: Order
    cards: Cards
    kicker: int | None = None  # the rank that beat a shown hand of the same name


ALL: tuple[type[Event], ...] = (Chances, BestHand)

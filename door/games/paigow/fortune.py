"""The Fortune side bet and its Envy prizes, which go by all seven cards."""

from msgspec import Struct, structs

from door.cards.card import Cards
from door.cards.value import Category, category, lead_rank
from door.games.paigow.hands import ACE, JOKER, KING, QUEEN, high_value, rank_masks, run_tops, suit_masks

ENVY_WAGER = 5  # the least Fortune wager that earns Envy


class FortuneLine(Struct, frozen=True):
    name: str
    odds: int
    envy: int = 0


NATURAL_SEVEN = FortuneLine("7-card straight flush", 1000, 500)
ROYAL_MATCH = FortuneLine("royal and suited K-Q", 750, 250)
WILD_SEVEN = FortuneLine("wild 7-card str. flush", 500, 150)
FIVE_ACES = FortuneLine("five aces", 250, 100)
ROYAL_FLUSH = FortuneLine("royal flush", 150, 50)
STRAIGHT_FLUSH = FortuneLine("straight flush", 50, 20)
FOUR_OF_A_KIND = FortuneLine("four of a kind", 25, 5)
FULL_HOUSE = FortuneLine("full house", 5)
FLUSH = FortuneLine("flush", 4)
THREE_OF_A_KIND = FortuneLine("three of a kind", 3)
STRAIGHT = FortuneLine("straight", 2)
THREE_PAIR = FortuneLine("three pair", 1)

_WITH_ENVY = (
    *(NATURAL_SEVEN, ROYAL_MATCH, WILD_SEVEN, FIVE_ACES, ROYAL_FLUSH, STRAIGHT_FLUSH),
    *(FOUR_OF_A_KIND, FULL_HOUSE, FLUSH, THREE_OF_A_KIND, STRAIGHT, THREE_PAIR),
)
_WITHOUT_ENVY = tuple(
    structs.replace(line, odds=30 if line is FOUR_OF_A_KIND else line.odds, envy=0) for line in _WITH_ENVY
)
_BY_CATEGORY = {
    Category.FIVE_OF_A_KIND: FIVE_ACES,
    Category.FOUR_OF_A_KIND: FOUR_OF_A_KIND,
    Category.FULL_HOUSE: FULL_HOUSE,
    Category.FLUSH: FLUSH,
}


def fortune_table(envy: bool) -> tuple[FortuneLine, ...]:
    return _WITH_ENVY if envy else _WITHOUT_ENVY


def fortune_line(seven: Cards, envy: bool = True) -> FortuneLine | None:
    """The first line of `fortune_table(envy)` that fits."""
    line = _holding(seven)
    return line if envy or line is None else _WITHOUT_ENVY[_WITH_ENVY.index(line)]


def _holding(seven: Cards) -> FortuneLine | None:
    value = high_value(seven, False)
    kind = category(value)
    if kind is Category.STRAIGHT_FLUSH:
        return _straight_flush(seven, royal=lead_rank(value) == ACE)
    if kind in _BY_CATEGORY:
        return _BY_CATEGORY[kind]
    _, pairs, trips, _ = rank_masks(seven)
    if trips:
        return THREE_OF_A_KIND
    if kind is Category.STRAIGHT:
        return STRAIGHT
    return THREE_PAIR if pairs.bit_count() == 3 else None


def _straight_flush(seven: Cards, royal: bool) -> FortuneLine:
    *_, second, longest = sorted(suit_masks(seven), key=int.bit_count)
    joker = JOKER in seven
    if run_tops(longest, joker, 7):
        return WILD_SEVEN if joker else NATURAL_SEVEN
    if not royal:
        return STRAIGHT_FLUSH
    return ROYAL_MATCH if second == 2 << KING | 2 << QUEEN else ROYAL_FLUSH

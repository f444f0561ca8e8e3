"""Low hands. Nothing is wild, and each order fixes the place of the ace."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from door.cards._high import grouped_value, high_ranker
from door.cards.card import JOKERS, RANKS, cards_text, rank_of, suit_of
from door.cards.value import MASK_BITS, Category, inverted, pack, rank_bit

_ACE_LOW_BITS = [rank_bit(rank_of(card), aces_low=True) for card in range(JOKERS[0])]
_WORST_EIGHT_LOW = inverted(pack(Category.HIGH_CARD, sum(rank_bit(RANKS.index(r), True) for r in "87654")))

_rank_high = high_ranker(frozenset(), aces_low=False)
_ACE_TO_FIVE = sum(rank_bit(RANKS.index(rank), aces_low=False) for rank in "A5432")
_FIVE = rank_bit(RANKS.index("5"), aces_low=False)
_WHEELS_AS_ACE_HIGH = {
    pack(Category.STRAIGHT, _FIVE): pack(Category.HIGH_CARD, _ACE_TO_FIVE),
    pack(Category.STRAIGHT_FLUSH, _FIVE): pack(Category.FLUSH, _ACE_TO_FIVE),
}


def ace_to_five(cards: Sequence[int]) -> int:
    """Aces are low, and straights and flushes don't count."""
    _require_natural(cards)
    bits = [_ACE_LOW_BITS[card] for card in cards]
    distinct = sorted(set(bits))
    if len(distinct) >= 5:
        return inverted(pack(Category.HIGH_CARD, sum(distinct[:5])))
    return _paired_low(tuple(sorted(bits)))


def eight_or_better(cards: Sequence[int]) -> int:
    """Ace-to-five, but 0 without five different ranks of eight or less."""
    value = ace_to_five(cards)
    return value if value >= _WORST_EIGHT_LOW and len(cards) >= 5 else 0


def deuce_to_seven(cards: Sequence[int]) -> int:
    """The worst high hand. Aces are only high, so A-2-3-4-5 is no straight."""
    _require_natural(cards)
    values = map(_rank_high, combinations(cards, min(5, len(cards))))
    return inverted(min([_WHEELS_AS_ACE_HIGH.get(value, value) for value in values]))


def badugi(cards: Sequence[int]) -> int:
    """The most cards of different ranks and suits, then the lowest. Aces are low.

    Turned back by `inverted`, it is a high-card value of those ranks, plus a category for each card short.
    """
    _require_natural(cards)
    for size in range(min(4, len(cards)), 0, -1):
        masks = [
            sum(_ACE_LOW_BITS[card] for card in some)
            for some in combinations(cards, size)
            if len(set(map(rank_of, some))) == len(set(map(suit_of, some))) == size
        ]
        if masks:
            return inverted(((4 - size) << MASK_BITS | min(masks)) << MASK_BITS)
    raise AssertionError("any one card is a hand")


@lru_cache(maxsize=8192)
def _paired_low(bits: tuple[int, ...]) -> int:
    return inverted(min(map(grouped_value, set(combinations(bits, min(5, len(bits)))))))


def _require_natural(cards: Sequence[int]) -> None:
    if max(cards) >= JOKERS[0]:
        raise ValueError(f"a low hand can't hold a joker or a hidden card: {cards_text(cards)}")

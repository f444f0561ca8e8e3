"""High hands from the sixes up. A flush beats a full house, and an ace can stand below the six."""

from collections.abc import Sequence

from door.cards._high import high_ranker
from door.cards.card import RANKS, rank_of, suit_of
from door.cards.value import Category, category, pack, rank_bit

_rank_high = high_ranker(frozenset(), aces_low=False)
_LOWEST_STRAIGHT = frozenset(map(RANKS.index, "A6789"))
_NINE = rank_bit(RANKS.index("9"), aces_low=False)
_STEPS = {Category.FLUSH: pack(Category.PAIR, 0), Category.FULL_HOUSE: -pack(Category.PAIR, 0)}


def swapped(value: int) -> int:
    """Turn a high value into a short-deck one, or back: flushes and full houses change places."""
    return value + _STEPS.get(category(value), 0)


def short_deck(cards: Sequence[int]) -> int:
    high = _rank_high(cards)
    values = [swapped(high)]
    if _LOWEST_STRAIGHT.issubset(map(rank_of, cards)):
        values.append(pack(Category.STRAIGHT, _NINE))
    for suit in range(4) if category(high) >= Category.FLUSH else ():
        if len(suited := [card for card in cards if suit_of(card) == suit]) >= 5:
            values.append(swapped(_rank_high(suited)))
            if _LOWEST_STRAIGHT.issubset(map(rank_of, suited)):
                values.append(pack(Category.STRAIGHT_FLUSH, _NINE))
    return max(values)

"""High hands, with or without wild cards.

Adding up one weight per card counts every rank, every suit and the wild cards at once. Apart from flushes a
hand's value depends only on its rank and wild counts, so it is worked out once and remembered under them.
The suit counts show the few hands that need a look for a flush. No table is built ahead of use.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from door.cards.card import HIDDEN, cards_text, is_joker, rank_of, suit_of
from door.cards.value import HIGH_ACE, LOW_ACE, MASK_BITS, Category, pack, rank_bit

# A sum of weights holds, from the bottom: 4 bits for each suit, 4 for wild cards, 3 for each rank.
_SUIT_BITS = 16
_WILD_BITS = 4
_WILD_COUNT = (1 << _WILD_BITS) - 1
_WILD_WEIGHT = 1 << _SUIT_BITS | 0x1111  # A wild card counts in every suit.
# Suits count up from 3, so the fifth card sets the top bit, and twelve cards still fit.
_NO_CARDS = 0x3333
_FIVE_SUITED = 0x8888

# Room for every seven-card key, wild or not.
_MAX_REMEMBERED = 80_000
_remembered_by_aces_low: dict[bool, dict[int, int]] = {False: {}, True: {}}

_LEAST_STRAIGHT = pack(Category.STRAIGHT, 0)
_ALL_RANKS_BY_ACES_LOW = {False: (1 << MASK_BITS) - 1 - LOW_ACE, True: (1 << MASK_BITS) - 1 - HIGH_ACE}


def high_ranker(wilds: frozenset[int], aces_low: bool) -> Callable[[Sequence[int]], int]:
    weights = [_WILD_WEIGHT] * HIDDEN
    bits = [0] * HIDDEN
    for card in range(HIDDEN):
        if not (is_joker(card) or card in wilds):
            weights[card] = 1 << _SUIT_BITS + _WILD_BITS + 3 * rank_of(card) | 1 << 4 * suit_of(card)
            bits[card] = rank_bit(rank_of(card), aces_low)
    remembered = _remembered_by_aces_low[aces_low]
    all_ranks = _ALL_RANKS_BY_ACES_LOW[aces_low]

    def rank(cards: Sequence[int]) -> int:
        counts = _NO_CARDS
        try:
            for card in cards:
                counts += weights[card]
        except IndexError:
            raise ValueError(f"can't rank a hidden card: {cards_text(cards)}") from None
        key = counts >> _SUIT_BITS
        value = remembered.get(key)
        if value is None:
            if len(remembered) >= _MAX_REMEMBERED:
                remembered.clear()
            value = _unsuited_value([bits[card] for card in cards], key & _WILD_COUNT, all_ranks)
            remembered[key] = value
        flushes = counts & _FIVE_SUITED
        while flushes:
            suit = flushes.bit_length() // 4 - 1
            flushes ^= 8 << 4 * suit
            held = 0
            for card in cards:
                if card & 3 == suit:
                    held |= bits[card]
            value = max(value, _suited_value(held, key & _WILD_COUNT, all_ranks))
        return value

    return rank


def _unsuited_value(bits: Sequence[int], wild_count: int, all_ranks: int) -> int:
    """The best hand that needs no suit. `bits` has a rank bit for each card, and 0 for a wild one."""
    value = grouped_value(bits, wild_count, all_ranks)
    if value < _LEAST_STRAIGHT:
        held = 0
        for bit in bits:
            held |= bit
        if top := _straight_top(held, wild_count, all_ranks):
            return pack(Category.STRAIGHT, top)
    return value


def grouped_value(bits: Sequence[int], wild_count: int = 0, all_ranks: int = 0) -> int:
    """The best hand when neither straights nor flushes count."""
    held = twice = thrice = four_times = 0
    for bit in bits:
        if held & bit:
            four_times |= thrice & bit
            thrice |= twice & bit
            twice |= bit
        held |= bit
    # Wild cards do best by all joining one group, so each moves every rank up a size.
    ones, twos, threes, fours, fives = held, twice, thrice, four_times, 0
    for _ in range(wild_count):
        ones, twos, threes, fours, fives = all_ranks, ones, twos, threes, fours

    if fives:
        return pack(Category.FIVE_OF_A_KIND, _highest(fives, 1))
    if fours:
        lead = _highest(fours, 1)
        return pack(Category.FOUR_OF_A_KIND, lead, _highest(held & ~lead, 1))
    if threes:
        lead = _highest(threes, 1)
        if pairs := twice & ~lead:
            return pack(Category.FULL_HOUSE, lead, _highest(pairs, 1))
        return pack(Category.THREE_OF_A_KIND, lead, _highest(held & ~lead, 2))
    if twice.bit_count() > 1:
        lead = _highest(twice, 2)
        return pack(Category.TWO_PAIR, lead, _highest(held & ~lead, 1))
    if twos:
        lead = _highest(twos, 1)
        return pack(Category.PAIR, lead, _highest(held & ~lead, 3))
    return pack(Category.HIGH_CARD, _highest(ones, min(5, len(bits))))


@lru_cache(maxsize=8192)
def _suited_value(held: int, wild_count: int, all_ranks: int) -> int:
    """The best hand in one suit, of which there are five or more cards with the wild ones."""
    if top := _straight_top(held, wild_count, all_ranks):
        return pack(Category.STRAIGHT_FLUSH, top)
    return pack(Category.FLUSH, _highest(held | _highest(all_ranks & ~held, wild_count), 5))


def _straight_top(held: int, wild_count: int, all_ranks: int) -> int:
    """The top rank bit of the best straight, or 0."""
    if held & HIGH_ACE:
        held |= LOW_ACE
    if not wild_count:
        bottoms = held & held >> 1 & held >> 2 & held >> 3 & held >> 4
        return 8 << bottoms.bit_length() if bottoms else 0
    for bottom in range(all_ranks.bit_length() - 5, -1, -1):
        if (held >> bottom & 0b11111).bit_count() + wild_count >= 5:
            return 0b10000 << bottom
    return 0


def _highest(mask: int, count: int) -> int:
    """A mask's highest `count` ranks."""
    while mask.bit_count() > count:
        mask &= mask - 1
    return mask

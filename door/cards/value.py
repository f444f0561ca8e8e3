"""How a hand's worth is packed into one int.

A high value is `category, lead, kickers`, from the top bit down. Lead and kickers are rank masks: bit 0 is an
ace played low, and bits 1 to 13 are two to ace. Masks with equally many bits compare as their ranks do.
The lead holds the ranks that name the hand: the pair, both of two pairs, the three of a full house, the top
of a straight, or every card of a flush or a high-card hand.

A low value is a high value turned upside down, so that the greater value wins in every order.
"""

from enum import IntEnum

MASK_BITS = 14
LOW_ACE = 1
HIGH_ACE = 1 << 13

_MASK = (1 << MASK_BITS) - 1
_ACE_RANK = 12


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9


_CATEGORIES = tuple(Category)


def pack(kind: Category, lead: int, kickers: int = 0) -> int:
    return (kind << MASK_BITS | lead) << MASK_BITS | kickers


def inverted(value: int) -> int:
    """Turn a high value into a low one, or back."""
    return (len(_CATEGORIES) << 2 * MASK_BITS) - value


def category(value: int) -> Category:
    """The category of a high value."""
    return _CATEGORIES[value >> 2 * MASK_BITS]


def lead_rank(value: int) -> int:
    """The rank that names a high value: the (top) pair, the three, the top card. An ace is always 12."""
    return _rank_at((value >> MASK_BITS & _MASK).bit_length() - 1)


def ranks_in(value: int) -> list[int]:
    """The ranks of a high value, each once, from the one that counts most."""
    ranks = []
    for mask in (value >> MASK_BITS & _MASK, value & _MASK):
        while mask:
            bit = mask.bit_length() - 1
            ranks.append(_rank_at(bit))
            mask ^= 1 << bit
    return ranks


def rank_bit(rank: int, aces_low: bool) -> int:
    return LOW_ACE if aces_low and rank == _ACE_RANK else 2 << rank


def _rank_at(bit: int) -> int:
    return bit - 1 if bit else _ACE_RANK

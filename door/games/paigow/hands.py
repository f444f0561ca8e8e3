"""Pai gow's ranking: the joker is an ace unless it completes a straight or a flush.

Values are packed as in `door.cards`, so a two-card value compares with a five-card one.
"""

from functools import cache

from msgspec import Struct

from door.cards.card import JOKERS, RANKS, Cards, rank_name
from door.cards.naming import hand_name
from door.cards.value import HIGH_ACE, LOW_ACE, Category, category, pack

JOKER = JOKERS[0]
SIX, TEN, JACK, QUEEN, KING, ACE = map(RANKS.index, "6TJQKA")

_WHEEL_TOP = 2 << RANKS.index("5")


class Setting(Struct, frozen=True):
    high: Cards  # five, behind
    low: Cards  # two, in front


def plain_rank(card: int) -> int:
    """A card's rank outside a straight or a flush, where the joker is an ace."""
    return ACE if card >= JOKER else card >> 2


_BITS = tuple(2 << plain_rank(card) for card in range(JOKER + 1))


def high_value(five: Cards, wheel_second: bool) -> int:
    """The greater value wins. Given more than five cards, it is the value of the best five."""
    return max(_matched_value(five), run_value(five, wheel_second))


def low_value(two: Cards) -> int:
    first, second = _BITS[two[0]], _BITS[two[1]]
    return pack(Category.PAIR if first == second else Category.HIGH_CARD, first | second)


def is_foul(setting: Setting, wheel_second: bool) -> bool:
    return low_value(setting.low) > high_value(setting.high, wheel_second)


def high_card(seven: Cards) -> int | None:
    """The top rank, if the best five cards make nothing better than a high card."""
    if len({_BITS[card] for card in seven}) < len(seven) or run_value(seven, False):
        return None
    return max(map(plain_rank, seven))


def high_name(five: Cards, wheel_second: bool) -> str:
    value = high_value(five, False)
    if wheel_second and value != high_value(five, True):
        kind = "straight" if category(value) is Category.STRAIGHT else "straight flush"
        return f"{kind}, ace to five"
    return "five aces" if category(value) is Category.FIVE_OF_A_KIND else hand_name(value)


def low_name(two: Cards) -> str:
    """Like "pair of nines" or "ace-king"."""
    low, high = sorted(map(plain_rank, two))
    return hand_name(low_value(two)) if low == high else f"{rank_name(high)}-{rank_name(low)}"


def rank_masks(cards: Cards) -> tuple[int, int, int, int]:
    """The ranks held at least once, twice, three times and four times."""
    once = twice = thrice = four = 0
    for card in cards:
        bit = _BITS[card]
        four |= thrice & bit
        thrice |= twice & bit
        twice |= once & bit
        once |= bit
    return once, twice, thrice, four


def suit_masks(cards: Cards) -> list[int]:
    """The ranks held in each suit, without the joker."""
    suits = [0, 0, 0, 0]
    for card in cards:
        if card < JOKER:
            suits[card & 3] |= _BITS[card]
    return suits


def run_value(cards: Cards, wheel_second: bool) -> int:
    """The value of the best straight, flush or straight flush, or 0."""
    suits = suit_masks(cards)
    joker = JOKER in cards
    for suit in suits:
        if suit.bit_count() + joker >= 5:
            if value := _straight(Category.STRAIGHT_FLUSH, suit, joker, wheel_second):
                return value
            if joker:
                suit |= _top(~suit & (HIGH_ACE * 2 - 2), 1)
            return pack(Category.FLUSH, _top(suit, 5))
    return _straight(Category.STRAIGHT, suits[0] | suits[1] | suits[2] | suits[3], joker, wheel_second)


def run_tops(ranks: int, joker: bool, length: int) -> int:
    """The top rank of each run of `length` that these ranks make, as a mask."""
    if ranks & HIGH_ACE:
        ranks |= LOW_ACE
    window = (1 << length) - 1
    starts = range(HIGH_ACE.bit_length() - length + 1)
    return sum(1 << at + length - 1 for at in starts if (ranks >> at & window).bit_count() + joker >= length)


@cache
def _straight(kind: Category, ranks: int, joker: bool, wheel_second: bool) -> int:
    tops = run_tops(ranks, joker, 5)
    if wheel_second and tops & _WHEEL_TOP and not tops & HIGH_ACE:
        return pack(kind, 2 << KING, 1)  # just above king high
    return pack(kind, _top(tops, 1)) if tops else 0


def _matched_value(cards: Cards) -> int:
    once, twice, thrice, four = rank_masks(cards)
    if four == HIGH_ACE and sum(plain_rank(card) == ACE for card in cards) == 5:
        return pack(Category.FIVE_OF_A_KIND, four)
    if four:
        return pack(Category.FOUR_OF_A_KIND, four, _top(once ^ four, 1))
    if thrice:
        three = _top(thrice, 1)
        if twice != three:
            return pack(Category.FULL_HOUSE, three, _top(twice ^ three, 1))
        return pack(Category.THREE_OF_A_KIND, three, _top(once ^ three, 2))
    if twice.bit_count() > 1:
        pairs = _top(twice, 2)
        return pack(Category.TWO_PAIR, pairs, _top(once ^ pairs, 1))
    if twice:
        return pack(Category.PAIR, twice, _top(once ^ twice, 3))
    return pack(Category.HIGH_CARD, _top(once, 5))


def _top(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks

"""Hand values for many hands at once. Cards run along an array's first axis, and hands along the rest.

High values are those of `door.cards.ranking`. A card that is there twice counts once.
"""

from functools import cache, lru_cache
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from door.cards.card import HIDDEN, JOKERS, Cards
from door.cards.ranking import Category, Order
from door.games.poker.rules import Rules
from door.games.poker.strength import ACE, wilds_in_play

Array = NDArray[Any]

BITS = 14  # of a rank mask: a low ace, then two to ace
KIND = 2 * BITS  # where a value's category starts
_MASK = (1 << BITS) - 1
_SUIT_SHIFTS = np.arange(4)[:, None] * BITS
_WORST = len(Category) << KIND
_UP_TO_EIGHT = 0xFF
_NINE = 1 << 8
_ACE_TO_NINE = 1 << BITS - 1 | 0b1111 << 5
# Each choice of cards from a badugi hand.
BADUGI_PICKS = np.array([[pick >> place & 1 for place in range(4)] for pick in range(1, 16)])


@cache
def _ends(top: bool) -> Array:
    """By n and mask, the mask's n highest or lowest ranks."""
    left = np.arange(1 << BITS)
    highest = np.repeat([0, *(1 << np.arange(BITS))], [1, *(1 << np.arange(BITS))])
    ends = np.zeros((6, 1 << BITS), np.int64)
    for count in range(1, 6):
        bit = highest[left] if top else left & -left
        ends[count] = ends[count - 1] | bit
        left = left ^ bit
    return ends


@cache
def straight_tops(wheel: bool = True) -> Array:
    """By wild cards and mask, the top rank of the best straight, or 0."""
    masks = np.arange(1 << BITS, dtype=np.uint16)
    if wheel:
        masks |= masks >> BITS - 1
    tops = np.zeros((6, 1 << BITS), np.uint16)
    needed = 5 - np.arange(6, dtype=np.uint8)[:, None]
    for bottom in range(BITS - 4):
        fits = np.bitwise_count(masks >> bottom & 31) >= needed
        np.maximum(tops, fits * np.uint16(16 << bottom), out=tops)
    return tops.astype(np.int64)


class Judge:
    """Values hands under one game's rules and wild cards."""

    def __init__(self, rules: Rules, wilds: frozenset[int]) -> None:
        self.rules = rules
        self.has_wilds = bool(wilds or rules.jokers)
        cards = np.arange(HIDDEN)
        self.is_wild = np.array([card in wilds or card in JOKERS for card in range(HIDDEN)])
        heights = (cards >> 2) + 1
        low_ace = np.where(heights == ACE + 1, 0, heights)
        self._low_bits = np.where(self.is_wild, 0, 1 << low_ace + (cards & 3) * BITS)
        ace_is_low = rules.aces == "low"
        self._bits = np.where(self.is_wild, 0, 1 << heights + (cards & 3) * BITS)
        if ace_is_low:
            self._bits = self._low_bits
        self.height = low_ace if ace_is_low or rules.ranking[0] in ("ace_to_five", "badugi") else heights
        self._all = _MASK >> 1 if ace_is_low else _MASK - 1

    def ways(self) -> int:
        """How many sets of cards a full hand may be picked from."""
        rules = self.rules
        if rules.use_hole is not None:
            return comb(rules.hole_cards, rules.use_hole) * comb(rules.board_cards, 5 - rules.use_hole)
        return len(rules.arms) or 1

    def showdown(self, order: Order, hole: Array, board: Array) -> Array:
        rules = self.rules
        cards = np.concatenate([hole, board])
        own, shared = range(len(hole)), range(len(hole), len(cards))
        if rules.use_hole is not None:
            rests = list(combinations(shared, min(len(board), 5 - rules.use_hole)))
            picks = [p + rest for p in combinations(own, min(len(hole), rules.use_hole)) for rest in rests]
            return np.asarray(self.value(order, cards[np.array(picks).T]).max(0))
        if rules.arms:
            arms = [[*own, *(shared[at - 1] for at in arm if at <= len(board))] for arm in rules.arms]
            return np.asarray(np.max([self.value(order, cards[arm]) for arm in arms], 0))
        return self.value(order, cards)

    def suits(self, cards: Array, ace_low: bool = False) -> Array:
        """For flat hands, the ranks held in each suit."""
        bits = self._low_bits if ace_low else self._bits
        return np.asarray(np.bitwise_or.reduce(bits.take(cards), 0) >> _SUIT_SHIFTS & _MASK)

    def wild_count(self, cards: Array) -> Array:
        return np.asarray(np.minimum(self.is_wild.take(cards).sum(0), 5))

    def value(self, order: Order, cards: Array) -> Array:
        """The best five of any cards. Greater wins, and 0 doesn't qualify."""
        flat = cards.reshape(len(cards), -1)
        suits = self.suits(flat, order in ("ace_to_five", "eight_or_better"))
        if order == "high":
            values = self._high(suits, self.wild_count(flat) if self.has_wilds else None)
        elif order == "short_deck":
            values = self._short_deck(suits)
        elif order == "badugi":
            values = self.badugi_picks(flat).max(0)
        elif order == "eight_or_better":
            low = _ends(False)[5][np.bitwise_or.reduce(suits, 0) & _UP_TO_EIGHT]
            values = (np.bitwise_count(low) == 5) * (_WORST - (low << BITS))
        elif len(cards) > 5:
            values = _WORST - _lowest_five(suits)
        elif order == "ace_to_five":
            values = _WORST - self._grouped(_groups(suits), None)
        else:
            values = _WORST - self._high(suits, None, wheel=False)
        return np.asarray(values.reshape(cards.shape[1:]))

    def badugi_picks(self, cards: Array) -> Array:
        """For flat hands, the value of each of BADUGI_PICKS, or 0 if it repeats a rank or a suit."""
        # A sum of bits keeps their number only if they all differ.
        ranks, suits = BADUGI_PICKS @ (1 << self.height.take(cards)), BADUGI_PICKS @ (1 << (cards & 3))
        sizes = BADUGI_PICKS.sum(1)[:, None]
        sound = (np.bitwise_count(ranks) == sizes) & (np.bitwise_count(suits) == sizes)
        return np.asarray(sound * (_WORST - ((4 - sizes) << KIND | ranks << BITS)))

    def _short_deck(self, suits: Array) -> Array:
        """Exact for up to seven cards, which can't hold both a flush and a full house."""
        values = self._high(suits, None)
        kinds = values >> KIND
        values += (kinds == int(Category.FLUSH)) * (1 << KIND)
        values -= (kinds == int(Category.FULL_HOUSE)) * (1 << KIND)
        straight = np.bitwise_or.reduce(suits, 0) & _ACE_TO_NINE == _ACE_TO_NINE
        suited = (suits & _ACE_TO_NINE == _ACE_TO_NINE).any(0)
        kinds = np.where(suited, int(Category.STRAIGHT_FLUSH), int(Category.STRAIGHT))
        return np.asarray(np.maximum(values, straight * (kinds << KIND | _NINE << BITS)))

    def _high(self, suits: Array, wilds: Array | None, wheel: bool = True) -> Array:
        top, straights, groups = _ends(True), straight_tops(wheel), _groups(suits)
        values = self._grouped(groups, wilds)
        run = straights[0][groups[0]] if wilds is None else self._capped(straights[wilds, groups[0]])
        values = np.maximum(values, (run > 0) * (int(Category.STRAIGHT) << KIND | run << BITS))
        suit, hand = np.nonzero(np.bitwise_count(suits) >= (5 if wilds is None else 5 - wilds))
        if len(hand):
            held, spare = suits[suit, hand], 0 if wilds is None else wilds[hand]
            run = self._capped(straights[spare, held])
            flush = int(Category.FLUSH) << BITS | top[5][held | top[spare, self._all & ~held]]
            best = np.where(run, int(Category.STRAIGHT_FLUSH) << BITS | run, flush)
            np.maximum.at(values, hand, best << BITS)
        return np.asarray(values)

    def _capped(self, tops: Array) -> Array:
        """With aces low, a wild card can't stand above the king."""
        return np.asarray(np.minimum(tops, _ends(True)[1][self._all]))

    def _grouped(self, groups: list[Array], wilds: Array | None) -> Array:
        top = _ends(True)
        held, twice = groups[:2]
        ones, twos, threes, fours = groups
        fives = np.zeros_like(held)
        if wilds is not None:
            # Wild cards all join one group, so each moves every rank up a size.
            ladder = np.stack([np.full_like(held, self._all)] * 5 + groups + [fives])
            places = (np.arange(5, 10)[:, None] - wilds) * len(held) + np.arange(len(held))
            ones, twos, threes, fours, fives = ladder.take(places)
        two_pair = np.bitwise_count(twice) > 1
        lead = np.where(two_pair, top[2][twice], top[1][twos])
        paired = (two_pair + 1) << KIND | lead << BITS | top[3 - 2 * two_pair, held & ~lead]
        values = np.where(twos, paired, top[5][ones] << BITS)
        if len(at := np.flatnonzero(threes)):
            held, four, five = held[at], top[1][fours[at]], top[1][fives[at]]
            lead = top[1][threes[at]]
            pair = top[1][twice[at] & ~lead]
            best = int(Category.THREE_OF_A_KIND) << KIND | lead << BITS | top[2][held & ~lead]
            best = np.where(pair, int(Category.FULL_HOUSE) << KIND | lead << BITS | pair, best)
            quads = int(Category.FOUR_OF_A_KIND) << KIND | four << BITS | top[1][held & ~four]
            best = np.where(four, quads, best)
            values[at] = np.where(five, int(Category.FIVE_OF_A_KIND) << KIND | five << BITS, best)
        return np.asarray(values)


def _groups(suits: Array) -> list[Array]:
    """The ranks held at least once, twice, three and four times."""
    either, both = suits[:2] | suits[2:], suits[:2] & suits[2:]
    return [
        either[0] | either[1],
        both[0] | both[1] | either[0] & either[1],
        both[0] & either[1] | both[1] & either[0],
        both[0] & both[1],
    ]


def _lowest_five(suits: Array) -> Array:
    """Near enough for a low from six cards or more: it overlooks straights and flushes."""
    held, twice, *_ = _groups(suits)
    low = _ends(False)[5][held]
    pairs = 5 - np.bitwise_count(low).astype(np.int64)
    return np.asarray(pairs << KIND | _ends(False)[pairs, twice] << BITS | low)


_judge = lru_cache(maxsize=64)(Judge)


def judge_for(rules: Rules, board: Cards) -> Judge:
    return _judge(rules, wilds_in_play(rules, board))


def repeated(cards: Cards, count: int) -> Array:
    """The same cards in each of `count` hands."""
    return np.array(cards, np.intp).reshape(-1, 1).repeat(count, 1)

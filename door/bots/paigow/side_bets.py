"""The exact edges of Fortune and Push Ace High, as shares of the wager."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb

from door.bots.paigow.census import HANDS, hand_classes, offsuit
from door.games.paigow.fortune import ENVY_WAGER, fortune_line, fortune_table
from door.games.paigow.hands import ACE, JOKER, high_card
from door.games.paigow.payouts import push_ace_table
from door.settings.casino import PaiGowRules

PARTS = 100  # how often `fortune_counts` reports progress

_HANDS_BESIDE = comb(46, 7)


def fortune_counts(advance: Callable[[], None] = lambda: None) -> Counter[str]:
    """How many hands each line pays, by its name."""
    counts: Counter[str] = Counter()
    classes = list(hand_classes())
    for part in range(PARTS):
        for seven, ways in classes[part::PARTS]:
            if line := fortune_line(seven):
                counts[line.name] += ways
        advance()
    return counts


def fortune_edge(counts: Mapping[str, int], envy: bool, others: int = 0) -> Fraction:
    """With `others` at the table, it is the edge on the least wager that earns Envy."""
    returned = sum(
        counts[line.name] * (line.odds + 1 + Fraction(others * line.envy, ENVY_WAGER))
        for line in fortune_table(envy)
    )
    return 1 - Fraction(returned, HANDS)


def push_ace_edge(rules: PaiGowRules) -> Fraction:
    lines = zip(push_ace_table(rules), push_ace_chances(), strict=True)
    return 1 - sum((chance * (odds + 1) for (_, odds), chance in lines), Fraction())


@cache
def push_ace_chances() -> tuple[Fraction, Fraction, Fraction]:
    """The chance of each line of `push_ace_table`."""
    natural, wild = _ace_high_ranks(joker=False), _ace_high_ranks(joker=True)
    deals = HANDS * _HANDS_BESIDE
    both_natural = Fraction(_disjoint_pairs(natural, natural), deals)
    one_wild = Fraction(_disjoint_pairs(natural, wild), deals)  # and as much again the other way round
    dealer_natural = Fraction(len(natural) * _suitings(0, 7, 0), HANDS)
    dealer_wild = Fraction(len(wild) * _suitings(0, 6, 0), HANDS)
    return both_natural + 2 * one_wild, dealer_wild - one_wild, dealer_natural - both_natural - one_wild


def _ace_high_ranks(joker: bool) -> list[int]:
    """As masks, the ranks of the natural cards that are ace high unless they make a flush."""
    extra = (JOKER,) if joker else ()
    choices = combinations(range(13), 7 - joker)
    return [sum(1 << rank for rank in ranks) for ranks in choices if high_card(offsuit(ranks) + extra) == ACE]


def _disjoint_pairs(firsts: list[int], seconds: list[int]) -> int:
    overlaps = Counter((first & second).bit_count() for first, second in product(firsts, seconds))
    sizes = firsts[0].bit_count(), seconds[0].bit_count()
    return sum(pairs * _suitings(shared, *sizes) for shared, pairs in overlaps.items())


def _suitings(shared: int, first: int, second: int) -> int:
    """Ways to suit two hands of unpaired ranks, `shared` of them in both, so that neither is a flush."""
    # A step deals one rank, and a hand is only how many cards it has of each suit.
    none = (None,)
    suits = range(4)
    steps: list[list[tuple[int | None, int | None]]] = []
    steps += [[(mine, theirs) for mine, theirs in product(suits, suits) if mine != theirs]] * shared
    steps += [list(product(suits, none))] * (first - shared)
    steps += [list(product(none, suits))] * (second - shared)
    ways: Counter[tuple[tuple[int, ...], tuple[int, ...]]] = Counter({((0,) * 4, (0,) * 4): 1})
    for step in steps:
        before, ways = ways, Counter()
        for ((one, other), count), (mine, theirs) in product(before.items(), step):
            if (mine_after := _dealt(one, mine, first)) and (theirs_after := _dealt(other, theirs, second)):
                ways[mine_after, theirs_after] += count
    return ways.total()


@cache
def _dealt(suits: tuple[int, ...], suit: int | None, size: int) -> tuple[int, ...] | None:
    """None if the card makes a flush, which leaves at most two of a hand's natural cards outside it."""
    if suit is None:
        return suits
    after = (*suits[:suit], suits[suit] + 1, *suits[suit + 1 :])
    return after if after[suit] < size - 2 else None

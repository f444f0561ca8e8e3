"""The main wager's edge, house way against house way."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from door.cards.deck import fresh_deck
from door.games.paigow.house_way import house_way
from door.games.paigow.payouts import Wagers, pay
from door.settings.casino import PaiGowRules

WAGER = 100  # so that the commission isn't rounded
PACKETS = 7

_Z_95 = NormalDist().inv_cdf(0.975)


class Edge(NamedTuple):
    share: float
    margin: float  # of the 95% interval


def main_edges(
    tables: Sequence[PaiGowRules], deals: int, seed: int, advance: Callable[[], None] = lambda: None
) -> list[Edge]:
    """Each packet plays the next, and then they change sides, which cancels most of the luck.

    Hands of one deal aren't independent, so the interval comes from whole deals. It needs two or more.
    """
    random, deck, wagers = Random(seed), list(fresh_deck(1)), Wagers(main=WAGER)
    rankings = {rules.a2345_second_highest for rules in tables}
    samples: list[list[float]] = [[] for _ in tables]
    for _ in range(deals):
        random.shuffle(deck)
        packets = [tuple(deck[at * 7 : at * 7 + 7]) for at in range(PACKETS)]
        first, second = deck[PACKETS * 7 : PACKETS * 7 + 2]
        set_by_ranking = {each: [house_way(packet, each) for packet in packets] for each in rankings}
        for rules, sample in zip(tables, samples, strict=True):
            settings = set_by_ranking[rules.a2345_second_highest]
            returned = 0
            for at, one in enumerate(settings):
                other = settings[at - 1]
                returned += pay(rules, wagers, one, other, (first, second), ()).returned
                returned += pay(rules, wagers, other, one, (second, first), ()).returned
            sample.append(1 - returned / (2 * PACKETS * WAGER))
        advance()
    return [Edge(fmean(sample), _Z_95 * stdev(sample) / sqrt(deals)) for sample in samples]

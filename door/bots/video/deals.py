"""Every deal that differs by more than a change of suits, with the number of deals that it stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, groupby, product
from math import comb, prod
from typing import NamedTuple

import numpy as np

from door.bots.video.counting import FIRST_ROW, SUITED, Ints, in_deck, multisets
from door.games.video.paytable import JOKER_RANK, PayTable

SUBSETS = np.arange(32)  # of a deal: bit 0 is its first card


class Deals(NamedTuple):
    rows: Ints  # in a tally, by subset and deal
    weights: Ints


def distinct_deals(table: PayTable) -> Iterator[Deals]:
    """In batches that share a pattern of suits, which are small enough to stay in the processor's cache."""
    for sizes, (ranks, wild_ways) in _by_shape(table).items():
        rows, weights = subset_rows(np.array(ranks).T), np.array(wild_ways)
        for suits, ways in _suit_patterns(sizes).items():
            yield Deals(rows + suited_offsets(suits)[:, None], weights * ways)


def subset_rows(ranks: Ints) -> Ints:
    """The row of each of the 32 subsets of five ranks. Further axes are for many deals at once."""
    grown = multisets().grown
    rows = np.zeros((32, *ranks.shape[1:]), np.int64)
    for card in range(5):
        rows[1 << card : 2 << card] = grown[rows[: 1 << card], ranks[card]]
    return rows


def suited_offsets(suits: tuple[int, ...]) -> Ints:
    """What to add to each subset's row. `suits` has the subset of natural cards in each suit."""
    suits_touched = (SUBSETS[:, None] & np.array(suits) != 0).sum(1)
    return np.where(suits_touched <= 1, SUITED, 0)


def _by_shape(table: PayTable) -> dict[tuple[int, ...], tuple[list[list[int]], list[int]]]:
    """Five ranks, natural ones first, and the ways to pick their wild cards, by the sizes of natural sets."""
    ranks, copies, _ = multisets()
    deck = in_deck(table)
    cards_of, wild = deck.tolist(), {*table.wild_ranks, JOKER_RANK}
    shapes: dict[tuple[int, ...], tuple[list[list[int]], list[int]]] = defaultdict(lambda: ([], []))
    for hand in np.flatnonzero((copies[FIRST_ROW[5] :] <= deck).all(1)).tolist():
        sets = sorted((list(same) for _, same in groupby(ranks[FIRST_ROW[5] + hand])), key=len)
        naturals = [same for same in sets if same[0] not in wild]
        wilds = [same for same in sets if same[0] in wild]
        deals, ways = shapes[tuple(map(len, naturals))]
        deals.append([rank for same in naturals + wilds for rank in same])
        ways.append(prod(comb(cards_of[same[0]], len(same)) for same in wilds))
    return shapes


def _suit_patterns(sizes: tuple[int, ...]) -> Counter[tuple[int, ...]]:
    """The ways to give suits to sets of these sizes, as the subset of the deal in each suit."""
    patterns: Counter[tuple[int, ...]] = Counter()
    set_of_card = [index for index, size in enumerate(sizes) for _ in range(size)]
    examples: dict[tuple[int, ...], tuple[int, ...]] = {}
    for choice in product(*(combinations(range(4), size) for size in sizes)):
        cards, sets = [0] * 4, [0] * 4
        for card, suit in enumerate(suit for suits in choice for suit in suits):
            cards[suit] |= 1 << card
            sets[suit] |= 1 << set_of_card[card]
        patterns[examples.setdefault(tuple(sorted(sets)), tuple(cards))] += 1
    return patterns

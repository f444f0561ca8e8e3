"""For any few cards, how many five-card hands contain them and end on each pay line.

That depends only on their ranks, and on whether those that aren't wild share a suit. So there is a row for
each multiset of up to five ranks, and a second for when it is suited: 23,256 rows stand for three million
sets of cards.
"""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from door.games.video.paytable import JOKER_RANK, MOST_UNITS, PayTable

Ints = NDArray[np.int64]

RANK_COUNT = JOKER_RANK + 1
# The multisets of k ranks have the rows from FIRST_ROW[k] up to FIRST_ROW[k + 1].
FIRST_ROW = tuple(comb(RANK_COUNT + size - 1, RANK_COUNT) for size in range(7))
SUITED = FIRST_ROW[6]  # added to a row's number


class Multisets(NamedTuple):
    ranks: list[tuple[int, ...]]  # by row
    copies: NDArray[np.int8]  # by row and rank
    grown: Ints  # by row and rank: the row with one more of that rank


class Tally(NamedTuple):
    lines: tuple[int, ...]  # the pay line that each column counts
    hands: NDArray[np.int32]  # by row and column


@cache
def multisets() -> Multisets:
    ranks = [held for size in range(6) for held in combinations_with_replacement(range(RANK_COUNT), size)]
    # As digits in base 6, adding a card to a multiset is adding a number.
    digits = 6 ** np.arange(RANK_COUNT, dtype=np.int64)
    keys = np.concatenate(
        [np.zeros(1, np.int64)]
        + [digits[np.array(ranks[FIRST_ROW[size] : FIRST_ROW[size + 1]])].sum(1) for size in range(1, 6)]
    )
    order = keys.argsort()
    grown = order[np.searchsorted(keys, keys[: FIRST_ROW[5], None] + digits, sorter=order)]
    return Multisets(ranks, (keys[:, None] // digits % 6).astype(np.int8), grown)


def wild_mask(table: PayTable) -> NDArray[np.bool_]:
    return np.isin(np.arange(RANK_COUNT), (*table.wild_ranks, JOKER_RANK))


def in_deck(table: PayTable) -> Ints:
    """The cards of each rank."""
    return np.array([4] * JOKER_RANK + [table.jokers], dtype=np.int64)


def tally(table: PayTable, units: int) -> Tally:
    """Bets share a tally unless they put the lines in another order."""
    same_order = table.lines_by_pay(units) == table.lines_by_pay(MOST_UNITS)
    return _tally(table, MOST_UNITS if same_order else 1)


@lru_cache(maxsize=64)
def _tally(table: PayTable, units: int) -> Tally:
    copies = multisets().copies
    wild, deck = wild_mask(table), in_deck(table)
    one_suit = np.where(wild, deck, 1)
    mixed, flushes = _lines_of_hands(table, units, deck, False), _lines_of_hands(table, units, one_suit, True)
    lines = np.setdiff1d(np.concatenate([mixed, flushes]), [-1])
    all_wild = copies[:, ~wild].sum(1) == 0
    mixed = np.where(all_wild[FIRST_ROW[5] :], flushes, mixed)
    as_mixed = (mixed[:, None] == lines).astype(np.int32)
    # Count every hand as if it were no flush, then move those of one suit to their real lines.
    plain = _containing(as_mixed, deck)
    moved = _containing((flushes[:, None] == lines) - as_mixed, one_suit)
    moved[all_wild] *= 4  # Their suit is still open.
    return Tally(tuple(lines.tolist()), np.concatenate([plain, plain + moved]))


def _lines_of_hands(table: PayTable, units: int, deck: Ints, suited: bool) -> Ints:
    """The line for each multiset of five ranks, or -1 if it pays nothing or isn't in the deck."""
    ranks, copies, _ = multisets()
    lines = np.full(FIRST_ROW[6] - FIRST_ROW[5], -1, dtype=np.int64)
    for hand in np.flatnonzero((copies[FIRST_ROW[5] :] <= deck).all(1)).tolist():
        if (line := table.line_for_ranks(ranks[FIRST_ROW[5] + hand], suited, units)) is not None:
            lines[hand] = line
    return lines


def _containing(of_five: NDArray[np.int32], deck: Ints) -> NDArray[np.int32]:
    """Sum over the hands that contain each multiset, by adding one card at a time."""
    _, copies, grown = multisets()
    sums = np.zeros((FIRST_ROW[6], of_five.shape[1]), np.int32)
    sums[FIRST_ROW[5] :] = of_five
    for size in range(4, -1, -1):
        rows = slice(FIRST_ROW[size], FIRST_ROW[size + 1])
        left = np.maximum(deck - copies[rows], 0)
        # A hand is reached once through each of the cards that are still to come.
        sums[rows] = np.einsum("mr,mrl->ml", left, sums[grown[rows]]) // (5 - size)
    return sums

"""Writes data/holdem-matchups.npz: python -m benchmarks.matchups

For each two of hold'em's 169 starting hands: `ways`, the deals in which they meet, and `shares`, the
thousandths of the pot that the first wins all-in.
"""

from itertools import combinations

import numpy as np

from door.bots.poker._starting_hands import KINDS, MATCHUPS_FILE, kind_of
from door.bots.poker.values import judge_for, repeated
from door.files import data_path
from door.games.poker.variants import site_variants

BOARDS = 40_000


def main():
    rng, judge = np.random.default_rng(0), judge_for(site_variants()["holdem"], ())
    holes = np.array(sorted(combinations(range(52), 2), key=kind_of))
    counts = np.bincount([kind_of(hole) for hole in holes])
    starts = counts.cumsum() - counts
    masks = (1 << holes).sum(1)
    apart = (masks[:, None] & masks == 0).astype(int)
    ways = np.add.reduceat(np.add.reduceat(apart, starts, 0), starts, 1)
    lead, met = np.zeros((2, KINDS, KINDS), np.int32)
    for _ in range(BOARDS):
        board = rng.permutation(52)[:5]
        picks = starts + rng.integers(counts)
        held = masks[picks]
        values = judge.showdown("high", holes[picks].T, repeated(tuple(board), KINDS))
        free = held & (1 << board).sum() == 0
        possible = (held[:, None] & held == 0) & free[:, None] & free
        met += possible
        lead += possible & (values[:, None] > values)
    shares = np.rint(500 + 500 * (lead - lead.T) / np.maximum(1, met))
    np.savez_compressed(data_path(MATCHUPS_FILE), ways=ways.astype(np.uint8), shares=shares.astype(np.uint16))


if __name__ == "__main__":
    main()

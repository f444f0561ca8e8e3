"""Hold'em's buckets, and a pool of deals in terms of them, from one pass over the distinct turn boards."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.cluster.vq import kmeans2

from door.bots.poker import _blueprint_cards as cards
from door.bots.poker.values import Array

BUCKETS = 200
DEALS = 20_000_000
SAMPLE_BOARDS, SAMPLE_HANDS = 1000, 100_000  # what the clusters are fitted to


class Pool(NamedTuple):
    buckets: Array  # by deal, seat and street
    shares: Array  # by deal and street: what seat 0 can expect of the pot, if the betting ends there
    # The rest is the abstraction.
    flops: Array
    flop_buckets: Array  # by flop and hole
    flop: Array  # each street's centres
    turn: Array
    river: Array


def distinct_boards(size: int) -> tuple[Array, Array, Array]:
    """The keys, a board for each, and the number of boards that it stands for."""
    boards = np.array(list(combinations(range(52), size)))
    keys = np.concatenate([cards.canonical(some)[0] for some in np.array_split(boards, 50)])
    keys, counts = np.unique(keys, return_counts=True)
    return keys, np.nonzero(keys[:, None] >> np.arange(52) & 1)[1].reshape(-1, size), counts


def clustered(features: Array, rng: Generator) -> Array:
    """Centres, from the weakest up."""
    features = rng.choice(features, SAMPLE_HANDS)
    start, _ = kmeans2(features[:5000], BUCKETS, iter=1, minit="++", rng=rng)
    centres, _ = kmeans2(features, start, iter=20, minit="matrix")
    return centres[centres.sum(1).argsort()].astype(np.float32)


def late_centres(rng: Generator) -> tuple[Array, Array]:
    turns, rivers = [], []
    for _ in range(SAMPLE_BOARDS):
        showdowns = cards.Showdowns(tuple(rng.permutation(52)[:4].tolist()))
        holes, last = dealt(showdowns, 100, rng)
        turns.append(showdowns.turn_features()[holes.ravel()])
        rivers.append(showdowns.river_features(holes, last).reshape(holes.size, -1))
    return clustered(np.vstack(turns), rng), clustered(np.vstack(rivers), rng)


def dealt(showdowns: cards.Showdowns, count: int, rng: Generator) -> tuple[Array, Array]:
    """Holes by seat and deal, and each deal's place in the rivers."""
    picks = rng.integers(48, size=(5, 2 * count + 50))
    picks = picks[:, np.bitwise_count(np.bitwise_or.reduce(1 << picks)) == 5][:, :count]
    held = showdowns.rivers[picks]
    return cards.HOLE_AT[held[:2], held[2:4]], picks[4]


def flop_features(flop: Array, turn_keys: Array, outlooks: Array) -> Array:
    """By hole: how its mean strength is spread over the turns, its outs, and its mean against a raiser."""
    turns = np.delete(np.arange(52), flop)
    keys, renamings = cards.canonical(np.column_stack([np.tile(flop, (len(turns), 1)), turns]))
    after = outlooks[turn_keys.searchsorted(keys), cards.RENAMED_HOLES[renamings].T]
    return np.column_stack([cards.spread_of(after[..., 0], 47), after[..., 1:].mean(1)])


def pool(seed: int) -> Pool:
    rng = np.random.default_rng(seed)
    turn, river = late_centres(rng)
    turn_keys, boards, counts = distinct_boards(4)
    flop_keys, flops, _ = distinct_boards(3)
    outlooks = np.zeros((len(boards), cards.HOLES.shape[1], 3), np.float32)
    parts = []
    for number, board in enumerate(boards):
        showdowns = cards.Showdowns(tuple(board.tolist()))
        features = showdowns.turn_features()
        outlooks[number] = np.column_stack([showdowns.against_any.mean(1), features[:, -2:]])
        holes, last = dealt(showdowns, DEALS * counts[number] // counts.sum(), rng)
        # Each card of the board is the turn in a quarter of its deals.
        keys, renamings = cards.canonical(np.array(list(combinations(board, 3))))
        which = rng.integers(4, size=len(last))
        on_flop = flop_keys.searchsorted(keys)[which] * len(features)
        on_flop = (on_flop + cards.RENAMED_HOLES[renamings[which], holes]).astype(np.int32)
        buckets = np.zeros((len(last), 2, 4), np.uint8)
        buckets[..., 0] = cards.KINDS[holes].T
        buckets[..., 2] = cards.nearest(features, turn)[holes].T
        buckets[..., 3] = cards.nearest(showdowns.river_features(holes, last), river).T
        wins = np.sign(np.subtract(*showdowns.places[holes])) * np.logical_and(*showdowns.live[holes])
        edges = np.column_stack([wins.sum(1) / 44] * 3 + [wins[np.arange(len(last)), last]])
        parts.append((buckets, (edges / 2 + 0.5).astype(np.float32), on_flop.T))
    buckets, shares, on_flop = (np.concatenate(each) for each in zip(*parts, strict=True))

    features = np.array([flop_features(flop, turn_keys, outlooks) for flop in flops])
    flop = clustered(features.reshape(-1, features.shape[-1])[rng.choice(on_flop[:, 0], SAMPLE_HANDS)], rng)
    flop_buckets = np.array([cards.nearest(each, flop) for each in features], np.uint8)
    buckets[..., 1] = flop_buckets.take(on_flop)
    # An all-in before the flop pays what those two kinds of hand win on average, which is far less noisy.
    matchups = buckets[:, 0, 0].astype(int) * BUCKETS + buckets[:, 1, 0]
    shares[:, 0] = (np.bincount(matchups, shares[:, 0]) / np.bincount(matchups).clip(1))[matchups]
    order = rng.permutation(len(buckets))
    return Pool(buckets[order], shares[order], flop_keys, flop_buckets, flop, turn, river)

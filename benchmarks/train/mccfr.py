"""External-sampling Monte Carlo CFR (Lanctot and others, 2009), for any two-player betting tree.

Early iterations are discounted, and hopeless moves are mostly skipped (Brown and Sandholm, 2019).
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from door.bots.poker._blueprint_tree import FOLD, Tree
from door.bots.poker.values import Array

REGRET, PLAYED, VISITS = range(3)  # A node's visits are kept with its first child.
EPOCHS = 100
HOPELESS = 6  # A regret this many stakes below zero, times the root of the visits, is more than luck.
THOROUGH = 0.1  # the share of iterations that skip nothing
LONGEST_HAND, MOST_MOVES = 40, 8
NODE = np.dtype(
    [("first", "i4"), ("moves", "i1"), ("deed", "i1"), ("seat", "i1"), ("street", "i1"), ("stakes", "f4", 2)]
)


class Solution(NamedTuple):
    """By bucket and node."""

    odds: Array  # of the move that leads there
    visits: Array  # to its parent


@njit(_nrt=False, error_model="numpy")  # Counting references to the arrays would take most of the time.
def _traverse(nodes, table, buckets, shares, scratch, at, level, me, tremble, skips):
    """What the hand is worth to `me` from a node. It tries each of my moves, and samples the rival's."""
    node = nodes[at]
    first, count = node.first, node.moves
    if count == 0:
        if node.deed == FOLD:
            return node.stakes[node.seat] * (-1.0 if node.seat == me else 1.0)
        return node.stakes[0] * (2.0 * shares[node.street] - 1) * (1 - 2 * me)
    bucket = buckets[node.seat, node.street]
    total = 0.0
    for move in range(count):
        total += max(table[bucket, first + move, REGRET], 0)
    for move in range(count):
        regret = max(table[bucket, first + move, REGRET], 0)
        scratch[level, 0, move] = regret / total if total > 0 else 1 / count

    if node.seat != me:
        luck, pick = np.random.random(), 0
        if luck < tremble:
            pick = int(luck / tremble * count)
            luck = -1.0
        else:
            luck = (luck - tremble) / (1 - tremble)
        for move in range(count):
            table[bucket, first + move, PLAYED] += scratch[level, 0, move]
            if luck >= 0:
                pick = move
                luck -= scratch[level, 0, move]
        return _traverse(nodes, table, buckets, shares, scratch, first + pick, level + 1, me, tremble, skips)

    table[bucket, first, VISITS] += 1
    floor = -HOPELESS * (node.stakes[0] + node.stakes[1]) / 2 * np.sqrt(table[bucket, first, VISITS] + 100)
    worth, tried = 0.0, 0
    for move in range(count):
        child = first + move
        if skips and total > 0 and table[bucket, child, REGRET] < floor and nodes[child].moves:
            continue
        value = _traverse(nodes, table, buckets, shares, scratch, child, level + 1, me, tremble, skips)
        scratch[level, 1, move] = value
        worth += scratch[level, 0, move] * value
        tried |= 1 << move
    for move in range(count):
        if tried >> move & 1:
            table[bucket, first + move, REGRET] += scratch[level, 1, move] - worth
    return worth


@njit
def _epoch(nodes, table, buckets, shares, start, stop, tremble, seed):
    np.random.seed(seed)
    scratch = np.zeros((LONGEST_HAND, 2, MOST_MOVES))
    for iteration in range(start, stop):
        deal, skips = iteration % len(buckets), np.random.random() > THOROUGH
        for me in range(2):
            _traverse(nodes, table, buckets[deal], shares[deal], scratch, 0, 0, me, tremble, skips)


def solve(tree: Tree, buckets: Array, shares: Array, iterations: int, seed: int, tremble: float) -> Solution:
    """`buckets` and `shares` are those of `deals.Pool`.

    With the chance `tremble` the rival moves at random, so that answers to bad moves are trained too.
    """
    nodes = np.zeros(len(tree.first), NODE)
    for field in NODE.names:
        nodes[field] = getattr(tree, field)
    table = np.zeros((int(buckets.max()) + 1, len(nodes), 3), np.float32)
    for epoch, luck in enumerate(np.random.default_rng(seed).integers(2**32, size=EPOCHS)):
        table[..., REGRET] *= epoch / (epoch + 1)
        table[..., PLAYED] *= (epoch / (epoch + 1)) ** 3
        start, stop = (iterations * each // EPOCHS for each in (epoch, epoch + 1))
        _epoch(nodes, table, buckets, shares, start, stop, tremble, luck)

    firsts = np.sort(tree.first[tree.moves > 0])
    family = (firsts.searchsorted(np.arange(len(nodes)), "right") - 1).clip(0)

    def shared_out(weights: Array) -> Array:
        return weights / np.add.reduceat(weights, firsts, 1)[:, family]

    # Where a seat's own play seldom leads, its last strategy fills in for the average.
    odds = shared_out(table[..., PLAYED] + shared_out(table[..., REGRET].clip(1e-9)))
    return Solution(odds, table[:, firsts[family], VISITS])

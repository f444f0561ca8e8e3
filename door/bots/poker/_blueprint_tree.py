"""A blueprint's betting tree, and where in it a real hand stands.

Real bets seldom match the tree's, and the errors would add up. So each round starts afresh from the node
whose earlier rounds are most like the real ones, and only the bets of this round are mapped one by one.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from door.bots.poker.values import Array
from door.files import data_path

FOLD, CALL, RAISE = range(3)
STREETS = 4
TOKEN_BET = 0.2  # If a bet grows the pot by less, the raise over it counts as the round's first.
DEPTH_MATTERS = 4  # in matching earlier rounds: the share of the stack that is in, against a bet's size
SLIP = 0.01  # the least chance that is put on a move which this seat has in fact made


class Step(NamedTuple):
    """A check, call or raise. Stakes are for the whole hand, and no more than the shorter stack."""

    seat: int
    street: int
    stake: float  # afterwards
    matched: float  # the rival's

    @property
    def pots(self) -> float:
        """The size of the raise, or 0."""
        return max(0.0, (self.stake - self.matched) / (2 * self.matched))


def line_of(steps: Sequence[Step], depth: float) -> Array:
    """Finished rounds as a point: how much each seat's bets and raises grew the pot, and how big it is."""
    growth = np.zeros((STREETS - 1, 2, 2))
    for step in steps:
        later = int(growth[step.street].sum() > TOKEN_BET)
        growth[step.street, step.seat, later] += log(1 + 2 * step.pots)
    return np.append(growth, DEPTH_MATTERS * steps[-1].stake / depth if steps else 0)


class Tree(NamedTuple):
    """Arrays by node. The root is 0, and a node's children are consecutive: fold, call, then raises."""

    first: Array  # child
    moves: Array  # how many children; 0 where the hand is over
    deed: Array  # that leads here
    seat: Array  # to act, or that has folded
    street: Array
    stakes: Array  # by node and seat, in big blinds
    depth: Array  # one number: the stacks, or infinity at fixed limit
    starts: Array  # the nodes that begin a round
    lines: Array  # that lead to those

    def children(self, node: int) -> range:
        return range(self.first[node], self.first[node] + self.moves[node])

    def pots(self, node: int) -> float:
        """The size of the raise that leads to a node."""
        return float((self.stakes[node].max() / self.stakes[node].min() - 1) / 2)

    def is_all_in(self, node: int) -> bool:
        return bool(self.stakes[node].max() >= self.depth)


class Path(NamedTuple):
    """One reading of the round so far."""

    node: int
    chance: float  # of mapping the bets this way
    fit: Array  # by hand: the chance that this seat would then have made the moves that it made
    free: bool = False  # The last raise is taken for a call, so nothing folds to it.


class Blueprint(NamedTuple):
    tree: Tree
    shares: Array  # by node and bucket: of the move that leads there. All are 0 after an untrained node.

    def odds(self, node: int, buckets: Array) -> Array:
        """By child and hand."""
        shares = self.shares[self.tree.children(node)][:, buckets]
        return np.asarray(shares / shares.sum(0).clip(1))

    def paths(self, steps: Sequence[Step], street: int, me: int, depth: float, buckets: Array) -> list[Path]:
        """The nodes that this turn may stand for, if they are trained.

        To weigh them by chance and fit is to play as if each bet were mapped once, at random and in secret.
        """
        tree = self.tree
        line = line_of([step for step in steps if step.street < street], depth)
        gaps = np.where(tree.street[tree.starts] == street, ((tree.lines - line) ** 2).sum(1), np.inf)
        paths = [Path(int(tree.starts[gaps.argmin()]), 1, np.ones(len(buckets)))]
        for step in steps:
            if step.street == street:
                paths = [after for path in paths for after in self._after(path, step, me, depth, buckets)]
        trained = [path for path in paths if self.odds(path.node, buckets).any()]
        # An unlikely reading mustn't decide alone.
        return trained if 2 * sum(p.chance for p in trained) > sum(p.chance for p in paths) else []

    def _after(self, path: Path, step: Step, me: int, depth: float, buckets: Array) -> Iterator[Path]:
        tree, own = self.tree, step.seat == me
        for child, chance, free in self._readings(path.node, step, depth, own):
            if chance and tree.moves[child] and tree.street[child] == step.street:
                made = self.odds(path.node, buckets)[child - tree.first[path.node]] + SLIP if own else 1
                yield Path(child, path.chance * chance, path.fit * made, free)

    def _readings(self, node: int, step: Step, depth: float, own: bool) -> Iterator[tuple[int, float, bool]]:
        tree, size = self.tree, step.pots
        call, *raises = (child for child in tree.children(node) if tree.deed[child] != FOLD)
        if not size:
            yield call, 1, False
            return
        if not raises:
            return
        sizes = [tree.pots(child) for child in raises]
        above = int(np.searchsorted(sizes, size))
        if tree.depth == np.inf or (step.stake >= depth and sizes[-1] / 2 < size < sizes[-1]):
            yield raises[-1], 1, False
        elif above == len(sizes):
            if size < 2 * sizes[-1] + 0.25:  # Or else the tree's price is no guide.
                yield raises[-1], 1, False
        else:
            lower = pseudo_harmonic(sizes[above - 1] if above else 0, size, sizes[above])
            yield raises[above], 1 - lower, False
            if above:
                yield raises[above - 1], lower, False
            elif tree.street[call] == step.street and tree.moves[call] and not own:
                yield call, lower, False
            else:
                yield raises[0], lower, True


def pseudo_harmonic(small: float, size: float, big: float) -> float:
    """How often a bet is taken for the smaller of two (Ganzfried and Sandholm, 2013). Sizes are in pots."""
    return (big - size) * (1 + small) / ((big - small) * (1 + size))


@cache
def blueprint_named(name: str) -> Blueprint:
    with np.load(data_path(f"blueprints/{name}.npz")) as file:
        return Blueprint(Tree(*(file[field] for field in Tree._fields)), file["shares"])

"""The betting trees. Seat 1 is the button, and amounts are in big blinds."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from door.bots.poker._blueprint_tree import CALL, FOLD, RAISE, STREETS, Step, Tree, line_of

# In pots, by street: the first bet, the raise, and so on. All-in is always there too.
SIZES = (
    ((0.5, 1, 3, 10), (1, 3), (0.6,)),
    ((0.35, 0.9, 3, 10), (0.8,), (0.6,)),
    ((0.4, 1, 3, 10), (0.8,)),
    ((0.4, 1, 3, 10), (0.8,)),
)
NEARLY_ALL_IN = 0.55  # of the stack: a bigger raise is left to the all-in


class Game(NamedTuple):
    blinds: tuple[float, float]
    opener: int  # of the first round; seat 0 opens the others
    streets: int
    depth: float
    raises: Callable[[int, int, float], list[float]]  # by street, raises so far and the stake to match


def no_limit(depth: int) -> Game:
    def raises(street: int, made: int, stake: float) -> list[float]:
        sizes = SIZES[street][made] if made < len(SIZES[street]) else ()
        totals = sorted({stake + max(1, 2 * stake * size) for size in sizes})
        return [total for total in totals if total < NEARLY_ALL_IN * depth] + [depth] * (stake < depth)

    return Game((1, 0.5), 1, STREETS, depth, raises)


def _limit_raises(street: int, made: int, stake: float) -> list[float]:
    """Four bets to a round, of which the big blind is one."""
    return [stake + (1 if street < 2 else 2)] * (made + (street == 0) < 4)


LIMIT = Game((1, 0.5), 1, STREETS, inf, _limit_raises)
LEDUC = Game((1, 1), 0, 2, inf, lambda street, made, stake: [stake + (4 if street else 2)] * (made < 2))


class _Node(NamedTuple):
    deed: int
    seat: int
    street: int
    stakes: tuple[float, ...]
    steps: tuple[Step, ...]
    over: bool = False

    @property
    def round(self) -> list[Step]:
        return [step for step in self.steps if step.street == self.street]


def _children(game: Game, node: _Node) -> list[_Node]:
    seat, street, price = node.seat, node.street, max(node.stakes)

    def putting(deed: int, stake: float) -> _Node:
        stakes = (price, stake) if seat else (stake, price)
        return _Node(deed, 1 - seat, street, stakes, (*node.steps, Step(seat, street, stake, price)))

    call = putting(CALL, price)
    if node.round:
        over = price >= game.depth or street == game.streets - 1
        call = call._replace(seat=0, street=street + (not over), over=over)
    folds = [node._replace(deed=FOLD, over=True)] * (node.stakes[seat] < price)
    made = sum(step.pots > 0 for step in node.round)
    return [*folds, call, *(putting(RAISE, total) for total in game.raises(street, made, price))]


def tree_of(game: Game) -> Tree:
    nodes = [_Node(CALL, game.opener, 0, game.blinds, ())]
    spans: dict[int, tuple[int, int]] = {}
    # Depth first, so that a traversal reads memory in order.
    waiting = [0]
    while waiting:
        at = waiting.pop()
        children = [] if nodes[at].over else _children(game, nodes[at])
        spans[at] = len(nodes), len(children)
        waiting += reversed(range(len(nodes), len(nodes) + len(children)))
        nodes += children
    first, moves = np.array([spans[at] for at in range(len(nodes))], np.int32).T.copy()
    deed, seat, street = np.array([node[:3] for node in nodes], np.int8).T.copy()
    stakes = np.array([node.stakes for node in nodes], np.float32)
    starts = [at for at, node in enumerate(nodes) if not node.over and not node.round]
    lines = np.array([line_of(nodes[at].steps, game.depth) for at in starts], np.float32)
    return Tree(
        first, moves, deed, seat, street, stakes, np.array(float(game.depth)), np.array(starts), lines
    )

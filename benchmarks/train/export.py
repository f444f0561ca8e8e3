"""From a solution to a blueprint that is small, and sound where it had little training."""

import numpy as np

from benchmarks.train.deals import Pool
from benchmarks.train.mccfr import Solution
from door.bots.poker._blueprint_tree import Blueprint, Tree

NEIGHBOURS = 10
BORROWED = 40  # the visits that a bucket's neighbours count for
TRAINED = 500  # visits to a node, below which it is left out
ROUND_TRAINED = 3000  # and to the start of a round
RARE = 0.08  # A move with less chance is mostly noise.
PARTS = 8  # Chances are rounded to these.


def blueprint_of(tree: Tree, solution: Solution, pool: Pool) -> Blueprint:
    odds, visits = solution.odds.copy(), solution.visits
    deciding = np.flatnonzero(tree.moves)
    deciding = deciding[tree.first[deciding].argsort()]
    parents = np.append(0, deciding.repeat(tree.moves[deciding]))
    for street, centres in enumerate((pool.flop, pool.turn, pool.river), 1):
        gaps = np.linalg.norm(centres[:, None] - centres, axis=-1)
        near = np.exp(-2 * gaps / np.sort(gaps)[:, NEIGHBOURS, None])
        here = tree.street[parents] == street
        seen = visits[:, here]
        borrowed = near @ (odds[:, here] * seen) / (near @ seen).clip(1e-30)
        odds[:, here] = (odds[:, here] * seen + borrowed * BORROWED) / (seen + BORROWED)
    odds[odds < RARE] = 0
    trained = visits.sum(0)
    shares = (np.rint(odds * PARTS) * (trained >= TRAINED)).astype(np.uint8)
    kept = trained[tree.first[tree.starts]] >= ROUND_TRAINED
    return Blueprint(tree._replace(starts=tree.starts[kept], lines=tree.lines[kept]), shares.T.copy())

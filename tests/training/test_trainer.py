from itertools import permutations

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.exploitability import exploitability
from open_spiel.python.policy import TabularPolicy

from benchmarks.train import deals, mccfr, trees
from benchmarks.train.__main__ import GAMES, TREMBLE
from door.bots.poker import _blueprint_cards as cards
from door.bots.poker._blueprint_tree import blueprint_named

LEDUC = trees.tree_of(trees.LEDUC)


def leduc_solution(iterations, seed, tremble=TREMBLE):
    every = np.array(list(permutations(range(6), 3))) // 2
    ranks = np.random.default_rng(seed).choice(every, iterations)
    own, board = ranks[:, :2], ranks[:, 2:]
    buckets = np.stack([own, 3 * own + board], -1).astype(np.uint8)
    values = own + 3 * (own == board)
    shares = (np.sign(values[:, :1] - values[:, 1:]) / 2 + 0.5).repeat(2, 1).astype(np.float32)
    return mccfr.solve(LEDUC, buckets, shares, iterations, seed, tremble)


def exploitability_of(solution):
    """OpenSpiel's game is walked beside our tree, so they must also agree on every legal move."""
    game = pyspiel.load_game("leduc_poker")
    policy = TabularPolicy(game)
    for state, row in zip(policy.states, policy.action_probability_array, strict=True):
        node, ranks = 0, []
        for step in state.full_history():
            if step.player == pyspiel.PlayerId.CHANCE:
                ranks.append(step.action // 2)
            else:
                (node,) = (child for child in LEDUC.children(node) if LEDUC.deed[child] == step.action)
        children, own = list(LEDUC.children(node)), ranks[state.current_player()]
        assert LEDUC.seat[node] == state.current_player()
        assert LEDUC.deed[children].tolist() == state.legal_actions()
        odds = solution.odds[3 * own + ranks[2] if ranks[2:] else own, children].astype(float)
        row[state.legal_actions()] = odds / odds.sum()
    return exploitability(game, policy)


@pytest.mark.parametrize(("tremble", "millions", "most"), [(0, 8, 0.01), (TREMBLE, 2, 0.04)])
def test_leduc_poker_is_nearly_solved(tremble, millions, most):
    """In antes a hand. A trembling rival makes it a slightly different game, which costs about 0.03."""
    found = exploitability_of(leduc_solution(millions * 1_000_000, 9001, tremble))
    print(f"exploitability {found:.4f}")
    assert found < most


def test_it_takes_training_to_get_there():
    assert exploitability_of(leduc_solution(200, 1)) > 0.3


def test_a_seed_gives_one_solution():
    first, again, other = (leduc_solution(5000, seed).odds for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_seed_gives_one_set_of_buckets(monkeypatch):
    monkeypatch.setattr(deals, "SAMPLE_BOARDS", 60)
    monkeypatch.setattr(deals, "SAMPLE_HANDS", 5000)
    first, again, other = (np.hstack(deals.late_centres(np.random.default_rng(seed))) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_there_are_1755_distinct_flops():
    keys, flops, counts = deals.distinct_boards(3)
    assert (len(keys), counts.sum()) == (1755, 22100)
    assert np.array_equal(cards.canonical(flops)[0], keys)


@pytest.mark.parametrize("name", GAMES)
def test_the_shipped_blueprint_has_the_trainers_tree(name):
    assert np.array_equal(blueprint_named(name).tree.stakes, trees.tree_of(GAMES[name]).stakes)

from random import Random

import pytest

from door.games.poker.rules import Street
from tests.poker.builders import VARIANTS, draw, holdem, laid_out
from tests.poker.random_play import CheckedFelt

GAMES = VARIANTS | {
    "no-limit wild draw": draw(limit="none", jokers=2, wild="2", ties="suit", raises="unlimited"),
    "triple draw with blinds": draw(cycles=3, ante=0, small_blind=1, big_blind=2, limit="fixed", max_bet=2),
    "pot-limit flop game": holdem(limit="pot"),
    "split stud": laid_out(
        Street(down=2, up=1),
        *[Street(up=1)] * 3,
        Street(down=1),
        ante=1,
        bring_in=1,
        min_bet=2,
        ranking=("high", "eight_or_better"),
    ),
}


def play_tables(rules, seeds):
    hands = refusals = 0
    for seed in seeds:
        felt = CheckedFelt(rules, Random(seed), players=2 + seed % (rules.max_players - 1) - rules.min_ai)
        for _ in range(3):
            if felt.out.closed or not felt.play_a_hand():
                break
            hands += 1
        refusals += felt.refusals
    assert hands >= len(seeds)
    return refusals


@pytest.mark.parametrize(
    "seeds", [range(4), pytest.param(range(4, 14), marks=pytest.mark.slow)], ids=["few seats", "any"]
)
@pytest.mark.parametrize("name", GAMES)
def test_random_play_keeps_every_invariant(name, seeds):
    play_tables(GAMES[name], seeds)


def test_random_play_tries_illegal_actions():
    assert play_tables(draw(), range(14, 42)) > 100


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_long_random_play_keeps_every_invariant(name):
    play_tables(GAMES[name], range(100, 100 + 1000 // len(GAMES)))

from random import Random
from statistics import fmean

import pytest

from door.bots.arena._exploiters import EXPLOITERS
from door.bots.arena.games import game_named
from door.bots.arena.match import Match, margin_of
from tests.poker.builders import VARIANTS


def result(first, second, game="draw", hands=20, seed=1, seats=2, **options):
    return Match(first, second, game_named(VARIANTS, game), hands, seed, seats, **options).run()


@pytest.mark.parametrize(
    ("bot", "game", "seats"), [("shark", "draw", 2), ("random", "holdem", 3), ("equity", "stud7", 2)]
)
def test_a_bot_against_itself_is_exactly_even(bot, game, seats):
    assert result(bot, bot, game, seats=seats)[:2] == (0, 0)


@pytest.mark.parametrize(
    ("game", "seats", "loss"),
    [("draw", 2, 1 / 20), ("draw", 6, 1 / 20), ("holdem", 2, 1.5 / 2), ("limit-holdem", 3, 1 / 4)],
)
def test_always_folding_loses_exactly_the_forced_bets(game, seats, loss):
    assert result("folder", "raiser", game, 30, seats=seats)[:2] == pytest.approx((-loss, 0))


def test_a_seed_fixes_the_result_and_swapping_the_bots_negates_it():
    ours = result("random", "raiser")
    assert ours == result("random", "raiser") != result("random", "raiser", seed=2)
    assert result("raiser", "random")[:2] == pytest.approx((-ours.mean, ours.margin))


def test_the_interval_holds_the_truth_about_19_times_in_20():
    rng = Random(1)
    samples = [[rng.gauss(0, 1) for _ in range(10)] for _ in range(1000)]
    assert 930 <= sum(abs(fmean(wins)) <= margin_of(wins) for wins in samples) <= 970


@pytest.mark.parametrize(("first", "second"), [("equity", "random"), ("shark", "raiser"), ("lbr", "caller")])
@pytest.mark.slow
def test_the_better_bot_wins(first, second):
    mean, margin, _ = result(first, second, hands=160)
    assert mean > margin


def test_lbr_takes_every_ante_from_a_folder():
    assert result("lbr", "folder").mean == pytest.approx(1 / 20)


@pytest.mark.parametrize("game", ["stud7", "holdem", "triple", "vegas", "baseball"])
def test_lbr_follows_other_games(game):
    assert result("rock", "lbr", game, hands=10).hands == 10


@pytest.mark.parametrize("bot", EXPLOITERS)
def test_an_exploiter_plays_legally(bot):
    assert result(bot, "random", hands=10).hands == 10


@pytest.mark.slow
@pytest.mark.parametrize("game", ["stud7", "holdem", "limit-holdem", "triple", "baseball"])
@pytest.mark.parametrize("bot", EXPLOITERS)
def test_an_exploiter_plays_legally_in_other_games(bot, game):
    assert result(bot, "random", game, hands=30, seats=3).hands == 30


@pytest.mark.parametrize(("resit", "bets"), [(None, 10), (1, 2), (6, 4), (7, 2)])
def test_sitting_again_forgets_habits(resit, bets):
    match = Match("raiser", "folder", game_named(VARIANTS, "holdem"), 10, 1, resit=resit)
    match.run()
    assert 2 * sum(map(sum, match.habits[0].first.values())) == bets


def test_the_stack_bounds_a_loss_and_expectation_takes_out_the_luck():
    lucky, steady = (result("raiser", "rock", "holdem", 16, stack=5, all_in_ev=ev) for ev in (False, True))
    assert steady.margin < lucky.margin < 5

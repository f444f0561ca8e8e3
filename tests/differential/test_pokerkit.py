from collections import Counter

import pytest

from door.games.poker import betting, pots
from tests.differential.games import GAMES
from tests.differential.lockstep import compare_hands

QUICK = range(15)
MORE = range(15, 105)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_random_hands_agree(name):
    assert compare_hands(name, QUICK)["hands"] == len(QUICK)


@pytest.mark.parametrize(
    ("name", "feature"), [("holdem-none-straddle", "straddles"), ("holdem-none-twice", "two boards")]
)
def test_straddles_and_second_boards_do_come_up(name, feature):
    assert compare_hands(name, QUICK)[feature] > 3


def test_the_smallest_raise_over_a_straddle_differs():
    assert compare_hands("holdem-none-straddle", QUICK)["raise over a straddle"] > 0


def test_short_all_ins_that_reopen_the_betting_are_not_undone_by_another():
    assert compare_hands("omaha", [11439])["several short all-ins"] > 0


@pytest.mark.slow
def test_more_hands_agree_and_the_differences_stay_rare():
    tally = sum((compare_hands(name, MORE) for name in GAMES), Counter())
    assert tally["hands"] == len(GAMES) * len(MORE)
    for difference in ("blind counts to the cap", "short all-in", "idle check", "free fold"):
        assert 0 < tally[difference] < tally["moves"] / 50, difference
    assert 0 < tally["odd chips"] < tally["hands"] / 50
    assert tally["side pot with no low"] + tally["shared last card"] < tally["hands"] / 20


@pytest.mark.parametrize(
    ("module", "function", "fault"),
    [
        (betting, "_full_raise", lambda hand: hand.rules.min_bet),
        (betting, "_no_raise", lambda hand, seat, step: None),
        (pots, "_shares", lambda chips, ways: [chips] + [0] * (ways - 1)),
        (pots, "value_of", lambda rules, order, hole, board: max(hole)),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, module, function, fault):
    monkeypatch.setattr(module, function, fault)
    with pytest.raises(AssertionError):
        compare_hands("omaha8" if module is pots else "holdem-none", QUICK)

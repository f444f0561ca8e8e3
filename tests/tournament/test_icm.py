from itertools import pairwise, permutations
from random import Random

import pytest

from door.errors import Refusal
from door.games.tournament._icm import MOST_EXACT, equities, shares


def brute_force(stacks, prizes):
    values = [0.0] * len(stacks)
    for order in permutations(range(len(stacks)), len(prizes)):
        chance, left = 1.0, sum(stacks)
        for player in order:
            chance *= stacks[player] / left
            left -= stacks[player]
        for player, prize in zip(order, prizes, strict=True):
            values[player] += chance * prize
    return values


def field(players, paid):
    rng = Random(players)
    stacks = [rng.choice([1, 1500, rng.randint(1, 9000), rng.randint(1, 9000)]) for _ in range(players)]
    return stacks, sorted((rng.randint(1, 100_000) for _ in range(paid)), reverse=True)


@pytest.mark.parametrize(
    ("players", "paid"),
    [(1, 1), (2, 1), (3, 3), (6, 2), (7, 7), (9, 5), (12, 3), pytest.param(9, 9, marks=pytest.mark.slow)],
)
def test_equities_agree_with_every_finishing_order(players, paid):
    assert equities(*field(players, paid)) == pytest.approx(brute_force(*field(players, paid)))


def test_the_limit_is_stated():
    with pytest.raises(Refusal, match="at most 12 players, and that is 13"):
        equities([1] * (MOST_EXACT + 1), [1])


def test_empty_stacks_share_the_last_places():
    assert shares([0, 10, 0], [50, 30, 20]) == [25, 50, 25]
    assert shares([3, 1], [0]) == [0, 0]


def test_odd_chips_go_to_the_nearest():
    assert shares([5000, 3000, 2000], [50, 30, 20]) == [38, 33, 29]


@pytest.mark.parametrize(("players", "paid"), [(2, 2), (12, 12), (13, 13), (200, 29), (1000, 143)])
def test_shares_sum_to_the_prizes_and_follow_the_stacks(players, paid):
    stacks, prizes = field(players, paid)
    chips = shares(stacks, prizes)
    assert sum(chips) == sum(prizes)
    assert min(chips) >= (prizes[-1] if paid == players else 0)
    for (small, less), (big, more) in pairwise(sorted(zip(stacks, chips, strict=True))):
        assert less <= more
        assert small < big or more - less <= 1


def test_the_estimate_is_close_and_repeats():
    stacks, prizes = field(20, 3)
    assert shares(stacks, prizes) == pytest.approx(brute_force(stacks, prizes), rel=0.005, abs=1)
    assert shares(stacks, prizes) == shares(stacks, prizes)

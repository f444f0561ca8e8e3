"""The independent chip model: each place goes to one of those left, with chances in proportion to stacks."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from random import Random
from statistics import fmean

from door.errors import Code, Refusal

MOST_EXACT = 12  # each further player doubles the work
_DRAWS = 200_000
_MOST_RACES = 4_000


def equities(stacks: Sequence[int], prizes: Sequence[float]) -> list[float]:
    """What each stack is worth, exactly. Empty stacks share the last places."""
    if len(stacks) > MOST_EXACT:
        raise Refusal(
            f"Exact ICM takes at most {MOST_EXACT} players, and that is {len(stacks):,}.",
            code=Code.OVER_LIMIT,
        )
    return _values(stacks, prizes)


def shares(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """The prizes shared out in whole chips, to the last one. Above MOST_EXACT players it is an estimate."""
    values, pool = _values(stacks, prizes), sum(prizes)
    if not pool:
        return [0] * len(stacks)
    # Integers keep the sum exact, however large the pool.
    weights = [round(value / pool * 2**60) for value in _in_order_of(stacks, values)]
    whole = sum(weights)
    parts = [divmod(pool * weight, whole) for weight in weights]
    chips = [part for part, _ in parts]
    nearest = sorted(range(len(stacks)), key=lambda player: (-parts[player][1], -stacks[player]))
    for player in nearest[: pool - sum(chips)]:
        chips[player] += 1
    return chips


def _values(stacks: Sequence[int], prizes: Sequence[float]) -> list[float]:
    if len(prizes) > len(stacks):
        raise Refusal(f"There are more prizes ({len(prizes):,}) than players ({len(stacks):,}).")
    if min((*stacks, *prizes), default=0) < 0:
        raise Refusal("A stack or a prize can't be below zero.")
    live = [stack for stack in stacks if stack]
    solve = _exact if len(live) <= MOST_EXACT else _sampled
    values = iter(solve(live, prizes[: len(live)]))
    return [
        next(values) if stack else sum(prizes[len(live) :]) / (len(stacks) - len(live)) for stack in stacks
    ]


def _exact(stacks: list[int], prizes: Sequence[float]) -> list[float]:
    """What is left depends on who took the higher places, but not on their order."""
    values = [0.0] * len(stacks)
    chances = {0: 1.0}  # by the set of players placed, as bits
    for prize in prizes:
        following: dict[int, float] = defaultdict(float)
        for placed, chance in chances.items():
            left = [player for player in range(len(stacks)) if not placed >> player & 1]
            per_chip = chance / sum(stacks[player] for player in left)
            for player in left:
                step = per_chip * stacks[player]
                values[player] += step * prize
                following[placed | 1 << player] += step
        chances = following
    return values


def _sampled(stacks: list[int], prizes: Sequence[float]) -> list[float]:
    """The model's order is that of a race with exponential times, each at the rate of a stack."""
    races = min(_MOST_RACES, max(1, _DRAWS // len(stacks)))
    rng = Random(0)
    # Everyone gets the same luck, in a different order.
    luck = [-math.log((race + 0.5) / races) for race in range(races)]
    times = [[draw / stack for draw in rng.sample(luck, races)] for stack in stacks]
    sure = min(prizes) if len(prizes) == len(stacks) else 0
    extras = [prize - sure for prize in prizes] + [0] * (len(stacks) - len(prizes))
    values = [0.0] * len(stacks)
    for race in zip(*times, strict=True):
        left, per_chip = sum(stacks), 0.0
        # Crediting each chance of a prize, and not only the prize won, takes out most of the noise.
        for extra, player in zip(extras, sorted(range(len(stacks)), key=race.__getitem__), strict=True):
            per_chip += extra / left
            values[player] += per_chip * stacks[player]
            left -= stacks[player]
    return [sure + value / races for value in values]


def _in_order_of(stacks: Sequence[int], values: list[float]) -> list[float]:
    """The same values, handed out so that noise neither favours a smaller stack nor parts equal ones."""
    rising = iter(sorted(values))
    worth = {stack: fmean([next(rising) for _ in equals]) for stack, equals in groupby(sorted(stacks))}
    return [worth[stack] for stack in stacks]

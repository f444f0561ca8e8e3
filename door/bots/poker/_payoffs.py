"""What the ways that a hand can end are worth in prizes, by ICM, in any size of field.

With no prizes, as in a cash game, a worth is the seat's share of the chips.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from door.bots.poker.values import Array
from door.games.poker.view import HandView

DRAWS = 4096  # for one worth
CHIPS_COUNT = 0.001  # of the first prize, so that more chips are better even when the prizes are equal


@lru_cache(maxsize=16)
def _luck(players: int) -> Array:
    """Exponential draws by race and player. Every ending gets the same, so the noise mostly cancels."""
    races = max(8, DRAWS // players)
    draws = -np.log((np.arange(races) + 0.5) / races)
    return np.random.default_rng(0).permuted(np.tile(draws[:, None], players), axis=0)


class Payoffs:
    """ICM orders players as a race would, in which each one's time is exponential at the rate of a stack."""

    def __init__(self, view: HandView, prizes: Sequence[int], others: Sequence[int]) -> None:
        self.stakes = [seat.stake for seat in view.seats]
        self.chips = [seat.stake + seat.stack for seat in view.seats]
        self._field = np.array([*self.chips, *others], float)
        paid = prizes[: len(self._field)] if any(prizes) else [1]
        self._steps = -np.diff([*paid, 0])[: len(self._field) - 1] / max(paid)
        self._total = self._field.sum()

    def worth(self, seat: int, stakes: Sequence[int], order: Sequence[int]) -> float:
        """To a seat, once these stakes have gone to the seats in `order`, best hand first."""
        stacks, taken = self._field.copy(), 0
        for winner in order:
            for loser, stake in enumerate(stakes):
                chips = max(0, min(stake, stakes[winner]) - taken)
                stacks[loser] -= chips
                stacks[winner] += chips
            taken = max(taken, stakes[winner])
        if len(self._steps) == 1:
            return float((self._steps[0] + CHIPS_COUNT) * stacks[seat] / self._total)
        times = _luck(len(stacks)) / np.maximum(stacks, 1e-9)
        times[:, seat] = np.inf
        times.sort()
        # Beating the rival with the nth best time earns the step up to the nth prize.
        beats = 1 - np.exp(-stacks[seat] * times[:, : len(self._steps)]).mean(0)
        return float(beats @ self._steps + CHIPS_COUNT * stacks[seat] / self._total)

    def raised(self, stakes: Sequence[int], level: int, *seats: int) -> list[int]:
        """The stakes once these seats have put in that much, or all that they have."""
        return [
            max(stake, min(level, self.chips[seat])) if seat in seats else stake
            for seat, stake in enumerate(stakes)
        ]

    def showdown(self, seat: int, rivals: Sequence[int], stakes: Sequence[int]) -> tuple[float, float]:
        """What losing and winning are worth."""
        return self.worth(seat, stakes, (*rivals, seat)), self.worth(seat, stakes, (seat, *rivals))

    def chance_needed(self, seat: int, rivals: Sequence[int], level: int) -> float:
        """For a showdown with these rivals, at a stake of `level`, to be as good as folding."""
        lose, win = self.showdown(seat, rivals, self.raised(self.stakes, level, seat, *rivals))
        return (self.worth(seat, self.stakes, rivals) - lose) / max(1e-12, win - lose)

"""A small game of hold'em before the flop, solved on the spot by fictitious play.

One seat raises or passes. Each rival in turn folds or jams, and the last may just call a small raise. The
raiser then calls the jam or folds. Only the first rival to play is counted.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from door.bots.poker._payoffs import Payoffs
from door.bots.poker._starting_hands import ANY, matchups
from door.bots.poker.values import Array

ROUNDS = 40
REALISED = 0.7  # of its chance, by a hand that calls a raise to see a flop
COMMITTED = 1 / 3  # of a stack: a bet of more than this leaves no play after the flop


class Solution(NamedTuple):
    worths: Array  # of the raise, by kind of hand
    raises: Array
    stays: dict[int, Array]  # the part of that range that calls each rival's jam
    plays: dict[int, Array]  # each rival's range for not folding
    jams: dict[int, Array]


def _gains(payoffs: Payoffs, seat: int, rival: int, stakes: list[int], base: float) -> tuple[float, float]:
    """What losing a showdown is worth above `base`, and what winning adds to that."""
    lose, win = payoffs.showdown(seat, [rival], stakes)
    return lose - base, win - lose


def solve(
    payoffs: Payoffs,
    raised: list[int],
    raiser: int,
    rivals: Mapping[int, Array],
    passing: Array | float,
    most: int,
) -> Solution:
    """`raised` has the stakes after the raise, `rivals` their ranges in turn, and `most` bounds a jam."""
    meets, wins = matchups()
    steal = payoffs.worth(raiser, raised, [raiser])
    rows = []
    for rival in rivals:
        jammed = payoffs.raised(raised, most, rival)
        called = payoffs.raised(jammed, jammed[rival], raiser)
        folding = payoffs.worth(rival, raised, [raiser])
        ends = (
            *_gains(payoffs, raiser, rival, called, steal),
            *_gains(payoffs, rival, raiser, called, folding),
        )
        if called != jammed:
            quits = (
                payoffs.worth(raiser, jammed, [rival]) - steal,
                payoffs.worth(rival, jammed, [rival]) - folding,
            )
        else:
            quits = ends[0] - 1, 0  # With nothing more to pay, the raiser never folds.
        rows.append((*ends, *quits))
    lose, gap, their_lose, their_gap, quitting, their_steal = np.array(rows, np.float32).T
    flop = raised[raiser] <= COMMITTED * min(jammed[rival], payoffs.chips[raiser])
    if flop:
        level = payoffs.raised(raised, raised[raiser], rival)
        flop_lose, flop_gap = _gains(payoffs, raiser, rival, level, steal)
        their_flop_lose, their_flop_gap = _gains(payoffs, rival, raiser, level, folding)

    held = np.stack(list(rivals.values()), 1)
    dealt = meets @ held
    raises, calls, jams, stays = ANY.copy(), 0 * ANY, held.copy(), np.ones_like(held)
    for turn in range(ROUNDS):
        pace = 2 / (turn + 3)  # Late answers count for more than the first guesses.
        met, stayed = meets @ raises, meets @ stays
        jamming = (met[:, None] - stayed) * their_steal + stayed * their_lose + wins @ stays * their_gap
        jam = jamming >= 0
        if flop:
            calling = met * their_flop_lose + wins @ raises * (REALISED * their_flop_gap)
            call = calling > np.maximum(0, jamming[:, -1])
            jam[:, -1] &= ~call
            calls += pace * (call * held[:, -1] - calls)
        jams += pace * (jam * held - jams)

        jammed_on = meets @ jams / dealt
        staying, leaving = jammed_on * lose + wins @ jams / dealt * gap, jammed_on * quitting
        answers = np.maximum(staying, leaving)
        if flop:
            called_by, beaten = meets @ calls / dealt[:, -1], (meets @ calls - wins @ calls) / dealt[:, -1]
            answers[:, -1] += called_by * flop_lose + (called_by - REALISED * beaten) * flop_gap
        gains = answers[:, 0] + (answers[:, 1:] * (1 - jammed_on[:, :-1]).cumprod(1)).sum(1)
        worths = steal + gains.astype(float)
        raising = worths - passing >= min(0, (worths - passing).max())  # Some hand did raise.
        raises += pace * (raising - raises)
        stays += pace * ((raising[:, None] & (staying >= leaving)) - stays)
    plays = jams.copy()
    plays[:, -1] += calls
    return Solution(
        worths, raises, *(dict(zip(rivals, each.T, strict=True)) for each in (stays, plays, jams))
    )

"""Short-stacked hold'em before the flop, as a game of all-in or fold that is solved on the spot.

A range is the chance of playing each kind of starting hand. An edge is what playing gains over giving up,
as a share of the gap between winning and losing.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from door.bots.poker._payoffs import Payoffs
from door.bots.poker.runouts import rivals_of
from door.bots.poker.tendencies import Tendencies
from door.bots.poker.values import Array
from door.cards.card import rank_of
from door.files import data_path
from door.games.poker.habits import BIG_RAISE, NO_HABITS, RAISE, choices
from door.games.poker.view import HandView

MATCHUPS_FILE = "holdem-matchups.npz"  # written by benchmarks/matchups.py
KINDS = 169
ROUNDS = 24
DEEPEST = 15  # in big blinds: a deeper raiser is read as if this deep
REALISED = 0.85  # of its chance, by a hand that checks its blind


def kind_of(hole: Sequence[int]) -> int:
    """A place in the usual grid, with suited hands on one side of the pairs."""
    low, high = sorted(map(rank_of, hole))
    return high * 13 + low if hole[0] & 3 == hole[1] & 3 else low * 13 + high


@cache
def matchups() -> tuple[Array, Array]:
    """By own kind and rival's: the chance that the rival holds it, and that times the share of the pot."""
    with np.load(data_path(MATCHUPS_FILE)) as table:
        meets = table["ways"] / table["ways"].sum(1, keepdims=True)
        return meets.astype(np.float32), (meets * table["shares"] / 1000).astype(np.float32)


def _chances(against: Array) -> Array:
    meets, wins = matchups()
    return np.asarray(wins @ against / (meets @ against))


def _solve(
    payoffs: Payoffs, stakes: list[int], level: int, pusher: int, callers: list[int], passing: Array | float
) -> tuple[Array, Array]:
    """The pusher's range and edges, by fictitious play. Only the first to call is counted."""
    meets, wins = matchups()
    pushed = payoffs.raised(stakes, level, pusher)
    steal = payoffs.worth(pusher, pushed, [pusher])
    ends, needs = [], []
    for caller in callers:
        called = payoffs.raised(pushed, level, caller)
        ends.append(payoffs.showdown(pusher, [caller], called))
        lose, win = payoffs.showdown(caller, [pusher], called)
        needs.append((payoffs.worth(caller, pushed, [pusher]) - lose) / max(1e-12, win - lose))
    losses, gains = np.array(ends).T
    gaps, needed = gains - losses, np.array(needs)
    pushes, calls = np.ones(KINDS, np.float32), np.ones((KINDS, len(callers)), np.float32)
    for turn in range(ROUNDS):
        pace = 2 / (turn + 3)  # Late answers count for more than the first guesses.
        calls += pace * ((_chances(pushes)[:, None] >= needed) - calls)
        called_by = meets @ calls
        folded = (1 - called_by).cumprod(1)
        showdowns = called_by * losses + wins @ calls * gaps
        worths = showdowns[:, 0] + (showdowns[:, 1:] * folded[:, :-1]).sum(1) + folded[:, -1] * steal
        pushes += pace * ((worths > passing) - pushes)
    return pushes, (worths - passing) / max(1e-12, gaps.max())


def _after(view: HandView, seat: int, among: Sequence[int]) -> list[int]:
    """In turn, but with the all-in last: they always call, which would hide anyone behind them."""
    return sorted(among, key=lambda other: (not view.seats[other].stack, (other - seat) % len(view.seats)))


def jam_edges(view: HandView, payoffs: Payoffs) -> Array:
    """When nobody has raised."""
    assert view.me is not None and view.options
    me, rivals, stakes = view.me, _after(view, view.me, rivals_of(view)), payoffs.stakes
    passing: Array | float = payoffs.worth(me, stakes, sorted(rivals, key=lambda seat: -stakes[seat]))
    if not view.options.call:
        chances = REALISED * _chances(np.ones(KINDS)) ** len(rivals) ** 0.8
        passing += chances * (payoffs.worth(me, stakes, [me]) - passing)
    return _solve(payoffs, stakes, payoffs.chips[me], me, rivals, passing)[1]


def call_edges(view: HandView, payoffs: Payoffs, raiser: int, *, adapts: bool) -> Array:
    """Against one raise, which is taken for a jam whatever its size."""
    assert view.me is not None
    at = next(place for place, act in enumerate(view.history) if act.deed == "raise")
    gone = {raiser, *(act.seat for act in view.history[:at] if act.deed == "fold")}
    callers = _after(view, raiser, [seat for seat in range(len(view.seats)) if seat not in gone])
    before = list(payoffs.stakes)
    for act in view.history[at:]:
        before[act.seat] -= act.amount
    passing = payoffs.worth(raiser, before, sorted(callers, key=lambda seat: -before[seat]))
    pushes, _ = _solve(payoffs, before, DEEPEST * view.rules.big_blind, raiser, callers, passing)
    if adapts:
        pushes += (1 - pushes) * _looseness(view, raiser, float(pushes.mean()))
    return _chances(pushes) - payoffs.chance_needed(view.me, [raiser], payoffs.chips[view.me])


def _looseness(view: HandView, raiser: int, sound: float) -> float:
    """How many of the hands that should fold here the player is known to raise."""
    for act, choice in choices(view.rules, len(view.seats), view.history):
        if act.deed == "raise" and choice:
            seen, usual = (
                Tendencies(habits).rates(0, choice.spot, choice.price)
                for habits in (view.seats[raiser].habits, NO_HABITS)
            )
            sound = min(0.99, max(sound, usual[RAISE] + usual[BIG_RAISE]))
            return max(0, seen[RAISE] + seen[BIG_RAISE] - sound) / (1 - sound)
    return 0

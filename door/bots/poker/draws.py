"""Which cards to throw, by trying every way against the rivals' ranges."""

from functools import cache
from itertools import product

import numpy as np

from door.bots.poker.runouts import WORK, Runouts, hand_work
from door.bots.poker.shapes import usual_discards
from door.bots.poker.values import Array, judge_for, repeated
from door.games.poker.moves import Discard
from door.games.poker.view import HandView

FINALISTS = 3
TRIAL_DEALS = 64
DOUBT = 1.5  # standard errors by which a way must beat the usual one


@cache
def _ways(cards: int, least: int, most: int) -> Array:
    ways = [way for way in product((False, True), repeat=cards) if not any(way) or least <= sum(way) <= most]
    return np.array(ways).T


def _usual(view: HandView) -> Array:
    assert view.me is not None
    hole, board = repeated(view.seats[view.me].cards, 1), repeated(view.board, 1)
    return usual_discards(judge_for(view.rules, view.board), hole, board)


def _discard(view: HandView, thrown: Array) -> Discard:
    assert view.me is not None
    return Discard(cards=tuple(c for c, goes in zip(view.seats[view.me].cards, thrown, strict=True) if goes))


def usual_draw(view: HandView) -> Discard:
    return _discard(view, _usual(view)[:, 0])


def best_draw(runouts: Runouts) -> tuple[Discard, float]:
    """The discard, and the winning chance after it."""
    view = runouts.view
    assert view.me is not None and view.options
    cards = view.seats[view.me].cards

    def shares(ways: Array, deals: int) -> Array:
        return runouts.shares(runouts.play(repeated(cards, ways.shape[1]), ways, deals))

    ways = _ways(len(cards), view.options.min_discard, view.options.max_discard)
    work = hand_work(view)
    trials = min(TRIAL_DEALS, runouts.deals, WORK // (work * ways.shape[1]))
    # Beating a strong hand also wins the bets that it makes.
    stakes = 0.5 + runouts.places.max(0)
    best = (shares(ways, trials) @ stakes[:trials]).argsort()[-FINALISTS:] if trials else []
    ways = np.concatenate([_usual(view), ways[:, best]], 1)
    results = shares(ways, runouts.deals)
    gains = (results - results[0]) * stakes
    choice = (gains.mean(1) - DOUBT * gains.std(1) / runouts.deals**0.5).argmax()
    return _discard(view, ways[:, choice]), float(results[choice].mean())

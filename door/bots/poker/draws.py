"""Which cards to throw, by trying every way against the rivals' ranges."""

from functools import cache
from itertools import product

import numpy as np

from door.bots.poker.runouts import WORK, Runouts, hand_work
from door.bots.poker.shapes import less_one, spare_places, usual_discards
from door.bots.poker.values import Array, judge_for, repeated
from door.cards.card import Cards
from door.games.poker.moves import Discard
from door.games.poker.view import HandView

FINALISTS = 3
TRIAL_DEALS = 64
LATER_BETS = 2  # in pots
DOUBT = 2  # standard errors by which a way must beat the usual one


@cache
def _ways(cards: int, least: int, most: int) -> Array:
    ways = [way for way in product((False, True), repeat=cards) if not any(way) or least <= sum(way) <= most]
    return np.array(ways).T


def _usual(view: HandView) -> Array:
    assert view.me is not None
    hole, board = repeated(view.seats[view.me].cards, 1), repeated(view.board, 1)
    judge = judge_for(view.rules, view.board)
    if view.rules.has_discard:
        return np.asarray(np.arange(len(hole))[:, None] == spare_places(judge, hole, board))
    return usual_discards(judge, hole, board)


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
    if view.options.must_discard:
        return _best_discard(runouts, cards)

    rivals = np.sort(runouts.values[:, 0].max(0))
    later_bets = LATER_BETS if view.seats[view.me].stack else 0

    def trial(ways: Array, deals: int) -> tuple[Array, Array]:
        """Shares of the pot, and worths, which add the bets that a near-certain winner can go on to make."""
        mine = runouts.play(repeated(cards, ways.shape[1]), ways, deals)
        shares = runouts.shares(mine)
        return shares, shares * (1 + later_bets * (rivals.searchsorted(mine[0]) / len(rivals)) ** 6)

    ways = _ways(len(cards), view.options.min_discard, view.options.max_discard)
    trials = min(TRIAL_DEALS, runouts.deals, WORK // (hand_work(view) * ways.shape[1]))
    best = trial(ways, trials)[1].sum(1).argsort()[-FINALISTS:] if trials else []
    ways = np.concatenate([_usual(view), ways[:, best]], 1)
    shares, worths = trial(ways, runouts.deals)
    gains = worths - worths[0]
    choice = (gains.mean(1) - DOUBT * gains.std(1) / runouts.deals**0.5).argmax()
    return _discard(view, ways[:, choice]), float(shares[choice].mean())


def _best_discard(runouts: Runouts, cards: Cards) -> tuple[Discard, float]:
    shares = runouts.shares(runouts.play(less_one(repeated(cards, 1))[:, :, 0]))
    gains = shares - shares[_usual(runouts.view).argmax()]
    place = (gains.mean(1) - DOUBT * gains.std(1) / runouts.deals**0.5).argmax()
    return Discard(cards=(cards[place],)), float(shares[place].mean())

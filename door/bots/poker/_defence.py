"""The hands that never fold to a bet, however strong it looks, so that a bluff with any cards can't pay.

Reading a rival is a guess, which they can feed. The price and the seat's own range are not.
"""

from copy import copy

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from door.bots.poker import shapes
from door.bots.poker.ranges import Range, narrow, unseen_cards
from door.bots.poker.runouts import Runouts, affordable, rivals_of
from door.bots.poker.tendencies import Tendencies
from door.bots.poker.values import Array, repeated
from door.cards.card import HIDDEN
from door.games.poker._lines import lines
from door.games.poker.habits import NO_HABITS
from door.games.poker.view import HandView

HANDS = 256
DEALS = 128
# Of the share that would leave a worthless bluff even. A real one gives up something by not checking,
# and more while there are bets to come.
LAST, EARLY = 0.88, 0.75
LATER_BETS = 0.08  # what those add to the chance that a call needs


def defended(runouts: Runouts, holes: Array, odds: float, learns: float) -> Array:
    """How surely each hand stays in, from 0 to 1. `odds` is the call's share of the pot that it can win."""
    view = runouts.view
    bettor, share = _duty(view, learns)
    if not share:
        return np.zeros(holes.shape[1])
    rng = runouts.rng.spawn(1)[0]  # Other luck stays as it was, so that more of it cancels in the arena.
    if any(street.bet != "none" for street in runouts.ahead):
        share, odds = EARLY * share, min(0.5, odds + LATER_BETS)
    else:
        share *= LAST
    blur = 0.2 * share * (1 - share)
    high_enough = np.clip((_places(runouts, holes, rng) - 1 + share) / blur + 0.5, 0, 1)
    # Where the cards in sight favour the bettor, a hand that couldn't call even a blind bet is let go.
    blind = copy(runouts.ranges[bettor])
    blind.weights = np.ones_like(blind.weights)
    against = Runouts(view, {bettor: blind}, DEALS, rng)
    return np.asarray(high_enough * (against.shares(against.play(holes)).mean(1) > odds))


def _duty(view: HandView, learns: float) -> tuple[int, float]:
    """The bettor, and the share of its range that this seat must defend. None, once somebody has called."""
    assert view.options and view.me is not None
    folded = 0
    for act, line in reversed(list(lines(view.rules, view.history))):
        if act.street != view.street or act.deed == "call":
            break
        if line and act.deed in ("bet", "raise") and act.seat in rivals_of(view):
            unmatched = view.options.bet - view.seats[view.me].bet - view.options.call
            risk, pot = max(1, act.amount - unmatched), max(1, view.pot - act.amount)
            defenders = folded + len(rivals_of(view))
            bluffs = view.options.call / (view.pot - unmatched + view.options.call)
            doubt = Tendencies(view.seats[act.seat].habits, learns).doubt(line, bluffs)
            return act.seat, doubt * (1 - (risk / (risk + pot)) ** (1 / defenders))
        folded += act.deed == "fold"
    return 0, 0


def _places(runouts: Runouts, holes: Array, rng: Generator) -> Array:
    """The share of the seat's own range, as the table would read it, that each hand is better than."""
    view = runouts.view
    assert view.me is not None
    seats, me = list(view.seats), view.seats[view.me]
    seats[view.me] = replace(me, cards=tuple(card if card in me.up else HIDDEN for card in me.cards))
    public, count = replace(view, seats=tuple(seats)), affordable(view, HANDS)
    own = Range(runouts.judge, unseen_cards(public), count, rng)
    narrow(own, public, view.me, Tendencies(NO_HABITS), 1)
    both = np.concatenate([own.holes, holes], 1)
    will_draw = any(street.draw for street in runouts.ahead)
    board = repeated(view.board, both.shape[1])
    looks = shapes.standings(runouts.judge, both, board, last=not runouts.ahead, will_draw=will_draw)
    return np.asarray((looks[count:, None] > looks[:count]) @ own.weights / own.weights.sum())

"""Where a blueprint would check a weak hand, it bets against a rival who is seen to fold too often."""

import numpy as np

from door.bots.poker._blueprint_cards import beaten_by
from door.bots.poker.tendencies import Tendencies
from door.bots.poker.values import Array
from door.bots.poker.wagers import Mix
from door.games.poker.habits import FOLD, Betting
from door.games.poker.moves import Call, RaiseTo
from door.games.poker.state import Act
from door.games.poker.view import HandView

# The folds beyond a bluff's price that sound play may show, by street: early on, a check keeps more alive.
SLACK = {2: 0.12, 3: 0.05}
BLUR = 0.1  # of the pot: a steal that gains less is made only some of the time


def with_steals(view: HandView, holes: Array, mix: Mix) -> Mix:
    """Heads-up, with the smallest bet of the mix."""
    assert view.options and view.me is not None
    bets = [move.chips for move in mix.moves if isinstance(move, RaiseTo)]
    if view.street not in SLACK or view.options.call or not bets:
        return mix
    cost, rival = min(bets), 1 - view.me
    betting = Betting(view.rules, len(view.seats))
    for act in (*view.history, Act(view.me, view.street, "bet", cost)):
        betting.follow(act)
    folds = Tendencies(view.seats[rival].habits).rates(view.street, *betting.spot(rival))[FOLD]
    folds -= SLACK[view.street]
    bluffing = folds - (1 - folds) * cost / view.pot  # in pots
    if bluffing <= 0:
        return mix
    checking = (1 - beaten_by(holes, view.board)) ** 2  # Those who come this far hold better than average.
    odds, check = mix.odds.copy(), mix.moves.index(Call())
    stolen = odds[check] * np.clip((bluffing - checking) / BLUR, 0, 1)
    odds[check] -= stolen
    odds[mix.moves.index(RaiseTo(cost))] += stolen
    return Mix(mix.moves, odds)

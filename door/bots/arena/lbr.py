"""Local best response (Lisy and Bowling, 2017): a lower bound on what a bot can be made to lose.

It knows the bot's strategy, but not its cards or its luck. It keeps the bot's range by Bayes' rule, asks the
strategy how often each hand would fold to each bet, and takes the move that is worth most if the hand is
then checked down. It takes the bot's discards to be the usual ones.
"""

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from door.bots.arena.bots import Bot
from door.bots.poker.draws import best_draw
from door.bots.poker.player import own_hole
from door.bots.poker.ranges import MOST_HANDS, Range, unseen_cards
from door.bots.poker.runouts import Runouts, affordable
from door.bots.poker.values import Array, judge_for
from door.bots.poker.wagers import Mix, can_raise, pot_to_win, raise_to
from door.cards.card import HIDDEN
from door.games.poker import hand as engine
from door.games.poker.moves import Call, Discard, Fold, Move, RaiseTo
from door.games.poker.state import Hand
from door.games.poker.view import HandView, hand_view

SIZES = (0.5, 1, 3, 1000)  # in pots
PROBES = 20  # A costly strategy is asked about this many hands, which stand for their neighbours.
FALSE_PATS = 0.002


class BestResponse:
    """For one heads-up hand."""

    def __init__(self, target: Bot, view: HandView, rng: Generator) -> None:
        assert view.me is not None
        self.target, self.rng, self.me, self.rival = target, rng, view.me, 1 - view.me
        judge = judge_for(view.rules, view.board)
        self.range = Range(judge, unseen_cards(view), affordable(view, MOST_HANDS), rng)
        if view.rules.pair_to_stay and not view.seats[self.rival].folded:
            self._catch_up(view)
            self.range.has_pair(view.rules.pair_to_stay)

    def watch(self, view: HandView, move: Move) -> None:
        """Learn from the rival's move. `view` is theirs; only what is public in it is used."""
        view = _public(view)
        self._catch_up(view)
        if isinstance(move, Discard):
            self.range.drew(len(move.cards), FALSE_PATS)
        elif not isinstance(move, Fold):
            self.range.weigh(self._odds(view, move) + 0.002)

    def move(self, view: HandView, hand: Hand) -> Move:
        """`hand` serves only to work out what the table would look like after a raise."""
        assert view.options
        self._catch_up(view)
        runouts = Runouts(view, {self.rival: self.range}, MOST_HANDS, self.rng)
        if view.phase == "draw":
            return best_draw(runouts)[0]
        shares = runouts.shares(runouts.play(own_hole(view)))[0]
        worths: dict[Move, float] = {Call(): shares.mean() * pot_to_win(view) - view.options.call}
        if not view.options.bring_in:
            worths[Fold()] = 0
        me, rival = view.seats[self.me], view.seats[self.rival]
        for total in sorted({raise_to(view, pots) for pots in SIZES if can_raise(view)}):
            after = hand.copy()
            engine.play(after, self.me, RaiseTo(total))
            habits = {seat.player.id: seat.habits for seat in view.seats}
            theirs = _public(hand_view(after, rival.player.id, habits=habits))
            folds = self._odds(theirs, Fold())[runouts.picks[0]]
            matched = min(total, rival.bet + rival.stack)
            called = shares * (view.pot + 2 * matched - me.bet - rival.bet) - (matched - me.bet)
            worths[RaiseTo(total)] = (folds * view.pot + (1 - folds) * called).mean()
        return max(worths, key=worths.__getitem__)

    def _catch_up(self, view: HandView) -> None:
        held, cards = self.range, view.seats[self.rival].cards
        held.judge = judge_for(view.rules, view.board)
        held.reach(view.street, cards, view.board)
        seen = [card for seat in view.seats for card in seat.cards] + list(view.board)
        held.weigh(np.asarray(~np.isin(held.holes[[card == HIDDEN for card in cards]], seen).any(0)))

    def _odds(self, view: HandView, move: Move) -> Array:
        """How often each hand of the range would make this move."""
        possible = ~np.isin(self.range.holes, view.board).any(0)
        if mix := self.target.table(view, self.range.holes[:, possible], self.rng):
            odds = np.zeros_like(self.range.weights)
            odds[possible] = _odds_of(mix, move)
            return odds
        places = self.range.places()
        # Closer together at the top, where the big pots are decided.
        marks = 1 - ((np.arange(PROBES)[::-1] + 0.5) / PROBES) ** 1.6
        probes = self.range.sample(MOST_HANDS, self.rng)[(marks * MOST_HANDS).astype(int)]
        mix = self.target.strategy(view, self.range.holes[:, probes], self.rng)
        return np.asarray(np.interp(places, marks, _odds_of(mix, move)))


def _odds_of(mix: Mix, move: Move) -> Array:
    return np.asarray(mix.odds[[option == move for option in mix.moves]].sum(0))


def _public(view: HandView) -> HandView:
    seats = [
        replace(seat, cards=tuple(card if card in seat.up else HIDDEN for card in seat.cards), name="")
        for seat in view.seats
    ]
    return replace(view, seats=tuple(seats))

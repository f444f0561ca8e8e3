"""The advised move, and what another would cost. The same view always gets the same answer."""

import numpy as np

from door.bots.poker import _shark, player
from door.bots.poker._reading import odds_of, read
from door.bots.poker.draws import best_draw
from door.bots.poker.runouts import Runouts
from door.bots.poker.styles import TUTOR
from door.bots.poker.tendencies import FOLDS
from door.bots.poker.values import Array, repeated
from door.bots.poker.wagers import Wagers
from door.games.poker.moves import Call, Discard, Fold, Move, RaiseTo
from door.games.poker.view import HandView
from door.messages._verdicts import Verdict

MIXED = 0.1  # A move that the shark makes this often with the same cards is no mistake.
SURE = 0.9  # Folding with this chance is never sound, though trained play may do it in a rare spot.
LIKE_SIZE = 2  # Raises within this factor of each other are the same move, for that purpose.
DOUBT = 0.05  # The estimates are rough, so a mistake must cost more than this share of the chips at stake.


class Coach:
    """For one turn."""

    def __init__(self, view: HandView, in_tournament: bool = False) -> None:
        assert view.me is not None and view.options
        self.view, self.me, self.options = view, view.seats[view.me], view.options
        rng = player.generator(0)
        self.runouts = Runouts(view, read(view, rng, in_tournament), TUTOR.deals, rng)
        self.move: Move
        if view.phase == "draw":
            self.move, self.chance = best_draw(self.runouts)
            return
        self.worths = Worths(self.runouts, player.own_hole(view), TUTOR)
        mix = _shark.solved(view, player.own_hole(view), rng) or self.worths.mix()
        self.move, self.chance = mix.moves[mix.odds[:, 0].argmax()], float(self.worths.chances[0])
        if self._gives_up_a_winner(self.move):
            self.move = Call()

    def judge(self, played: Move) -> Verdict:
        if played == self.move:
            return Verdict(self.move, self.chance, "advised")
        if self.view.phase != "draw" and self._is_mixed_in(played):
            return Verdict(self.move, self.chance, "mixed")
        cost = self._worth(self.move) - self._worth(played)
        # A raise is only at stake when it is called, so it counts for half.
        stake = max(self._stake(self.move), self._stake(played))
        if cost <= max(0.5, DOUBT * (self.view.pot + (self.options.call + stake) / 2)):
            return Verdict(self.move, self.chance, "close")
        return Verdict(self.move, self.chance, "mistake", round(cost))

    def _gives_up_a_winner(self, move: Move) -> bool:
        return isinstance(move, Fold) and self.chance >= SURE

    def _is_mixed_in(self, played: Move) -> bool:
        if self._gives_up_a_winner(played):
            return False
        mix = _shark.strategy(self.view, player.own_hole(self.view), player.generator(0))
        if not isinstance(played, RaiseTo):
            return bool(odds_of(mix, played)[0] >= MIXED)
        alike = [
            isinstance(move, RaiseTo) and 1 / LIKE_SIZE <= move.chips / played.chips <= LIKE_SIZE
            for move in mix.moves
        ]
        return bool(mix.odds[alike, 0].sum() >= MIXED)

    def _stake(self, move: Move) -> int:
        return move.chips - self.me.bet if isinstance(move, RaiseTo) else self.options.call

    def _worth(self, move: Move) -> float:
        """In chips, counted from now."""
        if isinstance(move, Fold):
            return -self.options.call if self.options.bring_in else 0
        if not isinstance(move, Discard):
            return self.worths.of(move)
        hole = repeated(self.me.cards, 1)
        thrown = np.isin(hole, move.cards)
        runouts = self.runouts
        mine = runouts.play(hole[~thrown[:, 0]]) if self.options.must_discard else runouts.play(hole, thrown)
        most = self.me.stake + self.me.stack
        return float(runouts.shares(mine).mean()) * sum(min(seat.stake, most) for seat in self.view.seats)


class Worths(Wagers):
    """Puts a figure on any call or raise, even one that the method rules out."""

    def of(self, move: Move) -> float:
        if not isinstance(move, RaiseTo):
            return float(self._calling()[0])
        worth = self._raising(move.chips)[0][0]
        return float(worth if np.isfinite(worth) else self._against_the_best(move.chips)[0])

    def _against_the_best(self, total: int) -> Array:
        """Rivals call with their best hands, a little more often than would let a bluff break even."""
        seats, runouts, pot = self.view.seats, self.runouts, self.view.pot
        total = min(total, max(seats[seat].bet + seats[seat].stack for seat in self.rivals))
        cost = total - seats[self.me].bet
        folds = [FOLDS * cost / (pot + cost) if seats[seat].stack else 0 for seat in self.rivals]
        staying = runouts.places >= np.array(folds)[:, None]
        owed = np.array([min(seats[seat].stack, total - seats[seat].bet) for seat in self.rivals])
        shares = np.where(staying.any(0), runouts.shares(self.mine, staying), 1)
        return np.asarray((shares * (pot + cost + owed @ staying)).mean(1) - cost)

"""Where a tournament calls for another move than a cash game would."""

from collections.abc import Sequence
from random import Random

import numpy as np

from door.bots.poker import _short_stack, player
from door.bots.poker._payoffs import Payoffs
from door.bots.poker.runouts import rivals_of
from door.bots.poker.styles import Style
from door.bots.poker.wagers import can_raise
from door.games.poker.moves import Call, Fold, Move, RaiseTo
from door.games.poker.view import HandView

SHORT_ORBITS = 3  # of forced bets
RISKY = 1 / 3  # of the stack
DEALS = 300
# An unraised pot is attacked with this chance against one rival, and more for each rival and orbit in hand.
ATTACK, ATTACK_STEP = 0.42, 0.02


class Spot:
    """One turn in a betting round."""

    def __init__(
        self, style: Style, view: HandView, seed: int, prizes: Sequence[int], others: Sequence[int]
    ) -> None:
        assert view.me is not None and view.options
        self.style, self.view, self.seed, self.me, self.options = style, view, seed, view.me, view.options
        self.payoffs = Payoffs(view, prizes, others)
        self.rivals = rivals_of(view)
        self.raisers = [
            act.seat for act in view.history if act.street == view.street and act.deed in ("bet", "raise")
        ]
        chips = self.payoffs.chips
        self.effective = min(chips[self.me], max(chips[seat] for seat in self.rivals))
        # Those who have put in as much as anyone, or all that they had.
        self.committed = [
            seat
            for seat in self.rivals
            if view.seats[seat].bet >= self.options.bet or not view.seats[seat].stack
        ] or self.rivals

    def jam_or_fold(self) -> Move | None:
        """None unless it is short-stacked hold'em before the flop."""
        if not _short_stack.applies(self.view):
            return None
        style, luck = self.style, Random(self.seed)
        lean = (
            0 if style.adapts else style.whim / 2 * luck.uniform(-1, 1) + style.hope / 4 * bool(self.raisers)
        )
        hole = player.own_hole(self.view)
        return _short_stack.mix(self.view, hole, self.payoffs, adapts=style.belief > 0, lean=lean).pick(
            luck.random()
        )

    def amended(self, move: Move) -> Move:
        """The cash game's move, unless it risks too much for the prizes or lets a short stack blind away."""
        rules, me, options = self.view.rules, self.view.seats[self.me], self.options
        orbit = rules.small_blind + rules.big_blind + rules.bring_in + rules.ante * len(self.view.seats)
        orbits = self.payoffs.chips[self.me] / max(1, orbit)
        short = orbits <= SHORT_ORBITS
        risky = self.raisers and options.call >= RISKY * me.stack
        if short and not self.view.street and not self.raisers:
            if self._attacks(orbits):
                return self._all_in()
        elif isinstance(move, Fold):
            if short and self._edge(self.payoffs.chips[self.me]) > 0:
                return Call()
        elif risky and self._edge(me.stake + options.call) + self.style.hope / 4 < 0:
            return Fold()
        return move

    def _all_in(self) -> Move:
        return RaiseTo(self.options.max_to) if can_raise(self.view) else Call()

    def _attacks(self, orbits: float) -> bool:
        biggest = max(self.rivals, key=self.payoffs.chips.__getitem__)
        needed = self.payoffs.chance_needed(self.me, [biggest], self.effective)
        return self._chance([biggest]) > max(needed, ATTACK + ATTACK_STEP * (len(self.rivals) + orbits))

    def _edge(self, level: int) -> float:
        return self._chance(self.committed) - self.payoffs.chance_needed(self.me, self.committed, level)

    def _chance(self, against: list[int]) -> float:
        runouts = player.runouts_for(self.style._replace(deals=DEALS), self.view, player.generator(self.seed))
        staying = np.isin(self.rivals, against)[:, None]
        return float(runouts.shares(runouts.play(player.own_hole(self.view)), staying).mean())

"""Betting: what each move is worth against the rivals' ranges, and how often to make it."""

from typing import NamedTuple

import numpy as np

from door.bots.poker._defence import defended
from door.bots.poker.runouts import Runouts, rivals_of
from door.bots.poker.styles import Style
from door.bots.poker.tendencies import Tendencies
from door.bots.poker.values import Array
from door.games.poker.habits import BIG_RAISE, FOLD, NO_HABITS, RAISE, Betting
from door.games.poker.moves import Call, Fold, Move, RaiseTo
from door.games.poker.state import Act
from door.games.poker.view import HandView

LATER_BETS = 0.5  # how much the betting to come favours the better hand
POSITION = 0.04  # what acting last adds to a hand's share
MISREAD = 0.06  # the share of a rival's answers that ignore our idea of their hand
RISK = 0.04  # of a raise, charged against it: the best-looking move tends to be an overrated one
VALUE = 0.06  # A costly raise must be this far above an even chance when it is called,
STEAL = 0.2  # or get folds this much more often than it needs to.
TRAP = 0.12  # how often a hand that could bet checks, so that a check isn't always weak
WEAK = 0.7  # of an even chance: below it, a hand is one to bluff with


class Mix(NamedTuple):
    """A strategy for some hands: the chance of each move, by move and hand."""

    moves: list[Move]
    odds: Array

    def pick(self, luck: float) -> Move:
        """The move for the first hand."""
        return self.moves[min(len(self.moves) - 1, int(self.odds[:, 0].cumsum().searchsorted(luck, "right")))]


def raise_to(view: HandView, pots: float) -> int:
    """The legal total nearest to a raise of that many pots."""
    options = view.options
    assert options
    most = max(view.seats[seat].stack + view.seats[seat].bet for seat in rivals_of(view))
    total = min(most, options.bet + round(pots * (view.pot + options.call)))
    return min(options.max_to, max(options.min_to, total))


def can_raise(view: HandView) -> bool:
    return bool(view.options and view.options.phase == "bet" and not view.options.no_raise)


def pot_to_win(view: HandView) -> int:
    """The pot once this seat has called, less what it is too short to win."""
    assert view.options and view.me is not None
    me, call = view.seats[view.me], view.options.call
    return call + (view.pot if call < me.stack else sum(min(s.stake, me.stake + call) for s in view.seats))


class Wagers:
    """Worths are in chips, counted from now, for each of the hands given."""

    def __init__(self, runouts: Runouts, holes: Array, style: Style) -> None:
        view = self.view = runouts.view
        assert view.options and view.me is not None
        self.runouts, self.style, self.options, self.me = runouts, style, view.options, view.me
        self.rivals = rivals_of(view)
        self.even = 1 / (len(self.rivals) + 1)
        self.holes, self.mine = holes, runouts.play(holes)
        self.chances = runouts.shares(self.mine).mean(1)
        self.tendencies = [
            Tendencies(view.seats[s].habits if style.adapts else NO_HABITS) for s in self.rivals
        ]

    def mix(self) -> Mix:
        options, style = self.options, self.style
        moves: list[Move] = [Fold(), Call()]
        calling = self._calling()
        may_fold = options.call and not options.bring_in
        worths = [np.full(len(calling), 0 if may_fold else -np.inf), calling]
        bluffs = []
        for total in sorted({raise_to(self.view, pots) for pots in style.sizes if can_raise(self.view)}):
            worth, bluff_rate = self._raising(total)
            if not style.adapts or not style.bluffs:
                worth = np.where(self.chances > self.even + style.caution, worth, -np.inf)
            moves.append(RaiseTo(total))
            worths.append(worth)
            bluffs.append(bluff_rate)
        gaps = np.array(worths) - np.max(worths, 0)
        odds = np.exp(gaps / max(1e-9, style.whim * (self.view.pot + options.call)))
        odds /= odds.sum(0)
        if style.defends and options.phase == "bet" and odds[0].max() > 0.01:
            price = options.call / pot_to_win(self.view)
            kept = odds[0] * defended(self.runouts, self.holes, price, style.learns)
            odds[0] -= kept
            odds[1] += kept
        if bluffs and style.bluffs:
            if not options.call and any(seat > self.me for seat in self.rivals):
                odds[1] += TRAP * odds[2:].sum(0)
                odds[2:] *= 1 - TRAP
            # Facing a bet, only a hand that would have folded turns into a bluff.
            source = 0 if may_fold else 1
            rates = np.array(bluffs)[:, None] * style.bluffs / len(bluffs) * (0.4 if may_fold else 1)
            bluffing = rates * odds[source] * (self.chances < WEAK * self.even)
            odds[source] -= bluffing.sum(0)
            odds[2:] += bluffing
        return Mix(moves, odds)

    def _realised(self, chances: Array, pot: float, cost: float, even: float) -> Array:
        """What a winning chance is worth, given the betting still to come."""
        seats, rules = self.view.seats, self.view.rules
        rounds = sum(street.bet != "none" for street in self.runouts.ahead)
        behind = min(seats[self.me].stack - cost, max(seats[seat].stack for seat in self.rivals))
        if rules.limit in ("spread", "fixed"):
            behind = min(behind, rules.max_bet * rounds)
        depth = min(1, max(0, behind) / max(1, pot)) if rounds else 0
        seat = 0 if rules.has_up_cards else POSITION if self.me > max(self.rivals) else -POSITION
        return np.asarray(pot * chances * (1 + depth * (seat + 2 * LATER_BETS * (chances - even))) - cost)

    def _calling(self) -> Array:
        options, seats = self.options, self.view.seats
        pot: float = pot_to_win(self.view)
        if options.phase == "bet":
            # The chance is against everyone, so count on some of those yet to call.
            level = seats[self.me].bet + options.call
            pot += 0.6 * sum(min(seats[s].stack, max(0, level - seats[s].bet)) for s in self.rivals)
        hope = self.style.hope if options.call else 0
        return self._realised(self.chances + hope * (self.chances < self.even), pot, options.call, self.even)

    def _raising(self, total: int) -> tuple[Array, float]:
        """The worth of a raise, and how often weak hands should make it to balance the strong ones."""
        view, runouts = self.view, self.runouts
        cost = total - view.seats[self.me].bet
        betting = Betting(view.rules, len(view.seats))
        for act in (*view.history, Act(self.me, view.street, "raise", cost)):
            betting.follow(act)
        folds, raises, owed = [], [], []
        for index, tendencies in zip(self.rivals, self.tendencies, strict=True):
            seat, rates = view.seats[index], tendencies.rates(view.street, *betting.spot(index))
            owed.append(min(seat.stack, total - seat.bet))
            folds.append(rates[FOLD] if seat.stack else 0)
            deep = min(seat.stack - owed[-1], view.seats[self.me].stack - cost) > 0
            raises.append(rates[RAISE] + rates[BIG_RAISE] if deep else 0)
        misread = np.arange(runouts.deals) % round(1 / MISREAD) == 0
        places = np.where(misread, np.roll(runouts.places, 1, 1), runouts.places)
        staying = places >= np.array(folds)[:, None]
        raised = (places > 1 - np.array(raises)[:, None]).any(0)
        called = staying.any(0) & ~raised
        shares = runouts.shares(self.mine, staying)
        pots = view.pot + cost + np.array(owed) @ staying

        all_fold = 1 - staying.any(0).mean()
        worth = np.full(len(shares), all_fold * view.pot - RISK * cost)
        if called.any():
            even = 1 / (1 + staying.sum(0)[called].mean())
            chances = shares @ (pots * called) / (pots @ called)
            worth += called.mean() * self._realised(chances, pots[called].mean(), cost, even)
        if raised.any():
            pot = pots[raised].mean()
            more = min(view.seats[self.me].stack - cost, self._next_raise(pot, total))
            staying_in = self._realised(shares @ raised / raised.sum(), pot + 2 * more, cost + more, 0.5)
            worth += raised.mean() * np.maximum(-cost, staying_in)

        # Value bets are about half of the hands that get called, and the price sets the bluffs to each.
        break_even = cost / (view.pot + cost)
        balanced = 1.2 * (1 - break_even) * break_even
        forced = 0 if view.street else max(view.rules.big_blind, view.rules.bring_in)
        costly = cost > view.pot or self.options.bet > forced
        if costly and view.rules.limit != "fixed":
            # Here a small error in the rates costs many pots.
            balanced *= 0.4
            answered = staying.any(0)
            if all_fold < break_even + STEAL and answered.any():
                even = 1 / (1 + staying.sum(0)[answered].mean())
                worth[shares @ answered / answered.sum() < even + VALUE] = -np.inf
        return worth, balanced * min(1, all_fold / break_even) ** 2

    def _next_raise(self, pot: float, total: int) -> float:
        rules = self.view.rules
        if rules.limit == "fixed":
            return total - self.options.bet
        return min(rules.max_bet, 0.8 * pot) if rules.limit == "spread" else 0.8 * pot

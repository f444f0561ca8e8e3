"""Hold'em before the flop with a short stack: jam or fold, and a cheap call that closes the betting."""

from collections.abc import Collection

import numpy as np
from numpy.random import Generator

from door.bots.poker._payoffs import Payoffs
from door.bots.poker._push_fold import COMMITTED, REALISED, solve
from door.bots.poker._raisers import first_raise, stakes_before, widened
from door.bots.poker._starting_hands import ANY, KINDS, best, chances, is_holdem, kinds_of, matchups
from door.bots.poker.runouts import rivals_of
from door.bots.poker.values import Array
from door.bots.poker.wagers import Mix, can_raise
from door.games.poker.moves import Call, Fold, Move, RaiseTo
from door.games.poker.view import HandView

SHORT = 15  # big blinds
UNRAISED = 0.85  # the share of its chance that a hand realises in a pot that nobody raised
BLUR = 0.0005  # Moves are mixed when their worths are about this share of an all-in's stakes apart.
WAKES = 0.045  # the share of hands with which a player yet to act joins two who are all-in
LIMPS, STRAYS = 0.4, 0.25  # A limper has one of that best share of hands, or less often any other.


def strategy(view: HandView, holes: Array, rng: Generator) -> Mix | None:
    return mix(view, holes, Payoffs(view, (), ())) if applies(view) else None


def applies(view: HandView) -> bool:
    """With no more than a short stack at stake, or when only short stacks are in and one has jammed."""
    if (
        view.street
        or view.phase != "bet"
        or view.rules.limit not in ("none", "pot")
        or not is_holdem(view.rules)
    ):
        return False
    if _is_short(view, rivals_of(view)):
        return True
    raised = first_raise(view)
    return bool(raised and not view.seats[raised.seat].stack and _is_short(view, _entered(view)))


def mix(view: HandView, holes: Array, payoffs: Payoffs, *, adapts: bool = True, lean: float = 0) -> Mix:
    """`lean` is added to the chance of a hand that thinks of playing."""
    turn = _Turn(view, payoffs, adapts)
    worths = turn.worths()
    lose, win = payoffs.showdown(
        turn.me, turn.rivals[-1:], payoffs.raised(payoffs.stakes, turn.most, *turn.live)
    )
    edges = np.array(list(worths.values()))[:, kinds_of(holes)] / max(1e-12, win - lose)
    edges[-1] += lean
    odds = np.exp((edges - edges.max(0)) / BLUR)
    return Mix(list(worths), odds / odds.sum(0))


def _short(view: HandView) -> int:
    return SHORT * view.rules.big_blind + view.rules.ante


def _is_short(view: HandView, rivals: list[int]) -> bool:
    assert view.me is not None
    chips = [seat.stake + seat.stack for seat in view.seats]
    return min(chips[view.me], max(chips[seat] for seat in rivals)) <= _short(view)


def _entered(view: HandView) -> list[int]:
    """The rivals who have chosen to play, or have no choice left."""
    acted = {act.seat for act in view.history if act.deed in ("check", "call", "raise")}
    return [seat for seat in rivals_of(view) if seat in acted or not view.seats[seat].stack]


class _Turn:
    def __init__(self, view: HandView, payoffs: Payoffs, adapts: bool) -> None:
        assert view.me is not None and view.options
        self.view, self.me, self.options = view, view.me, view.options
        self.payoffs, self.adapts = payoffs, adapts
        self.rivals, self.entered = rivals_of(view), _entered(view)
        self.live = [self.me, *self.rivals]
        self.waiting = [seat for seat in self.rivals if seat not in self.entered]
        self.raised = first_raise(view)
        self.most = _short(view)
        self.jams = can_raise(view) and _is_short(view, self.rivals)
        mine = view.seats[self.me]
        self.called = mine.stake + self.options.call
        self.level = mine.stake - mine.bet + self.options.max_to if self.jams else self.called

    def worths(self) -> dict[Move, Array]:
        """By kind of hand, with the boldest move last."""
        payoffs, options = self.payoffs, self.options
        folding = np.full(KINDS, self._folding(self.me, payoffs.stakes, self.rivals))
        worths: dict[Move, Array] = {Fold(): folding} if options.call else {}
        if self.raised:
            ranges, bold = self._answering()
            cheap = not self.waiting and self.called <= COMMITTED * self._depth()
        else:
            ranges = self._ranges(self.me, self.rivals, len(self.view.history))
            cheap = bool(self.entered and self.view.seats[self.me].bet)
        if not options.call or (cheap and self.jams):
            stakes = payoffs.raised(payoffs.stakes, self.called, *self.live)
            worths[Call()] = self._flop(self.me, stakes, ranges, REALISED if self.raised else UNRAISED)
        if not self.raised:
            stakes = payoffs.raised(payoffs.stakes, self.level, self.me)
            passing = np.max(list(worths.values()), 0)
            bold = solve(payoffs, stakes, self.me, ranges, passing, self.most).worths
        worths[RaiseTo(options.max_to) if self.jams else Call()] = bold
        return worths

    def _depth(self) -> int:
        chips = self.payoffs.chips
        return min(chips[self.me], max(chips[seat] for seat in self.rivals))

    def _ranges(self, seat: int, rivals: Collection[int], before: int) -> dict[int, Array]:
        """In turn, but with the all-in last: they always call, which would hide anyone behind them."""
        seats = self.view.seats
        limped = {act.seat for act in self.view.history[:before] if act.deed == "call" and act.seat > 1}
        limps = STRAYS + (1 - STRAYS) * best(chances(ANY), LIMPS)
        blinded = {rival for rival in rivals if not seats[rival].stack} - {
            act.seat for act in self.view.history[before:]
        }
        order = sorted(rivals, key=lambda rival: (rival in blinded, (rival - seat) % len(seats)))
        return {rival: limps if rival in limped else ANY for rival in order}

    def _folding(self, seat: int, stakes: list[int], rivals: Collection[int]) -> float:
        return self.payoffs.worth(seat, stakes, sorted(rivals, key=lambda rival: -stakes[rival]))

    def _flop(self, seat: int, stakes: list[int], ranges: dict[int, Array], realised: float) -> Array:
        lose, win = self.payoffs.showdown(seat, list(ranges), stakes)
        return np.asarray(lose + (win - lose) * realised * chances(*ranges.values()).astype(float))

    def _showdown(self, ranges: dict[int, Array]) -> Array:
        """All-in against these. Each side pot is won by beating those who have a stake in it."""
        stakes = self.payoffs.raised(self.payoffs.stakes, self.level, self.me, *ranges)
        order = sorted(ranges, key=stakes.__getitem__)
        ends = [
            self.payoffs.worth(self.me, stakes, (*order[:place], self.me, *order[place:]))
            for place in range(len(order) + 1)
        ]
        worths = np.full(KINDS, ends[-1])
        for place in range(len(order)):
            worths += (ends[place] - ends[place + 1]) * chances(*(ranges[seat] for seat in order[place:]))
        return worths

    def _answering(self) -> tuple[dict[int, Array], Array]:
        """The ranges of those who are in, from the game that the first raise began, and a jam's worth."""
        assert self.raised
        view, payoffs, raiser, at = self.view, self.payoffs, self.raised.seat, self.raised.place
        before = stakes_before(view, at)
        gone = {raiser, *(act.seat for act in view.history[:at] if act.deed == "fold")}
        rivals = self._ranges(raiser, set(range(len(view.seats))) - gone, at)
        checks = before[raiser] == max(before)
        passing = (
            self._flop(raiser, before, rivals, UNRAISED) if checks else self._folding(raiser, before, rivals)
        )
        stakes = payoffs.raised(before, min(self.most, before[raiser] + view.history[at].amount), raiser)
        solved = solve(payoffs, stakes, raiser, rivals, passing, self.most)

        again = [act.seat for act in view.history[at + 1 :] if act.deed == "raise"]
        ranges = {
            seat: (solved.jams if seat in again else solved.plays)[seat] for seat in set(self.entered) - gone
        }
        if raiser in self.entered:
            ranges[raiser] = solved.stays.get(again[0], solved.raises) if again else solved.raises
        if self.adapts:
            ranges = {seat: widened(view, seat, held) for seat, held in ranges.items()}
        if not ranges:
            ranges = dict.fromkeys(self.rivals, ANY)  # The raiser has left the table.

        worths = self._showdown(ranges)
        if self.jams and list(ranges) == [raiser] and view.seats[raiser].stack and not again:
            meets, _ = matchups()
            # Half of the hands that a loose raiser adds are taken to call as well.
            stays = solved.stays[self.me] + (ranges[raiser] - solved.raises) / 2
            called = np.minimum(1, meets @ stays / (meets @ ranges[raiser]))
            steal = payoffs.worth(self.me, payoffs.stakes, [self.me])
            worths = steal + called * (self._showdown({raiser: stays}) - steal)
        if self.waiting:
            joined = self._showdown({**ranges, max(self.waiting, key=payoffs.chips.__getitem__): _premium()})
            worths += (1 - (1 - WAKES) ** len(self.waiting)) * (joined - worths)
        return ranges, worths


def _premium() -> Array:
    return best(chances(best(chances(ANY), 0.2)), WAKES)

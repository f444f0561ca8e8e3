"""The arena's players: the three levels, and fixed baselines to hold them against."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from door.bots.poker import _blueprint, _shark, _short_stack, player
from door.bots.poker.draws import usual_draw
from door.bots.poker.ranges import Range, unseen_cards
from door.bots.poker.runouts import Runouts, affordable, rivals_of
from door.bots.poker.shapes import usual_discards
from door.bots.poker.styles import HEURISTIC, STYLES
from door.bots.poker.values import Array, judge_for, repeated
from door.bots.poker.wagers import Mix, can_raise, pot_to_win, raise_to
from door.games.poker.moves import Call, Discard, Fold, Move, RaiseTo
from door.games.poker.view import HandView

EQUITY_DEALS = 400


class Bot(NamedTuple):
    strategy: Callable[[HandView, Array, Generator], Mix]  # for any hands, so that `lbr` can study it
    draw: Callable[[HandView, Generator], Move] = lambda view, _: usual_draw(view)
    # Where the strategy is looked up, it is cheap to ask about a whole range.
    table: Callable[[HandView, Array, Generator], Mix | None] = lambda view, holes, rng: None

    def move(self, view: HandView, rng: Generator) -> Move:
        if view.phase == "draw":
            return self.draw(view, rng)
        return self.strategy(view, player.own_hole(view), rng).pick(rng.random())


def _any_of(moves: list[Move], holes: Array) -> Mix:
    return Mix(moves, np.full((len(moves), holes.shape[1]), 1 / len(moves)))


def _folder(view: HandView, holes: Array, rng: Generator) -> Mix:
    return _any_of([Fold()], holes)


def _caller(view: HandView, holes: Array, rng: Generator) -> Mix:
    return _any_of([Call()], holes)


def _raiser(view: HandView, holes: Array, rng: Generator) -> Mix:
    assert view.options
    return _any_of([RaiseTo(view.options.max_to) if can_raise(view) else Call()], holes)


def _random(view: HandView, holes: Array, rng: Generator) -> Mix:
    options = view.options
    assert options
    moves: list[Move] = [Call(), Fold()] if options.call else [Call()]
    if can_raise(view):
        moves.append(RaiseTo(int(rng.integers(options.min_to, options.max_to + 1))))
    return _any_of(moves, holes)


def _random_draw(view: HandView, rng: Generator) -> Move:
    options = view.options
    assert options and view.me is not None
    count = rng.choice([0, *range(options.min_discard, options.max_discard + 1)])
    return Discard(cards=tuple(rng.permutation(view.seats[view.me].cards)[:count].tolist()))


def chances_against_random(view: HandView, holes: Array, rng: Generator, deals: int = EQUITY_DEALS) -> Array:
    """Against any cards at all, which draw sensibly but are read for nothing."""
    judge, unseen, count = (
        judge_for(view.rules, view.board),
        unseen_cards(view),
        affordable(view, deals),
    )
    ranges = {}
    for seat in rivals_of(view):
        held = ranges[seat] = Range(judge, unseen, count, rng)
        held.reach(view.street, view.seats[seat].cards, view.board)
        for act in view.history:
            if act.seat == seat and act.deed == "draw":
                thrown = usual_discards(judge, held.holes, repeated(view.board, count))
                held.holes = np.where(thrown, held.stock.deal(len(thrown)), held.holes)
    runouts = Runouts(view, ranges, count, rng)
    return np.asarray(runouts.shares(runouts.play(holes)).mean(1))


def _by_lines(view: HandView, stays: Array, raises: Array) -> Mix:
    assert view.options
    raises = raises & can_raise(view)
    stays = stays | raises | (not view.options.call or view.options.bring_in)
    moves: list[Move] = [Fold(), Call(), RaiseTo(raise_to(view, 0.75))]
    return Mix(moves, np.array([~stays, stays & ~raises, raises], float))


def _wagers_so_far(view: HandView) -> int:
    return sum(act.street == view.street and act.deed in ("bet", "raise") for act in view.history)


def _equity(view: HandView, holes: Array, rng: Generator) -> Mix:
    """Calls by the pot odds. It bets when well ahead, and wants more for each raise."""
    assert view.options
    chances = chances_against_random(view, holes, rng)
    line = 1 - 0.42 * 0.55 ** _wagers_so_far(view)
    ahead = chances ** (1 / len(rivals_of(view))) > line
    return _by_lines(view, chances * pot_to_win(view) >= view.options.call, ahead)


def _rock(view: HandView, holes: Array, rng: Generator) -> Mix:
    against_each = chances_against_random(view, holes, rng) ** (1 / len(rivals_of(view)))
    return _by_lines(view, against_each > 0.6, against_each > 1 - 0.34 * 0.5 ** _wagers_so_far(view))


def _shark_table(view: HandView, holes: Array, rng: Generator) -> Mix | None:
    return _short_stack.strategy(view, holes, rng) or _blueprint.strategy(view, holes, rng)


BASELINES = {
    "caller": Bot(_caller),
    "raiser": Bot(_raiser),
    "random": Bot(_random, _random_draw),
    "rock": Bot(_rock),
    "equity": Bot(_equity),
}
BOTS: dict[str, Bot] = {
    **{str(level): Bot(partial(player.strategy, s), partial(player.draw, s)) for level, s in STYLES.items()},
    "shark": Bot(_shark.strategy, partial(player.draw, STYLES["shark"]), _shark_table),
    "heuristic": Bot(partial(player.strategy, HEURISTIC), partial(player.draw, HEURISTIC)),
    **BASELINES,
    "folder": Bot(_folder, lambda view, rng: Fold()),
}

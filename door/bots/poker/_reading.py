"""An AI's range by Bayes' rule: its level is public, so ask that level how each hand would have played."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from door.bots.poker import _shark, _short_stack, player, shapes
from door.bots.poker._rewind import Turn, dealt_by, turns
from door.bots.poker.ranges import MOST_HANDS, Range, unseen_cards
from door.bots.poker.runouts import WORK, affordable, hand_work, read_ranges
from door.bots.poker.styles import STYLES, Level
from door.bots.poker.values import Array, judge_for, repeated
from door.bots.poker.wagers import Mix
from door.errors import Refusal
from door.games.poker.moves import Move, RaiseTo
from door.games.poker.view import HandView

LONGEST = 60  # acts in a hand. Beyond this, asking about each would take too long.
MOST_TURNS = 12  # asked about, unless one rival has had more
FEWEST_PROBES, MOST_PROBES = 8, 48  # hands asked about, which stand for their neighbours in the range
ALL_WORK = 8 * WORK  # about how many sets of cards the asking may rank in all
SLIP = 0.0005  # the chance of a move that the strategy seems never to make
ODD_DRAW = 0.1  # An AI draws an unusual number of cards this much less often than a person does,
FALSE_PATS = 0.001  # and hardly ever stands pat on a hand that should draw.


class Rival(NamedTuple):
    level: Level
    in_tournament: bool  # where every level jams or folds a short stack

    def solved(self, view: HandView, holes: Array, rng: Generator) -> Mix | None:
        if self.level == "shark":
            return _shark.solved(view, holes, rng)
        return _short_stack.strategy(view, holes, rng) if self.in_tournament else None

    def strategy(self, view: HandView, holes: Array, rng: Generator) -> Mix:
        if self.level == "shark":
            return _shark.strategy(view, holes, rng)
        return player.strategy(STYLES[self.level], view, holes, rng)


def read(view: HandView, rng: Generator, in_tournament: bool) -> dict[int, Range]:
    """Each rival's range. A person has no known strategy, and is read as the shark reads anyone."""
    shark = STYLES["shark"]
    ranges = read_ranges(view, rng, shark.belief, shark.learns, shark.suspicion)
    # Where the advice is to jam or fold, it takes people to do the same.
    jams = view.phase == "bet" and _short_stack.strategy(view, player.own_hole(view), rng)
    known = [seat for seat in ranges if jams or view.seats[seat].player.is_ai]
    if not known or len(view.history) > LONGEST or view.rules.pair_to_open:
        return ranges
    try:
        past = [turn for turn in turns(view) if turn[0].seat in known]
    except Refusal:
        return ranges
    # Asking is dear, so in a crowd it is kept for those who have bet last.
    known.sort(key=lambda seat: max((n for n, turn in enumerate(past) if _bet_by(seat, turn)), default=-1))
    while len(past) > MOST_TURNS and len(known) > 1:
        del known[0]
        past = [turn for turn in past if turn[0].seat in known]
    each = affordable(view, STYLES[view.rules.ai_level].deals) * hand_work(view) * max(1, len(past))
    probes = min(MOST_PROBES, max(FEWEST_PROBES, ALL_WORK // each))
    for seat in known:
        level = view.rules.ai_level if view.seats[seat].player.is_ai else "shark"
        theirs = [turn for turn in past if turn[0].seat == seat]
        ranges[seat] = _range(view, seat, Rival(level, in_tournament), theirs, probes, rng)
    return ranges


def _bet_by(seat: int, turn: Turn) -> bool:
    act, _, move = turn
    return act.seat == seat and isinstance(move, RaiseTo)


def _range(view: HandView, seat: int, rival: Rival, past: list[Turn], probes: int, rng: Generator) -> Range:
    rules = view.rules
    held = Range(judge_for(rules, view.board), unseen_cards(view), MOST_HANDS, rng)
    held.reach(0, *dealt_by(view, seat, 0))
    if rules.pair_to_stay:
        held.has_pair(rules.pair_to_stay)
    asked = iter(past)
    for act in view.history:
        if act.seat == seat and act.deed in ("draw", "check", "call", "bring_in", "bet", "raise"):
            held.reach(act.street, *dealt_by(view, seat, act.street))
            if act.deed == "draw":
                _drew(held, act.amount)
            else:
                _, theirs, move = next(asked)
                held.weigh(_likelihoods(held, rival, theirs, move, probes, rng) + SLIP)
    held.reach(view.street, *dealt_by(view, seat, view.street))
    return held


def _drew(held: Range, count: int) -> None:
    worths = shapes.card_worths(held.judge, held.holes, repeated(held.board, len(held.weights)))
    held.weigh(np.where(shapes.usual_count(held.judge, worths) == count, 1, ODD_DRAW))
    held.drew(count, FALSE_PATS)


def _likelihoods(held: Range, rival: Rival, view: HandView, move: Move, probes: int, rng: Generator) -> Array:
    """How often each hand of the range would make this move."""
    if mix := rival.solved(view, held.holes, rng):  # a look-up, so every hand can be asked about
        return odds_of(mix, move)
    # Closer together at the top, where the big pots are decided.
    marks = 1 - ((np.arange(probes)[::-1] + 0.5) / probes) ** 1.5
    hands = held.sample(MOST_HANDS, rng)[(marks * MOST_HANDS).astype(int)]
    odds = np.empty(probes)
    for half in (slice(0, None, 2), slice(1, None, 2)):  # A strategy's own sampling sways a whole answer.
        odds[half] = odds_of(rival.strategy(view, held.holes[:, hands[half]], rng), move)
    return np.asarray(np.interp(held.places(), marks, odds))


def odds_of(mix: Mix, move: Move) -> Array:
    """By hand. A raise that the mix doesn't list counts as the nearest that it does."""
    sizes = [each for each in mix.moves if isinstance(each, RaiseTo)]
    if isinstance(move, RaiseTo) and sizes:
        chips = move.chips
        move = min(sizes, key=lambda size: abs(np.log(size.chips / chips)))
    return np.asarray(mix.odds[[each == move for each in mix.moves]].sum(0))

"""What a node asks of a poker bot. Cheap to import, and all that goes in or out can be pickled."""

from random import Random
from typing import Literal, NamedTuple

from door.bots.discards import choose_discards
from door.bots.equity import equity
from door.games.poker.moves import Call, Discard, Fold, Move
from door.games.poker.view import HandView

Level = Literal["easy", "normal", "shark"]


class Advice(NamedTuple):
    move: Move
    chance: float  # of winning, from 0 to 1; a split pot counts as its share


def decide(level: Level, view: HandView, seed: int) -> Move:
    return _weigh(view, seed, 4000).move


def advise(view: HandView) -> Advice:
    return _weigh(view, 0, 4000)


def fallback(view: HandView) -> Move:
    return _weigh(view, 0, 200).move


def _weigh(view: HandView, seed: int, budget: int) -> Advice:
    options = view.options
    assert options and view.me is not None
    chance = equity(view, Random(seed), budget)
    if options.phase == "draw":
        return Advice(Discard(cards=choose_discards(view.rules, view.seats[view.me].cards, view.board)), chance)
    stays = options.bring_in or chance * (view.pot + options.call) >= options.call
    return Advice(Call() if stays else Fold(), chance)

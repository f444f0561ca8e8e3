"""One decision, from a seat's view and a style."""

import numpy as np
from numpy.random import Generator

from door.bots.poker.draws import best_draw, usual_draw
from door.bots.poker.runouts import Runouts, read_ranges
from door.bots.poker.styles import Style
from door.bots.poker.values import Array, repeated
from door.bots.poker.wagers import Mix, Wagers
from door.games.poker.moves import Move
from door.games.poker.view import HandView


def generator(seed: int) -> Generator:
    return np.random.default_rng(seed % 2**128)


def own_hole(view: HandView) -> Array:
    assert view.me is not None
    return repeated(view.seats[view.me].cards, 1)


def runouts_for(style: Style, view: HandView, rng: Generator) -> Runouts:
    ranges = read_ranges(view, rng, style.belief, style.learns, style.suspicion)
    return Runouts(view, ranges, style.deals, rng)


def strategy(style: Style, view: HandView, holes: Array, rng: Generator) -> Mix:
    """How the seat would bet with each of these hands."""
    return Wagers(runouts_for(style, view, rng), holes, style).mix()


def draw(style: Style, view: HandView, rng: Generator) -> Move:
    return best_draw(runouts_for(style, view, rng))[0] if style.belief else usual_draw(view)


def move(style: Style, view: HandView, rng: Generator) -> Move:
    if view.phase == "draw":
        return draw(style, view, rng)
    return strategy(style, view, own_hole(view), rng).pick(rng.random())


def likeliest(style: Style, view: HandView, rng: Generator) -> tuple[Move, float]:
    """The move that the style makes most often here, and the winning chance."""
    runouts = runouts_for(style, view, rng)
    if view.phase == "draw":
        return best_draw(runouts)
    wagers = Wagers(runouts, own_hole(view), style)
    mix = wagers.mix()
    return mix.moves[mix.odds[:, 0].argmax()], float(wagers.chances[0])

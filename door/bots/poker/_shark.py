"""The shark's betting: solved or trained play where there is some, and otherwise the common method."""

from numpy.random import Generator

from door.bots.poker import _blueprint, _openings, _short_stack, player
from door.bots.poker.styles import STYLES
from door.bots.poker.values import Array
from door.bots.poker.wagers import Mix
from door.games.poker.moves import Move
from door.games.poker.view import HandView


def solved(view: HandView, holes: Array, rng: Generator) -> Mix | None:
    """Its strategy, if it has solved or trained play here."""
    for expert in (_short_stack, _blueprint, _openings):
        mix: Mix | None = expert.strategy(view, holes, rng)
        if mix:
            return mix
    return None


def strategy(view: HandView, holes: Array, rng: Generator) -> Mix:
    return solved(view, holes, rng) or player.strategy(STYLES["shark"], view, holes, rng)


def move(view: HandView, rng: Generator) -> Move:
    if view.phase == "draw":
        return player.draw(STYLES["shark"], view, rng)
    return strategy(view, player.own_hole(view), rng).pick(rng.random())

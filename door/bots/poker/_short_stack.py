"""Jam or fold, with a short stack."""

from numpy.random import Generator

from door.bots.poker.values import Array
from door.bots.poker.wagers import Mix
from door.games.poker.view import HandView


def strategy(view: HandView, holes: Array, rng: Generator) -> Mix | None:
    return None

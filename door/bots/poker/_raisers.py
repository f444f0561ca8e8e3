"""Who has raised before the flop, and with how many hands."""

from typing import NamedTuple

import numpy as np

from door.bots.poker._starting_hands import DEALT
from door.bots.poker.tendencies import Tendencies
from door.bots.poker.values import Array
from door.games.poker.habits import NO_HABITS, choices
from door.games.poker.view import HandView


class Raise(NamedTuple):
    seat: int
    place: int  # in the history


def first_raise(view: HandView) -> Raise | None:
    return next((Raise(act.seat, at) for at, act in enumerate(view.history) if act.deed == "raise"), None)


def stakes_before(view: HandView, place: int) -> list[int]:
    stakes = [seat.stake for seat in view.seats]
    for act in view.history[place:]:
        stakes[act.seat] = max(0, stakes[act.seat] - act.amount)
    return stakes


def widened(view: HandView, seat: int, sound: Array) -> Array:
    """A sound range for the seat's last raise, with the other hands that their habits show they add."""
    for act, choice in reversed(list(choices(view.rules, len(view.seats), view.history))):
        if act.seat == seat and act.deed == "raise" and choice:
            seen, usual = (
                Tendencies(habits).rates(0, choice.spot, choice.price)[choice.answer]
                for habits in (view.seats[seat].habits, NO_HABITS)
            )
            share = min(0.99, max(float(sound @ DEALT), usual))
            return np.asarray(sound + (1 - sound) * max(0, seen - share) / (1 - share))
    return sound

"""Who has raised before the flop, and with how many hands."""

from typing import NamedTuple

import numpy as np

from door.bots.poker._starting_hands import DEALT
from door.bots.poker.values import Array
from door.games.poker.habits import FOLD, choices
from door.games.poker.view import HandView

TRUST = 12  # moves that weigh as much as the sound rate
USUAL = 0.3  # A tally mixes early seats with late ones, so a sound player may show this rate of raises.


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
            tallies = view.seats[seat].habits.first
            tally = tallies.get(choice.spot, (0, 0, 0, 0))
            moves = sum(tally)
            if choice.spot == "open":
                # Habits don't count a fold to the blinds alone, so folds to raises stand in for those.
                moves += sum(each[FOLD] for each in tallies.values())
            share = min(0.99, max(float(sound @ DEALT), USUAL))
            seen = (tally[choice.answer] + TRUST * share) / (moves + TRUST)
            return np.asarray(sound + (1 - sound) * max(0, seen - share) / (1 - share))
    return sound

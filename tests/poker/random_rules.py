"""Dealer settings at random, and hands played under them."""

from contextlib import suppress

from msgspec import structs

from door.errors import Refusal
from door.games.poker.actions import ChangeGame, Configure
from door.games.poker.rules import faults
from tests.poker.builders import ANN, VARIANTS
from tests.poker.random_play import CheckedFelt

SETTINGS = [
    *({"limit": limit} for limit in ("spread", "pot", "none")),
    *({"limit": "fixed", "min_bet": small, "max_bet": 2 * small} for small in (2, 30)),
    *({"small_blind": small, "big_blind": big} for small, big in ((0, 0), (0, 3), (1, 2), (4, 4))),
    *(
        {key: value}
        for key, values in {
            "min_bet": (1, 5, 50),
            "max_bet": (2, 8, 500),
            "ante": (0, 2, 50),
            "raises": (0, 1, "unlimited"),
            "cycles": range(7),
            "min_players": (2, 4, 8),
            "max_players": (2, 5, 8),
            "min_ai": (0, 2),
            "max_ai": (0, 7),
            "jokers": (0, 1, 2),
            "wild": ("", "2", "A Js Jh", "2 3 4 5 6 7 8 9 T J Q K A"),
            "aces": ("high", "low"),
            "min_discard": (1, 3, 5),
            "max_discard": (1, 3, 5),
            "ties": ("split", "suit"),
        }.items()
        for value in values
    ),
]


def with_random_settings(rules, rng):
    for changes in rng.sample(SETTINGS, rng.randrange(16)):
        changed = structs.replace(rules, **changes)
        if not any(faults(changed)):
            rules = changed
    return rules


def felt_for(kind, rules, rng):
    """A table with enough callers to deal."""
    room = rules.max_players - rules.min_ai
    return kind(rules, rng, rng.randint(min(room, rules.min_players), room))


class MeddledFelt(CheckedFelt):
    """A sysop changes the settings and the game at any moment."""

    def meddle(self):
        if self.rng.random() < 0.2:
            action = ChangeGame(ANN, True, self.rng.choice(list(VARIANTS.values())))
        else:
            action = Configure(ANN, True, self.rng.choice(SETTINGS))
        hand = self.hand and self.hand.copy()
        with suppress(Refusal):
            self.step(action)
        assert self.hand == hand, "a setting reached the hand in play"
        assert not any(faults(self.table.rules))
        for chair in self.table.chairs:
            chair.sitting_out = False

    def _do_something(self):
        if self.rng.random() < 0.2:
            self.meddle()
        else:
            super()._do_something()

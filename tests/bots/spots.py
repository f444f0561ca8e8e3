"""Hold'em hands played up to a decision, and how often a strategy makes each move there."""

from itertools import combinations

import numpy as np
from msgspec.structs import replace

from door.bots.poker._starting_hands import kind_of
from door.games.contract import Player
from door.games.poker import hand as engine
from door.games.poker.state import RULES_VERSION, Setup
from door.games.poker.view import hand_view
from tests.poker.builders import VARIANTS

HOLDEM = replace(VARIANTS["holdem"], small_blind=50, big_blind=100, min_bet=100)
HOLES = np.array(list(combinations(range(52), 2))).T
KINDS = {}
for pair in combinations(range(52), 2):
    KINDS.setdefault(kind_of(pair), []).append(pair)


def dealt(stacks, *moves, rules=HOLDEM, seed=0):
    players = tuple(Player(seat, f"p{seat}") for seat in range(len(stacks)))
    hand, _ = engine.begin(Setup(1, rules, players, str(seed).encode(), RULES_VERSION), stacks)
    for move in moves:
        engine.play(hand, hand.queue[0], move)
    return hand


def seen(hand, hole=None, habits=None):
    view = hand_view(hand, hand.actor.player.id, habits=habits)
    seats = [replace(s, cards=hole) if hole and i == view.me else s for i, s in enumerate(view.seats)]
    return replace(view, seats=tuple(seats))


def share(mix, kind):
    """Of all the hands asked about, those that make that kind of move."""
    return sum(odds.mean() for move, odds in zip(mix.moves, mix.odds, strict=True) if isinstance(move, kind))

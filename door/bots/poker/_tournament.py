"""What a node asks of a bot in a tournament. Like `jobs`, it is cheap to import."""

from typing import cast

from door.bots.poker import jobs
from door.bots.poker.styles import STYLES, Level
from door.games.poker.moves import Move
from door.games.poker.view import HandView


def decide(level: str, hand: HandView, seed: int, prizes: tuple[int, ...], others: tuple[int, ...]) -> Move:
    """`prizes` are those still to be won, best first, and `others` the stacks that aren't in this hand."""
    from door.bots.poker._survival import Spot

    level = cast(Level, level)
    if hand.phase != "bet":
        return jobs.decide(level, hand, seed)
    spot = Spot(STYLES[level], hand, seed, prizes, others)
    move = spot.jam_or_fold()
    return spot.amended(jobs.decide(level, hand, seed)) if move is None else move

"""What a node asks of a poker bot. Cheap to import, and all that goes in or out can be pickled."""

from typing import NamedTuple

from door.bots.poker.styles import STYLES, Level
from door.bots.poker.thumb import quick_move
from door.games.poker.moves import Move
from door.games.poker.view import HandView
from door.messages._verdicts import Verdict

__all__ = ["Advice", "Level", "advise", "decide", "fallback"]


class Advice(NamedTuple):
    move: Move
    chance: float  # of winning, from 0 to 1; a split pot counts as its share


def decide(level: Level, view: HandView, seed: int) -> Move:
    from door.bots.poker import _shark, player

    rng = player.generator(seed)
    return _shark.move(view, rng) if level == "shark" else player.move(STYLES[level], view, rng)


def advise(view: HandView) -> Advice:
    """The shark's likeliest move where it has solved play, and otherwise a sound one that is no bluff.

    Asking twice gets the same answer.
    """
    from door.bots.poker._coach import Coach

    coach = Coach(view)
    return Advice(coach.move, coach.chance)


def _advise_for_prizes(view: HandView, prizes: tuple[int, ...], others: tuple[int, ...]) -> Advice:
    """In a tournament, where the shark's short-stacked play goes by ICM."""
    from door.bots.poker._coach import Coach
    from door.bots.poker._survival import Spot

    coach = Coach(view, in_tournament=True)
    solved = Spot(STYLES["shark"], view, 0, prizes, others).jam_or_fold() if view.phase == "bet" else None
    return Advice(coach.move if solved is None else solved, coach.chance)


def _judge(view: HandView, played: Move, in_tournament: bool) -> Verdict:
    from door.bots.poker._coach import Coach

    return Coach(view, in_tournament).judge(played)


def fallback(view: HandView) -> Move:
    return quick_move(view)

"""What goes into the review of a poker hand, and what comes out."""

from typing import Literal, NamedTuple

from door.games.poker.moves import Call, Move, RaiseTo
from door.games.poker.record import Cause
from door.games.poker.state import Act
from door.games.poker.view import HandView


class Decision(NamedTuple):
    number: int  # among the player's, from 1
    moves: int  # in the hand's log, this one included
    view: HandView
    move: Move  # a Fold, a Call, a RaiseTo, or a Discard by cards
    cause: Cause


class Verdict(NamedTuple):
    advised: Move
    chance: float
    grade: Literal["advised", "mixed", "close", "mistake"]
    cost: int = 0  # of a mistake, in chips


class Review(NamedTuple):
    judged: list[tuple[Decision, Verdict]]
    in_tournament: bool

    @property
    def left_out(self) -> int:
        return self.judged[-1][0].number - len(self.judged) if self.judged else 0

    @property
    def costliest(self) -> tuple[Decision, Verdict] | None:
        mistakes = [(decision, verdict) for decision, verdict in self.judged if verdict.cost]
        return max(mistakes, key=lambda mistake: mistake[1].cost, default=None)


def move_of(act: Act, bet: int) -> Move:
    """In a betting round, where the seat had `bet` in before it."""
    return RaiseTo(bet + act.amount) if act.deed in ("bet", "raise") else Call()

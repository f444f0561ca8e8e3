"""One player's decisions in a finished hand, each with no more than they could see as they made it."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from door.games.poker.hand import begin, play
from door.games.poker.moves import Call, Discard, Fold, Move, RaiseTo, Twice
from door.games.poker.record import Cause, decode_entry, decode_setup
from door.games.poker.state import Act
from door.games.poker.view import HandView, hand_view

AT_EACH_END = 12  # A raising war has no end, so only the first and last decisions are kept.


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


def decisions(setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes], player: int) -> list[Decision]:
    """The record must be known to be sound. A fold out of turn answers nothing, and isn't one."""
    decoded = decode_setup(setup)
    hand, _ = begin(decoded, [stacks[each.id] for each in decoded.players], paced=True)
    me, number = hand.index_of(player), 0
    first: list[Decision] = []
    last: deque[Decision] = deque(maxlen=AT_EACH_END)
    for entry in map(decode_entry, moves):
        move = entry.move
        on_turn = entry.seat == me and hand.queue[:1] == (me,) and not isinstance(move, Twice)
        view = hand_view(hand, player) if on_turn else None
        play(hand, entry.seat, move, paced=True)
        if view is None:
            continue
        before = view.seats[entry.seat]
        if isinstance(move, Discard):
            move = Discard(cards=tuple(c for c in before.cards if c not in hand.seats[entry.seat].hole))
        elif not isinstance(move, Fold):
            move = move_of(hand.history[len(view.history)], before.bet)
        number += 1
        (first if number <= AT_EACH_END else last).append(
            Decision(number, hand.moves, view, move, entry.cause)
        )
    return [*first, *last]

"""One player's decisions in a finished hand, each with no more than they could see as they made it."""

from collections import deque
from collections.abc import Mapping, Sequence

from door.games.poker.hand import begin, play
from door.games.poker.moves import Discard, Fold, Twice
from door.games.poker.record import decode_entry, decode_setup
from door.games.poker.view import hand_view
from door.messages._verdicts import Decision, move_of

AT_EACH_END = 12  # A raising war has no end, so only the first and last decisions are kept.


def decisions(setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes], player: int) -> list[Decision]:
    """The record must be known to be sound. A fold out of turn answers nothing, and isn't one."""
    decoded = decode_setup(setup)
    hand, _ = begin(decoded, [stacks[each.id] for each in decoded.players], paced=True)
    me, number = hand.index_of(player), 0
    first: list[Decision] = []
    last: deque[Decision] = deque(maxlen=AT_EACH_END)
    entries = [decode_entry(move) for move in moves]
    to_come = sum(entry.seat == me and not isinstance(entry.move, Twice) for entry in entries)
    for entry in entries:
        move = entry.move
        on_turn = entry.seat == me and hand.queue[:1] == (me,) and not isinstance(move, Twice)
        number += on_turn
        to_come -= on_turn
        # A view costs as much as the hand is long, so none is made that won't be kept.
        view = hand_view(hand, player) if on_turn and min(number, to_come) <= AT_EACH_END else None
        play(hand, entry.seat, move, paced=True)
        if view is None:
            continue
        before = view.seats[entry.seat]
        if isinstance(move, Discard):
            move = Discard(cards=tuple(c for c in before.cards if c not in hand.seats[entry.seat].hole))
        elif not isinstance(move, Fold):
            move = move_of(hand.history[len(view.history)], before.bet)
        (first if number <= AT_EACH_END else last).append(
            Decision(number, hand.moves, view, move, entry.cause)
        )
    return [*first, *last]

"""A settled hand, moment by moment, as one player saw it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec import structs

from door.games.contract import Event
from door.games.poker import events as ev
from door.games.poker._best_hands import best_hands
from door.games.poker._comforts_view import Comforts
from door.games.poker.hand import begin, deal_on, play
from door.games.poker.pots import result_events
from door.games.poker.record import decode_entry, decode_setup
from door.games.poker.view import ChairView, HandView, TableView, hand_view

MOST_MOVES = 90  # that get a moment each. A raising war has no end, so the rest share one.


class Moment(NamedTuple):
    events: list[Event]  # that reached the player
    hand: HandView  # after them
    paid: bool = False
    moves: int = 0  # of the log, so far

    def table(self, table_id: int, number: int, chips: str, practice: bool) -> TableView:
        """With only those who were dealt in. `chips` is what its money is called."""
        hand = self.hand
        return TableView(
            id=table_id,
            number=number,
            practice=practice,
            rules=hand.rules,
            dealer=None,
            chairs=tuple(
                ChairView(
                    player=seat.player,
                    place=place,
                    chips=seat.stack + seat.won,
                    sitting_out=False,
                    gone=False,
                    hands=0,
                    net=0,
                )
                for place, seat in enumerate(hand.seats)
            ),
            hand=None if self.paid else hand,
            last_hand=hand if self.paid else None,
            deadline=None,
            held_at=None,
            opened_at=0,
            hands=0,
            chips_played=0,
            biggest_pot=0,
            comforts=Comforts(chips=chips),
        )


def moments(setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes], player: int) -> Iterator[Moment]:
    """The deal, each move, each street and the result. The record must be known to be sound."""
    decoded = decode_setup(setup)
    hand, events = begin(decoded, [stacks[each.id] for each in decoded.players], paced=True)

    def seen(events: Sequence[Event], *, paid: bool = False) -> Moment:
        told = [e for e in events if e.reaches(player) and not isinstance(e, ev.YourTurn | ev.TurnBegan)]
        view = structs.replace(hand_view(hand, player, paid=paid), options=None)
        return Moment(told, view, paid, hand.moves)

    yield (last := seen(events))
    entries = [decode_entry(move) for move in moves]
    for entry in entries[:MOST_MOVES]:
        before, last = last.hand, seen(play(hand, entry.seat, entry.move, paced=True))
        yield from _move_then_deal(before, last)
    if rest := entries[MOST_MOVES:]:
        yield seen([event for entry in rest for event in play(hand, entry.seat, entry.move, paced=True)])
    while hand.phase == "runout":
        yield seen(deal_on(hand))
    yield seen([*result_events(hand), *best_hands(hand)], paid=True)


def _move_then_deal(before: HandView, moment: Moment) -> Iterator[Moment]:
    """The engine deals on as part of the move that closes a round, but a watcher sees two things."""
    move = list(takewhile(lambda event: isinstance(event, ev.Acted | ev.Returned), moment.events))
    after, deal = moment.hand, moment.events[len(move) :]
    if before.phase != "bet" or not (move and deal):
        yield moment
        return
    folders = {event.player for event in move if isinstance(event, ev.Acted) and event.deed == "fold"}
    seats = tuple(
        new
        if old.player in folders
        else structs.replace(old, stack=new.stack, stake=new.stake, bet=old.bet + new.stake - old.stake)
        for old, new in zip(before.seats, after.seats, strict=True)
    )
    closed = structs.replace(
        before, seats=seats, pot=after.pot, pots=after.pots, history=after.history, actor=None
    )
    yield moment._replace(events=move, hand=closed)
    yield moment._replace(events=deal)

"""Seats that a caller lost while they weren't looking, to be told at their next login."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec import DecodeError, json

from door.games.contract import Closed, Event, Left
from door.messages.house import SeatLost, SeatsRead
from door.services.runtime import Feed
from door.store.records import TableRow
from door.store.store import Store

MOST_TOLD = 8


def _stream(player: int) -> str:
    return f"seats:{player}"


def takes_seat(event: Event, player: int) -> bool:
    """Against the player's will."""
    if isinstance(event, Left):
        return event.player.id == player and event.why not in ("quit", "moved", "busted")
    return isinstance(event, Closed) and event.why in ("killed", "void", "withdrawn")


def loss_posts(
    row: TableRow, unseated: Iterable[int], events: Sequence[Event]
) -> Iterator[tuple[str, bytes]]:
    for player in unseated:
        for event in events:
            if isinstance(event, Left | Closed) and takes_seat(event, player):
                yield _stream(player), json.encode([SeatLost(row.number, row.practice, event)])


class LostSeats:
    def __init__(self, store: Store, feed: Feed) -> None:
        self._store = store
        self._feed = feed

    async def unread(self, player: int) -> list[SeatLost]:
        lost: list[SeatLost] = []
        for post in await self._store.streams.tail(_stream(player), MOST_TOLD):
            with suppress(DecodeError):
                (event,) = self._feed.decode(post.events)
                lost = [*lost, event] if isinstance(event, SeatLost) else []
        return lost

    async def mark_read(self, player: int) -> None:
        await self._feed.post(_stream(player), SeatsRead())

"""Carries committed events to this node's listeners: in order, once each, whichever node wrote them."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec import DecodeError, json

from door._budget import uncharged
from door.clock import Clock
from door.games.contract import Event
from door.services.runtime._event_tags import event_decoder
from door.services.runtime._tasks import Tasks
from door.store.errors import Unavailable
from door.store.store import Store

log = logging.getLogger(__name__)

SYSOPS = "sysops"
HOUSE = "house"  # followed by every node and every caller
ARRIVALS = "doorway"  # who comes and goes

Listener = Callable[[Sequence[Event]], None]


def inbox(player: int) -> str:
    return f"inbox:{player}"


@dataclass(slots=True)
class _Stream:
    seq: int
    listeners: dict[Listener, None] = field(default_factory=dict)  # an ordered set


class Feed:
    def __init__(self, store: Store, clock: Clock, tasks: Tasks, events: Iterable[type[Event]]) -> None:
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self._streams: dict[str, _Stream] = {}
        self.decode = event_decoder(events)
        # Told of events read back from the store, before any listener is.
        self.observers: list[Callable[[str, int, Sequence[Event]], None]] = []

    def follow(self, stream: str, listener: Listener, after: int) -> None:
        """`after` counts only for the first listener: later ones join where the node has got to."""
        if stream not in self._streams:
            self._streams[stream] = _Stream(after)
            self._store.streams.follow(stream, self._streams.keys())
        self._streams[stream].listeners[listener] = None

    async def follow_from_now(self, streams: Sequence[str], listener: Listener) -> None:
        heads = await self._store.streams.heads(streams)
        for stream in streams:
            self.follow(stream, listener, heads[stream])

    def unfollow(self, stream: str, listener: Listener) -> None:
        if followed := self._streams.get(stream):
            followed.listeners.pop(listener, None)
            if not followed.listeners:
                del self._streams[stream]

    async def post(self, stream: str, event: Event) -> None:
        seq = await self._store.streams.append(stream, self._clock.now(), json.encode([event]))
        await self.committed(stream, seq, [event])

    async def committed(self, stream: str, seq: int, events: Sequence[Event]) -> None:
        """This node has just stored these."""
        followed = self._streams.get(stream)
        if followed and seq == followed.seq + 1:
            _deliver(followed, seq, events)
        elif followed and seq > followed.seq:
            # The write stands, so it mustn't be reported as failed. The poll will deliver it.
            with suppress(Unavailable):
                await self.catch_up(stream)

    def heard(self, stream: str) -> int:
        """How far this node's listeners have got, or 0 if it has none."""
        return followed.seq if (followed := self._streams.get(stream)) else 0

    def hint(self, stream: str, seq: int) -> None:
        """Another node may have written."""
        if (followed := self._streams.get(stream)) and seq > followed.seq:
            self._tasks.spawn(self.catch_up(stream))

    def nudge(self, stream: str) -> None:
        """This node has written, as part of a bigger commit."""
        if stream in self._streams:
            self._tasks.spawn(self.catch_up(stream))

    async def poll(self) -> None:
        """Finds whatever the hints missed."""
        for stream, seq in (await self._store.streams.heads(list(self._streams))).items():
            self.hint(stream, seq)

    async def flush(self) -> None:
        """Deliver all that has been stored so far."""
        for stream, seq in (await self._store.streams.heads(list(self._streams))).items():
            if (followed := self._streams.get(stream)) and seq > followed.seq:
                await self.catch_up(stream)

    async def catch_up(self, stream: str) -> None:
        followed = self._streams.get(stream)
        if followed is None:
            return
        for post in await self._store.streams.read(stream, followed.seq):
            if post.seq <= followed.seq:
                continue
            try:
                events = self.decode(post.events)
            except DecodeError:
                log.error("skipped unreadable events %s/%d", stream, post.seq)
                events = []
            for observer in self.observers:
                observer(stream, post.seq, events)
            _deliver(followed, post.seq, events)


def _deliver(followed: _Stream, seq: int, events: Sequence[Event]) -> None:
    followed.seq = seq
    uncharged(_tell, list(followed.listeners), events)  # A player doesn't choose how many are listening.


def _tell(listeners: list[Listener], events: Sequence[Event]) -> None:
    for listener in listeners:
        try:
            listener(events)
        except Exception:
            log.exception("a listener failed")

"""Tells other nodes which streams have grown, and hears the same of them.

A NOTIFY inside a transaction holds one lock for the whole server until that is on disk. So notices
follow their commits, on a connection of their own.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress

from msgspec import DecodeError, json

from door.store._postgres_demand import EVERY_TABLE, RENEW_S, Demand, is_table
from door.store.errors import SqlError, Unavailable
from door.store.postgres_connection import Connection

CHANNEL = "pokerdoor"
HEADS_PER_NOTICE = 150  # A payload holds 8,000 bytes.
LISTENER_CHECK_S = 1
GAP_S = 0.02  # Each notice wakes every node, so a busy node sends its heads together.
_WANTED = 0  # in place of a head: the sender follows this stream

_decode_notice = json.Decoder(tuple[str, dict[str, int]]).decode


class Notices:
    def __init__(self, origin: str, connect: Callable[[], Awaitable[Connection]]) -> None:
        self._origin = origin
        self._connect = connect
        self._db: Connection | None = None
        self._connecting = asyncio.Lock()
        self._heads: dict[str, int] = {}
        self._heard = asyncio.Event()
        self._unsent: dict[str, int] = {}
        self._unasked: set[str] = set()
        self._demand = Demand()
        self._followed: Collection[str] | None = None
        self._renew_at = 0.0
        self._sending: asyncio.Task[None] | None = None

    async def listen(self) -> Connection:
        async with self._connecting:
            if self._db is None or not self._db.is_open:
                db = await self._connect()
                try:
                    await db.listen(CHANNEL, self._hear)
                except BaseException:
                    db.drop()
                    raise
                self._db = db
                self._queue(self._demand.add([EVERY_TABLE]))  # until it has heard what the others follow
            return self._db

    def _hear(self, payload: str) -> None:
        with suppress(DecodeError):
            origin, heads = _decode_notice(payload)
            if origin != self._origin:
                self._queue(self._demand.add(stream for stream, head in heads.items() if head == _WANTED))
                if grown := {stream: head for stream, head in heads.items() if head != _WANTED}:
                    self._heads.update(grown)
                    self._heard.set()

    def follow(self, stream: str, followed: Collection[str]) -> None:
        self._followed = followed
        self._ask([stream])

    def _ask(self, streams: Collection[str]) -> None:
        self._unasked.update(stream for stream in streams if stream == EVERY_TABLE or is_table(stream))
        self._queue({})

    async def take(self) -> dict[str, int]:
        await self.listen()
        if time.monotonic() >= self._renew_at:
            self._renew_at = time.monotonic() + RENEW_S
            self._demand.tidy()
            self._ask([EVERY_TABLE] if self._followed is None else self._followed)
        with suppress(TimeoutError):
            async with asyncio.timeout(LISTENER_CHECK_S):
                await self._heard.wait()
        self._heard.clear()
        heads, self._heads = self._heads, {}
        return heads

    def send(self, heads: Mapping[str, int]) -> None:
        self._queue(self._demand.sift(heads))

    def _queue(self, heads: Mapping[str, int]) -> None:
        self._unsent.update(heads)
        if (self._unsent or self._unasked) and (self._sending is None or self._sending.done()):
            self._sending = asyncio.create_task(self._send_all(), name="store notices")

    async def _send_all(self) -> None:
        while self._unsent or self._unasked:
            notices = list(self._unsent.items()), [(stream, _WANTED) for stream in self._unasked]
            self._unsent, self._unasked = {}, set()
            with suppress(Unavailable, SqlError):  # They are only hints.
                db = await self.listen()
                for heads in notices:
                    for start in range(0, len(heads), HEADS_PER_NOTICE):
                        payload = json.encode((self._origin, dict(heads[start : start + HEADS_PER_NOTICE])))
                        await db.execute("SELECT pg_notify(?, ?)", (CHANNEL, payload.decode()))
            await asyncio.sleep(GAP_S)

    async def close(self) -> None:
        """A shell command's last commit must still be told."""
        if self._sending:
            await asyncio.wait([self._sending], timeout=LISTENER_CHECK_S)
            self._sending.cancel()
            await asyncio.wait([self._sending])

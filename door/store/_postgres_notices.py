"""Tells other nodes which streams have grown, and hears the same of them.

A NOTIFY inside a transaction holds one lock for the whole server until that is on disk. So notices
follow their commits, on a connection of their own.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from msgspec import DecodeError, json

from door.store.errors import SqlError, Unavailable
from door.store.postgres_connection import Connection

CHANNEL = "pokerdoor"
HEADS_PER_NOTICE = 150  # A payload holds 8,000 bytes.
LISTENER_CHECK_S = 1
GAP_S = 0.02  # Each notice wakes every node, so a busy node sends its heads together.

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
            return self._db

    def _hear(self, payload: str) -> None:
        with suppress(DecodeError):
            origin, heads = _decode_notice(payload)
            if origin != self._origin:
                self._heads.update(heads)
                self._heard.set()

    async def take(self) -> dict[str, int]:
        await self.listen()
        with suppress(TimeoutError):
            async with asyncio.timeout(LISTENER_CHECK_S):
                await self._heard.wait()
        self._heard.clear()
        heads, self._heads = self._heads, {}
        return heads

    def send(self, heads: Mapping[str, int]) -> None:
        self._unsent.update(heads)
        if self._unsent and (self._sending is None or self._sending.done()):
            self._sending = asyncio.create_task(self._send_all(), name="store notices")

    async def _send_all(self) -> None:
        while self._unsent:
            heads, self._unsent = list(self._unsent.items()), {}
            with suppress(Unavailable, SqlError):  # They are only hints.
                db = await self.listen()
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

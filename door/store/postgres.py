"""The PostgreSQL driver: a connection for the writer, a few for reads, and one that listens.

Locks are taken in one order, so nothing deadlocks: the row that guards all shared data, if the transaction
touches any, and then tables' rows by id. Moves at different tables therefore commit side by side.
"""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from msgspec import DecodeError, json

from door.store._rows import back_up_to_sqlite
from door.store.driver import Params, Row
from door.store.errors import Interrupted, SqlError, Unavailable, Undecided
from door.store.postgres_connection import Connection

CHANNEL = "pokerdoor"
READERS = 4
READ_TRIES = READERS + 1  # After a restart, every idle connection is dead.
HEADS_PER_NOTICE = 150  # A payload holds 8,000 bytes.
LISTENER_CHECK_S = 1

_decode_notice = json.Decoder(tuple[str, dict[str, int]]).decode


class PostgresDriver:
    def __init__(self, url: str, lock_wait_s: float) -> None:
        self._url = url
        self._wait_s = lock_wait_s
        self._origin = secrets.token_hex(8)
        self._serial = 0
        self._closed = False
        self._writer: Connection | None = None
        self._listener: Connection | None = None
        self._idle: list[Connection] = []
        self._readers = asyncio.Semaphore(READERS)
        self._heads: dict[str, int] = {}
        self._heard = asyncio.Event()

    async def _connect(self, *, slow: bool = False) -> Connection:
        if self._closed:
            raise Unavailable("The database is closed.")
        return await Connection.open_patiently(self._url, self._wait_s, slow=slow)

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        async with self._readers:
            for _ in range(READ_TRIES - 1):
                with suppress(Interrupted):
                    return await self._read(sql, params)
            return await self._read(sql, params)

    async def _read(self, sql: str, params: Params) -> list[Row]:
        db = self._idle.pop() if self._idle else await self._connect()
        try:
            return await db.fetch(sql, params)
        finally:
            if db.is_open and not self._closed:
                self._idle.append(db)
            else:
                db.drop()

    @asynccontextmanager
    async def transaction(self, *, tables_only: bool = False) -> AsyncIterator[Connection]:
        if self._writer is None or not self._writer.is_open:
            self._writer = await self._connect()
        db = self._writer
        self._serial += 1
        db.announced.clear()
        shared = "" if tables_only else "SELECT FROM schema_version FOR UPDATE"
        try:
            await db.execute(f"BEGIN; {self._mark(self._serial)}; {shared}")
            yield db
        except BaseException:
            try:
                await db.execute("ROLLBACK")
            except (Unavailable, SqlError):
                db.drop()
            raise
        try:
            await db.execute(f"{self._notices(db.announced)}COMMIT")
        except Unavailable:
            db.drop()
            if not await self._committed():
                raise

    def _mark(self, serial: int) -> str:
        return (
            f"INSERT INTO writers VALUES ('{self._origin}', {serial})"
            " ON CONFLICT (origin) DO UPDATE SET serial = GREATEST(writers.serial, excluded.serial)"
        )

    async def _committed(self) -> bool:
        """Whether the last transaction did. The upsert waits for it, if the server is still deciding."""
        deadline = time.monotonic() + self._wait_s
        while True:
            try:
                self._writer = await self._connect()
                [(serial,)] = await self._writer.fetch(f"{self._mark(0)} RETURNING serial")
            except Unavailable as error:
                if time.monotonic() >= deadline or not isinstance(error, Interrupted):
                    raise Undecided(str(error)) from error
            else:
                return bool(serial == self._serial)

    def _notices(self, announced: Mapping[str, int]) -> str:
        heads = list(announced.items())
        payloads = (
            json.encode((self._origin, dict(heads[start : start + HEADS_PER_NOTICE])))
            .decode()
            .replace("'", "''")
            for start in range(0, len(heads), HEADS_PER_NOTICE)
        )
        return "".join(f"NOTIFY {CHANNEL}, '{payload}'; " for payload in payloads)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        db = await self._connect(slow=True)
        try:
            await db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield db
        finally:
            db.drop()

    async def listen(self) -> None:
        if self._listener is None or not self._listener.is_open:
            self._listener = await self._connect()
            await self._listener.listen(CHANNEL, self._hear)

    def _hear(self, payload: str) -> None:
        with suppress(DecodeError):
            origin, heads = _decode_notice(payload)
            if origin != self._origin:
                self._heads.update(heads)
                self._heard.set()

    async def announcements(self) -> dict[str, int]:
        await self.listen()
        with suppress(TimeoutError):
            async with asyncio.timeout(LISTENER_CHECK_S):
                await self._heard.wait()
        self._heard.clear()
        heads, self._heads = self._heads, {}
        return heads

    async def now(self) -> float:
        [(now,)] = await self.fetch("SELECT date_part('epoch', clock_timestamp())")
        return float(now)

    async def damage(self) -> list[str]:
        """The server enforces its own constraints, and has no quick check of its pages."""
        return []

    async def back_up(self, target: Path) -> None:
        await back_up_to_sqlite(self, target)

    async def close(self) -> None:
        self._closed = True
        if self._writer and self._writer.is_open:
            with suppress(Unavailable, SqlError):
                await self._writer.execute("DELETE FROM writers WHERE origin = ?", (self._origin,))
        for db in filter(None, (self._writer, self._listener, *self._idle)):
            db.drop()

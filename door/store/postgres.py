"""The PostgreSQL driver: a connection for the writer, a few for reads, and one for notices."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from door.store import _watchdog
from door.store._postgres_notices import Notices
from door.store._postgres_transaction import PostgresTransaction, take_lane
from door.store._rows import back_up_to_sqlite
from door.store.driver import Params, Row
from door.store.errors import Interrupted, SqlError, Unavailable, Undecided
from door.store.postgres_connection import PAUSED_NODE_MS, Connection, shown

Result = TypeVar("Result")

READERS = 4
READ_TRIES = READERS + 1  # After a restart, every idle connection is dead.
_LOCK_WAIT_S = PAUSED_NODE_MS / 1000 + 1

# The server's own timer doesn't run while it has had only part of a request, or can't send its answer.
_CUT_OFF_STALLED_NODES = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN pg_locks USING (pid)"
    " WHERE datname = current_database() AND relation = 'writers'::regclass AND mode = 'RowExclusiveLock'"
    " AND wait_event_type = 'Client' AND state_change < now() - ? * interval '1 millisecond'"
)


class PostgresDriver:
    remote = True

    def __init__(self, url: str, lock_wait_s: float) -> None:
        self._url = url
        self._wait_s = lock_wait_s
        self._origin = secrets.token_hex(8)
        self._serial = 0
        self._lane = 0
        self._closed = False
        self._connections: list[Connection] = []
        self._writer: Connection | None = None
        self._notices = Notices(self._origin, self._connect)
        self._idle: list[Connection] = []
        self._readers = asyncio.Semaphore(READERS)
        self._reads: set[asyncio.Timeout] = set()
        self._redial: asyncio.Task[None] | None = None
        self._watchdog = _watchdog.Watchdog(lambda: self._reads or self._redial, self._give_up)

    async def _connect(self, *, slow: bool = False) -> Connection:
        if self._closed:
            raise Unavailable("The database is closed.")
        db = await Connection.open_patiently(self._url, self._wait_s, slow=slow)
        self._connections = [db, *(each for each in self._connections if each.is_open)]
        if redial := self._redial:  # The link is back, whoever found that first.
            self._redial = None
            self._watchdog.answered()
            if redial is not asyncio.current_task():
                redial.cancel()
        return db

    async def _in_time(self, read: Callable[[], Awaitable[Result]]) -> Result:
        self._watchdog.watch()
        try:
            # Its own limit is for when one connection is silent, and the others aren't.
            async with asyncio.timeout(_watchdog.PATIENCE_S + 2) as limit:
                self._reads.add(limit)
                try:
                    if self._redial:
                        await asyncio.wait([self._redial])
                    result = await read()
                finally:
                    self._reads.remove(limit)
        except TimeoutError:
            raise Unavailable(f"The database {shown(self._url)} isn't answering.") from None
        self._watchdog.answered()
        return result

    def _give_up(self) -> None:
        for limit in self._reads:
            if not limit.expired():
                limit.reschedule(0)
        if self._redial is None and not self._closed:
            # After a partition TCP may take minutes to try them again, or to find that they are dead.
            self._hang_up()
            self._redial = asyncio.create_task(self._dial_again(), name="store redial")

    def _hang_up(self) -> None:
        self._idle.clear()
        for db in self._connections:
            db.drop()

    async def _dial_again(self) -> None:
        try:
            self._idle.append(await self._connect())
        except (Unavailable, SqlError):
            self._redial = None

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        return await self._in_time(partial(self._fetch, sql, params))

    async def _fetch(self, sql: str, params: Params) -> list[Row]:
        async with self._readers:
            for _ in range(READ_TRIES - 1):
                with suppress(Interrupted):
                    return await self._read(sql, params)
            return await self._read(sql, params)

    async def _read(self, sql: str, params: Params) -> list[Row]:
        db = self._idle.pop() if self._idle else await self._connect()
        try:
            return await db.fetch(sql, params)
        except asyncio.CancelledError:
            db.drop()  # or the next read would wait for this one's answer
            raise
        finally:
            if db.is_open and not self._closed:
                self._idle.append(db)
            else:
                db.drop()

    async def _writing_connection(self) -> Connection:
        if self._writer is None or not self._writer.is_open:
            self._writer = await self._connect()
            wait_ms = max(1, round(min(self._wait_s, _LOCK_WAIT_S) * 1000))
            await self._writer.execute(f"SET lock_timeout = {wait_ms}")
            self._lane = await take_lane(self._writer)
        return self._writer

    @asynccontextmanager
    async def transaction(self, *, tables_only: bool = False) -> AsyncIterator[PostgresTransaction]:
        db = await self._writing_connection()
        self._serial += 1
        tx = PostgresTransaction(db, self._mark(self._serial), lane=self._lane, is_job=not tables_only)
        try:
            yield tx
            await self._commit(tx, db)
        except BaseException as error:
            try:
                await db.execute("ROLLBACK")
                if _is_locked(error):
                    await db.execute(_CUT_OFF_STALLED_NODES, (PAUSED_NODE_MS,))
            except (Unavailable, SqlError):
                db.drop()
            if _is_locked(error):
                raise Interrupted(str(error)) from error
            raise
        self._notices.send(tx.announced)

    async def _commit(self, tx: PostgresTransaction, db: Connection) -> None:
        try:
            await tx.commit()
        except Unavailable as error:
            if _is_locked(error):
                raise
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
                db = await self._writing_connection()
                [(serial,)] = await db.fetch(f"{self._mark(0)} RETURNING serial")
            except Unavailable as error:
                if time.monotonic() >= deadline or not (isinstance(error, Interrupted) or _is_locked(error)):
                    raise Undecided(str(error)) from error
            else:
                return bool(serial == self._serial)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        db = await self._in_time(partial(self._connect, slow=True))
        try:
            await db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield db
        finally:
            db.drop()

    async def listen(self) -> None:
        await self._notices.listen()

    def follow(self, stream: str, followed: Collection[str]) -> None:
        self._notices.follow(stream, followed)

    async def announcements(self) -> dict[str, int]:
        return await self._notices.take()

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
        if redial := self._redial:
            redial.cancel()
            await asyncio.wait([redial])
            self._redial = None
        await self._notices.close()
        if self._writer and self._writer.is_open:
            with suppress(Unavailable, SqlError, TimeoutError):
                async with asyncio.timeout(_watchdog.PATIENCE_S):
                    await self._writer.execute("DELETE FROM writers WHERE origin = ?", (self._origin,))
        self._hang_up()


def _is_locked(error: BaseException) -> bool:
    """Whether the server gave up waiting for a lock, and so certainly didn't commit."""
    return getattr(error.__cause__, "sqlstate", None) == "55P03"

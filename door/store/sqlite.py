"""The SQLite driver: a private connection for the writer, and shared ones for single reads.

Short statements run on the event loop. Long ones, and every wait for the disk, go to a thread.
"""

import asyncio
import logging
import re
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import lru_cache
from pathlib import Path

import aiosqlite
import msgspec

from door.errors import SetupError
from door.store._lock_holder import lock_holder
from door.store._sqlite_log import LogGauge
from door.store._sqlite_quick import read_quickly
from door.store.driver import Params, Row
from door.store.errors import SqlError, Unavailable
from door.store.sqlite_backup import draft_of

log = logging.getLogger(__name__)

# SQLite's own wait backs off to 100 ms naps, in which a busier node takes the lock again and again.
WRITER_BUSY_TIMEOUT_S = 0.0
LOCK_RETRY_S = 0.001
LOCK_REPORT_S = 2
CHECKPOINT_TRIES = 10
POLL_S = 0.025
MOST_ROWS_AT_ONCE = 64
MOST_QUICK_ROWS = 400  # to write on the event loop
_BEGIN = "BEGIN IMMEDIATE"
_INSERT = re.compile(r"(INSERT INTO [^?]* VALUES )(\([?, ]+\))([^?]*)")

OUTAGES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_PROTOCOL: "is locked by another program",
    sqlite3.SQLITE_FULL: "can't grow: the disk is full",
    sqlite3.SQLITE_IOERR: "can't be read or written: disk I/O error",
    sqlite3.SQLITE_CANTOPEN: "can't be opened",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_PERM: "is read-only",
    sqlite3.SQLITE_CORRUPT: "is damaged: restore it from a backup",
    sqlite3.SQLITE_NOTADB: "is damaged, or is not a pokerdoor database",
}


class Locked(Unavailable):
    """The one outage that is worth waiting out."""


def translate(error: sqlite3.Error, path: Path) -> Exception:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code not in OUTAGES:
        return SqlError(str(error))
    kind = Locked if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL) else Unavailable
    return kind(f"The database {path} {OUTAGES[code]}.")


Queued = tuple[str, Sequence[Params]]


def _run(db: sqlite3.Connection, queued: list[Queued], sql: str, params: Params) -> list[Row]:
    for earlier, rows in queued:
        _run_many(db, earlier, rows)
    return db.execute(sql, params).fetchall()


def _run_many(db: sqlite3.Connection, sql: str, rows: Sequence[Params]) -> None:
    """Inserts go many to a statement, as after each one this thread must queue for the GIL."""
    if len(rows) == 1 or _widened(sql, 2) is None:
        db.executemany(sql, rows)
        return
    while rows:
        # Only powers of two, so that the prepared statements stay few.
        count = min(MOST_ROWS_AT_ONCE, 1 << (len(rows).bit_length() - 1))
        db.execute(_widened(sql, count) or sql, [value for row in rows[:count] for value in row])
        rows = rows[count:]


@lru_cache(maxsize=256)
def _widened(sql: str, count: int) -> str | None:
    insert = _INSERT.fullmatch(sql)
    return insert and f"{insert[1]}{', '.join([insert[2]] * count)}{insert[3]}"


class Connection:
    """A fetch is at most one hop to the connection's thread, and leaves no cursor open.

    A hop costs more than most statements do, so bulk writes wait and travel with the next statement.
    """

    for_update = ""  # A writer locks the whole file.

    def __init__(self, db: aiosqlite.Connection, path: Path) -> None:
        self._db = db
        self._writing = False  # which one task does at a time, so the loop may use the connection too
        self._path = path
        self._closed = False
        self._queued: list[Queued] = []
        self.announced: dict[str, int] = {}

    @classmethod
    async def open(cls, path: Path, busy_timeout_s: float) -> "Connection":
        uri = f"{path.absolute().as_uri()}?mode=rw"
        try:
            db = await aiosqlite.connect(
                uri,
                uri=True,
                isolation_level=None,
                timeout=busy_timeout_s,
                cached_statements=256,
                check_same_thread=False,
            )
        except sqlite3.Error as error:
            raise translate(error, path) from error
        connection = cls(db, path)
        try:
            await connection.execute("PRAGMA wal_autocheckpoint = 0")  # See SqliteDriver._checkpoint.
        except BaseException:
            await connection.close()
            raise
        return connection

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        if self._closed:
            raise Unavailable("The database is closed.")
        queued, self._queued = self._queued, []
        try:
            if self._writing and sum([len(rows) for _, rows in queued]) <= MOST_QUICK_ROWS:
                if sql == _BEGIN:
                    return _run(self._db._conn, [], sql, params)
                while queued:
                    _run_many(self._db._conn, *queued.pop(0))
                if (found := read_quickly(self._db._conn, sql, params)) is not None:
                    return found
            # aiosqlite has no public way to run several statements in one hop.
            rows: list[Row] = await self._db._execute(_run, self._db._conn, queued, sql, params)  # type: ignore[no-untyped-call]
            return rows
        except sqlite3.Error as error:
            raise translate(error, self._path) from error

    def fetch_quickly(self, sql: str, params: Params) -> list[Row] | None:
        """For a connection that is used in no other way."""
        try:
            return None if self._closed else read_quickly(self._db._conn, sql, params)
        except sqlite3.Error as error:
            raise translate(error, self._path) from error

    async def fetch_patiently(self, sql: str, wait_s: float) -> list[Row]:
        began, reported = time.monotonic(), False
        while True:
            try:
                return await self.fetch(sql)
            except Locked as error:
                waited_s = time.monotonic() - began
                if waited_s >= wait_s:
                    raise Locked(self._locked()) from error
                if waited_s >= LOCK_REPORT_S and not reported:
                    reported = True
                    log.warning("%s All writes wait for it.", self._locked())
            await asyncio.sleep(LOCK_RETRY_S)

    def _locked(self) -> str:
        return f"The database {self._path} is locked by {lock_holder(self._path)}."

    async def execute(self, sql: str, params: Params = ()) -> None:
        await self.fetch(sql, params)

    async def executemany(self, sql: str, rows: Sequence[Params]) -> None:
        if rows:
            self._queued.append((sql, rows))

    def announce(self, heads: Mapping[str, int]) -> None:
        self.announced.update(heads)

    @asynccontextmanager
    async def writing(self, wait_s: float) -> AsyncIterator[None]:
        self._writing = True
        try:
            await self.fetch_patiently(_BEGIN, wait_s)
            yield
            await self.execute("COMMIT")
        finally:
            self._writing = False
            self.announced.clear()
            self._queued.clear()
            # After a full disk or an I/O error SQLite may have rolled back already.
            if self._db.in_transaction:
                await self.execute("ROLLBACK")

    async def close(self) -> None:
        self._closed = True
        await self._db.close()


async def _copy_log(path: Path, wait_s: float) -> None:
    db = await Connection.open(path, wait_s)
    try:
        await db.execute("PRAGMA synchronous = FULL")
        for _ in range(CHECKPOINT_TRIES):
            [(busy, frames, copied)] = await db.fetch("PRAGMA wal_checkpoint(PASSIVE)")
            if not busy and copied == frames:
                return
            await asyncio.sleep(LOCK_RETRY_S)  # for reads that began before the last commit
    finally:
        await db.close()


async def _back_up(path: Path, wait_s: float, target: Path) -> None:
    db = await Connection.open(path, wait_s)
    try:
        with draft_of(target, path) as draft:
            await db.execute("VACUUM INTO ?", (str(draft),))
    except (Unavailable, SqlError) as error:
        raise SetupError(f"Can't back up to {target}: {error.__cause__}.") from error
    finally:
        await db.close()


class SqliteDriver:
    def __init__(
        self,
        path: Path,
        writer: Connection,
        reader: Connection,
        *,
        lock_wait_s: float,
        last_heard: int,
        quick_reader: Connection | None = None,
    ) -> None:
        self._path = path
        self._writer = writer
        self._reader = reader
        self._quick_reader = quick_reader
        self._lock_wait_s = lock_wait_s
        self._last_heard = last_heard
        self._origin = secrets.token_hex(8)
        self._gauge = LogGauge(path)

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        await asyncio.sleep(0)  # A run of quick reads must let others in.
        rows = self._quick_reader.fetch_quickly(sql, params) if self._quick_reader else None
        return await self._reader.fetch(sql, params) if rows is None else rows

    @asynccontextmanager
    async def transaction(self, *, tables_only: bool = False) -> AsyncIterator[Connection]:
        if self._gauge.is_due():
            await self._checkpoint()
        async with self._writer.writing(self._lock_wait_s):
            yield self._writer
            if self._writer.announced:
                await self._writer.executemany(
                    "INSERT INTO announcements (origin, heads) VALUES (?, ?)",
                    [(self._origin, msgspec.json.encode(self._writer.announced).decode())],
                )

    async def _checkpoint(self) -> None:
        """Copy the log into the database while nobody can write.

        Up to SQLite 3.51.2, a checkpoint that overlaps another connection's commit can lose pages (the
        "WAL-reset" bug). FULL, RESTART and TRUNCATE are no cure: they go ahead without the write lock if
        it is busy. So the writer holds that lock, and a second connection does the copying. The checkpoint
        at closing is safe, as it runs only under an exclusive lock on the whole file.
        """
        async with self._writer.writing(self._lock_wait_s):
            try:
                await _copy_log(self._path, self._lock_wait_s)
            except Unavailable as error:  # The log still holds everything, and may have room for more.
                log.warning("Can't checkpoint: %s", error)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        # On the shared reader, a transaction would show every other task the past.
        db = await Connection.open(self._path, self._lock_wait_s)
        try:
            await db.execute("BEGIN")
            yield db
        finally:
            await db.close()

    async def announcements(self) -> dict[str, int]:
        await asyncio.sleep(POLL_S)
        # SQLite has one writer at a time, so ids commit in order.
        rows = await self.fetch(
            "SELECT id, CASE WHEN origin <> ? THEN heads END FROM announcements WHERE id > ? ORDER BY id",
            (self._origin, self._last_heard),
        )
        heads: dict[str, int] = {}
        for announcement_id, announced in rows:
            self._last_heard = announcement_id
            if announced is not None:
                heads.update(msgspec.json.decode(announced, type=dict[str, int]))
        return heads

    async def now(self) -> None:
        return None

    async def damage(self) -> list[str]:
        async with self.snapshot() as db:
            faults = await db.fetch("PRAGMA integrity_check(20)")
            orphans = await db.fetch(
                'SELECT "table", parent, COUNT(*) FROM pragma_foreign_key_check GROUP BY 1, 2'
            )
        return [f"Integrity check: {' '.join(fault.split())}" for (fault,) in faults if fault != "ok"] + [
            f"Foreign key check: {count} in {table} missing from {parent}."
            for table, parent, count in orphans
        ]

    async def back_up(self, target: Path) -> None:
        await _back_up(self._path, self._lock_wait_s, target)

    async def close(self) -> None:
        async with AsyncExitStack() as closing:
            for db in filter(None, (self._writer, self._reader, self._quick_reader)):
                closing.push_async_callback(db.close)

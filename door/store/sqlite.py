"""The SQLite driver: a private connection for the writer, a shared one for single reads."""

import asyncio
import logging
import re
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import Path

import aiosqlite
import msgspec

from door.errors import SetupError
from door.store._sqlite_log import LogGauge
from door.store.driver import Params, Row
from door.store.errors import SqlError, Unavailable
from door.store.sqlite_backup import draft_of

log = logging.getLogger(__name__)

# SQLite's own wait backs off to 100 ms naps, in which a busier node takes the lock again and again.
WRITER_BUSY_TIMEOUT_S = 0.003
LOCK_RETRY_S = 0.001
CHECKPOINT_TRIES = 10
POLL_S = 0.025
MOST_ROWS_AT_ONCE = 64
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
    """Each fetch is one hop to the connection's thread, and leaves no cursor open.

    A hop costs more than most statements do, so bulk writes wait and travel with the next statement.
    """

    for_update = ""  # A writer locks the whole file.

    def __init__(self, db: aiosqlite.Connection, path: Path) -> None:
        self._db = db
        self._path = path
        self._closed = False
        self._queued: list[Queued] = []
        self.announced: dict[str, int] = {}

    @classmethod
    async def open(cls, path: Path, busy_timeout_s: float) -> "Connection":
        uri = f"{path.absolute().as_uri()}?mode=rw"
        try:
            db = await aiosqlite.connect(
                uri, uri=True, isolation_level=None, timeout=busy_timeout_s, cached_statements=256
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
            # aiosqlite has no public way to run several statements in one hop.
            rows: list[Row] = await self._db._execute(_run, self._db._conn, queued, sql, params)  # type: ignore[no-untyped-call]
            return rows
        except sqlite3.Error as error:
            raise translate(error, self._path) from error

    async def fetch_patiently(self, sql: str, wait_s: float) -> list[Row]:
        deadline = time.monotonic() + wait_s
        while True:
            try:
                return await self.fetch(sql)
            except Locked:
                if time.monotonic() >= deadline:
                    raise
            await asyncio.sleep(LOCK_RETRY_S)

    async def execute(self, sql: str, params: Params = ()) -> None:
        await self.fetch(sql, params)

    async def executemany(self, sql: str, rows: Sequence[Params]) -> None:
        if rows:
            self._queued.append((sql, rows))

    def announce(self, heads: Mapping[str, int]) -> None:
        self.announced.update(heads)

    @asynccontextmanager
    async def writing(self, wait_s: float) -> AsyncIterator[None]:
        try:
            await self.fetch_patiently("BEGIN IMMEDIATE", wait_s)
            yield
            await self.execute("COMMIT")
        finally:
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
        self, path: Path, writer: Connection, reader: Connection, *, lock_wait_s: float, last_heard: int
    ) -> None:
        self._path = path
        self._writer = writer
        self._reader = reader
        self._lock_wait_s = lock_wait_s
        self._last_heard = last_heard
        self._origin = secrets.token_hex(8)
        self._gauge = LogGauge(path)

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        return await self._reader.fetch(sql, params)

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
        try:
            await self._reader.close()
        finally:
            await self._writer.close()

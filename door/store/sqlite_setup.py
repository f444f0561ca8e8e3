"""Creates, recognises and migrates a SQLite file, while other processes may be doing the same."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path

from door.errors import SetupError
from door.store import _sqlite_log
from door.store._backup_files import back_up_before_upgrade
from door.store.errors import SqlError, Unavailable
from door.store.migrating import scripts_for
from door.store.sqlite import WRITER_BUSY_TIMEOUT_S, Connection, SqliteDriver, _back_up

APPLICATION_ID = int.from_bytes(b"PKDR")
SMALLEST_DATABASE_BYTES = 512
WRITER_SETTINGS = (
    *("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"),
    "cache_size = -16000",  # Each open table keeps a few pages hot: hold them all.
)


async def open_sqlite(
    path: Path, *, create: bool, lock_wait_s: float, backups: Path | None = None, behind: int = 0
) -> SqliteDriver:
    """`behind` leaves out that many of the latest migrations, for a copy of an older database."""
    if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
        raise SetupError(f"pokerdoor needs SQLite 3.35 or later; this Python has {sqlite3.sqlite_version}.")
    try:
        _prepare_file(path, create=create)
    except OSError as error:
        raise SetupError(f"Can't use the state folder {path.parent}: {error.strerror}.") from error
    try:
        async with AsyncExitStack() as on_failure:
            writer = await Connection.open(path, WRITER_BUSY_TIMEOUT_S)
            on_failure.push_async_callback(writer.close)
            await _migrate(writer, path, backups, behind, create=create, wait_s=lock_wait_s)
            reader = await Connection.open(path, lock_wait_s)
            on_failure.push_async_callback(reader.close)
            await reader.execute("PRAGMA query_only = ON")
            quick = await Connection.open(path, 0)
            on_failure.push_async_callback(quick.close)
            [(last_heard,)] = await reader.fetch("SELECT COALESCE(MAX(id), 0) FROM announcements")
            on_failure.pop_all()
    except Unavailable as error:
        raise SetupError(str(error)) from error
    except SqlError as error:
        raise SetupError(f"The database {path} is damaged ({error}): restore it from a backup.") from error
    return SqliteDriver(
        path, writer, reader, lock_wait_s=lock_wait_s, last_heard=last_heard, quick_reader=quick
    )


def _prepare_file(path: Path, *, create: bool) -> None:
    if not path.exists():
        if not create:
            raise _missing(path)
        if path.parent.is_file():
            raise SetupError(f"The state folder {path.parent} is a file: choose a folder.")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The file holds seeds and password hashes. SQLite gives its side files the same mode.
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
    # SQLite would take a one-byte file for an empty database, and overwrite it.
    if not path.is_file() or 0 < path.stat().st_size < SMALLEST_DATABASE_BYTES:
        raise SetupError(f"The database {path} is damaged, or is not a pokerdoor database.")
    for needed in (path.parent, path):
        if not os.access(needed, os.R_OK | os.W_OK):
            raise SetupError(f"Can't write to {needed}: permission denied.")


def _missing(path: Path) -> SetupError:
    return SetupError(f"There is no database at {path}: `pokerdoor serve` creates one.")


async def _migrate(
    db: Connection, path: Path, backups: Path | None, behind: int, *, create: bool, wait_s: float
) -> None:
    scripts = scripts_for("sqlite")[: -behind or None]
    # Look before changing anything: even the journal mode is written into the file.
    version = await _schema_version(db, path, len(scripts), wait_s)
    if version == 0 and not create:
        raise _missing(path)
    for setting in (*WRITER_SETTINGS, f"journal_size_limit = {_sqlite_log.LIMIT_BYTES}"):
        await db.fetch_patiently(f"PRAGMA {setting}", wait_s)
    if version == len(scripts):
        return
    async with db.writing(wait_s):
        version = await _schema_version(db, path, len(scripts), wait_s)  # another node may have won
        if backups and 0 < version < len(scripts):  # Under the write lock, so it misses nothing.
            await back_up_before_upgrade(backups, version, partial(_back_up, path, wait_s))
        for script in scripts[version:]:
            for statement in _statements(script):
                await db.execute(statement)
        await db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        await db.execute(f"PRAGMA user_version = {len(scripts)}")


async def _schema_version(db: Connection, path: Path, latest: int, wait_s: float) -> int:
    [(application_id, version, objects)] = await db.fetch_patiently(
        "SELECT application_id, user_version, (SELECT COUNT(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version",
        wait_s,
    )
    if application_id != APPLICATION_ID and (application_id or version or objects):
        raise SetupError(f"{path} is not a pokerdoor database: choose another state folder.")
    if version > latest:
        raise SetupError(
            f"The database {path} is from a newer pokerdoor (schema {version}; this one reads up to"
            f" {latest}): upgrade pokerdoor."
        )
    return int(version)


def _statements(script: str) -> Iterator[str]:
    """Split a script, because executescript() would commit and let go of the lock."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    if statement.strip():
        yield statement

"""Puts a backup in the live database's place, by one rename. Until then the live one stays where it is."""

import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

from door.errors import SetupError
from door.store._backup_files import BACKUPS, new_file, scratch_in
from door.store._locks import IN_USE, RESTORING, UPKEEP, lock
from door.store._state_folder import DATABASE, has_content, mark
from door.store.sqlite_backup import SIDE_FILES, draft_of
from door.store.store import Store, open_store

WAIT_S = 20.0  # less than a door waits for a restore
BUSY = "Another restore or a scheduled backup is under way. Try again when it is over."
IN_USE_STILL = "Something still has the database open, so nothing was restored. Stop it, and try again."


async def restore(backup: Path, state: Path, check: Callable[[Store], Awaitable[None]]) -> Path | None:
    """Returns where the replaced database is kept, if there was one. `check` raises to refuse the backup."""
    live = state / DATABASE
    try:
        _refuse_wrong_file(backup, live)
        with closing(await lock(state / UPKEEP, WAIT_S, BUSY)), scratch_in(state) as scratch:
            draft = scratch / DATABASE
            await _prepare(backup, draft, check)
            with (
                closing(await lock(state / RESTORING, WAIT_S, BUSY)),
                closing(await lock(state / IN_USE, WAIT_S, IN_USE_STILL)),
            ):
                kept = _keep(live)
                for suffix in SIDE_FILES:  # SQLite would play the old log into the new database.
                    Path(f"{live}{suffix}").unlink(missing_ok=True)
                _sync_folder(state)
                draft.replace(live)
                mark(state)
                _sync_folder(state)
                return kept
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        where = f" ({error.filename})" if error.filename not in (None, str(backup)) else ""
        raise SetupError(f"Can't restore {backup}: {cause}{where}.") from None


def live_bulletin(state: Path, name: str) -> str | None:
    """From the database that is to be replaced, which is only read, as it may be damaged."""
    live = state / DATABASE
    if not has_content(live):
        return None
    try:
        with closing(sqlite3.connect(f"{live.resolve().as_uri()}?mode=ro", uri=True)) as db:
            row = db.execute("SELECT value FROM bulletins WHERE name = ?", (name,)).fetchone()
    except sqlite3.Error:
        return None
    return str(row[0]) if row else None


def _refuse_wrong_file(backup: Path, live: Path) -> None:
    if live.exists() and backup.samefile(live):
        raise SetupError(f"Can't restore {backup}: that is the live database.")
    with backup.open("rb") as file:
        if file.read(72)[68:] != b"PKDR":
            raise SetupError(f"Can't restore {backup}: it is not a pokerdoor backup.")


async def _prepare(backup: Path, draft: Path, check: Callable[[Store], Awaitable[None]]) -> None:
    """Opening migrates, so it is done to a copy."""
    _copy(backup, draft)
    try:
        store = await open_store(draft, create=False)
    except SetupError as error:
        cause = str(error).replace(f"The database {draft}", "it").removesuffix(".")
        raise SetupError(
            f"Can't restore {backup}: {cause.removesuffix(': restore it from a backup')}."
        ) from None
    try:
        await check(store)
    finally:
        await store.close()
    _fold_log(draft)
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def _keep(live: Path) -> Path | None:
    if has_content(live):
        _fold_log(live, may_be_damaged=True)
    elif not has_content(Path(f"{live}-wal")):
        return None
    kept = new_file(live.parent / BACKUPS, "replaced", time.time())
    _copy(live, kept)
    _sync_folder(kept.parent)
    return kept if kept.exists() else Path(f"{kept}-wal")


def _fold_log(path: Path, *, may_be_damaged: bool = False) -> None:
    """Leaves one file. SQLite does it only with no other connection open, which is when it is safe."""
    try:
        with closing(sqlite3.connect(path, timeout=0)) as db:
            db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        code = error.sqlite_errorcode & 0xFF
        if code == sqlite3.SQLITE_BUSY:  # by a program that knows nothing of our locks
            raise SetupError(IN_USE_STILL) from None
        if not (may_be_damaged and code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)):
            raise SetupError(f"Can't write to {path}: {error}. Nothing was restored.") from None


def _copy(source: Path, target: Path) -> None:
    """With its log, if it has one, which holds the latest commits."""
    for suffix in ("-wal", ""):
        if (part := Path(f"{source.resolve()}{suffix}")).exists():
            with draft_of(Path(f"{target}{suffix}"), None) as draft:
                shutil.copyfile(part, draft)


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

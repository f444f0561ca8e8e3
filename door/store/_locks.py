"""Locks between the processes that share a state folder.

Each is an empty SQLite file, as SQLite has shared and exclusive locks on every system, and they die with
their process.
"""

import asyncio
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from door.errors import SetupError

IN_USE = "in-use.lock"  # shared by all who have the database open
RESTORING = "restoring.lock"  # bids them leave, and keeps others out
UPKEEP = "upkeep.lock"  # one scheduled backup or restore at a time
RETRY_S = 0.05


def try_lock(path: Path, *, shared: bool = False) -> sqlite3.Connection | None:
    """Close what this returns to let go. None if others hold the lock."""
    db = None
    try:
        with suppress(FileExistsError):  # Opening a file that this process has locked would unlock it.
            path.touch(mode=0o600, exist_ok=False)
        db = sqlite3.connect(path, timeout=0, isolation_level=None)
        db.execute("PRAGMA journal_mode = MEMORY")
        db.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        db.execute("SELECT COUNT(*) FROM sqlite_master").fetchall()
    except OSError as error:
        raise SetupError(f"Can't write to {path.parent}: {(error.strerror or '').lower()}.") from None
    except sqlite3.Error as error:
        if db:
            db.close()
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            return None
        raise SetupError(f"Can't lock {path}: {error}.") from None
    return db


async def lock(path: Path, wait_s: float, refusal: str, *, shared: bool = False) -> sqlite3.Connection:
    deadline = time.monotonic() + wait_s
    while (held := try_lock(path, shared=shared)) is None:
        if time.monotonic() >= deadline:
            raise SetupError(refusal)
        await asyncio.sleep(RETRY_S)
    return held


def is_restoring(state: Path) -> bool:
    if not (state / RESTORING).exists():
        return False
    if passed := try_lock(state / RESTORING, shared=True):
        passed.close()
    return passed is None

"""Reads that are so short that a trip to another thread would cost more than they do.

On a busy node that thread must also queue for the GIL after every row.
"""

import sqlite3
from itertools import count

from door.store.driver import Params, Row

STEPS_AT_ONCE = 1000  # of SQLite's virtual machine
MOST_STEPS = 5000  # about half a millisecond


def read_quickly(db: sqlite3.Connection, sql: str, params: Params) -> list[Row] | None:
    """None for anything but a query, and for one that runs long or meets a lock. `db` mustn't wait."""
    if not sql.lstrip().startswith("SELECT"):
        return None
    steps = count(0, STEPS_AT_ONCE)
    db.set_progress_handler(lambda: next(steps) >= MOST_STEPS, STEPS_AT_ONCE)
    try:
        return db.execute(sql, params).fetchall()
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_INTERRUPT, sqlite3.SQLITE_BUSY):
            return None
        raise
    finally:
        db.set_progress_handler(None, 0)

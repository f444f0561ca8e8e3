"""Copies a whole installation between SQLite and PostgreSQL, from one snapshot and in one transaction."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

from door.errors import SetupError
from door.store._rows import (
    LEFT_BEHIND,
    PAGE,
    WAIT_S,
    Shape,
    back_up_to_sqlite,
    copy_rows,
    numbered_tables,
    shapes_in,
)
from door.store.postgres_connection import Connection, shown
from door.store.postgres_setup import open_postgres
from door.store.sqlite_setup import open_sqlite

__all__ = ["LEFT_BEHIND", "PAGE", "WAIT_S", "Shape", "back_up_to_sqlite", "copy_to_postgres", "shapes_in"]


async def copy_to_postgres(path: Path, url: str, copied: Callable[[], object]) -> None:
    """`copied` is called for each hundredth of the tables."""
    async with AsyncExitStack() as cleanup:
        sqlite = await open_sqlite(path, create=False, lock_wait_s=WAIT_S)
        cleanup.push_async_callback(sqlite.close)
        await (await open_postgres(url, create=True, lock_wait_s=WAIT_S)).close()
        target = await Connection.open(url, WAIT_S, slow=True)
        cleanup.callback(target.drop)
        source = await cleanup.enter_async_context(sqlite.snapshot())
        await target.execute("BEGIN; SELECT FROM schema_version FOR UPDATE")
        if await target.fetch("SELECT FROM accounts UNION ALL SELECT FROM counters LIMIT 1"):
            raise SetupError(f"The database {shown(url)} has been used already. Copy into a new, empty one.")
        await copy_rows(await shapes_in(source), source, target, copied)
        issued = dict(await source.fetch("SELECT name, seq FROM sqlite_sequence"))
        for name in await numbered_tables(target):
            sql = f"SELECT setval('{name}_id_seq', GREATEST(MAX(id), ?) + 1, false) FROM {name}"
            await target.fetch(sql, (issued.get(name, 0),))
        await target.execute("COMMIT; ANALYZE")

"""Copies every row from one database to another, which is also how PostgreSQL is backed up."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from door.store.driver import Driver, Reader, Row, Transaction
from door.store.sqlite_backup import draft_of
from door.store.sqlite_setup import open_sqlite

PAGE = 5000
WAIT_S = 30
# What only running nodes need.
LEFT_BEHIND = ("announcements", "nodes", "logins", "sqlite_sequence")


class Shape(NamedTuple):
    name: str
    columns: list[str]
    key: list[str]
    booleans: list[bool]


async def shapes_in(sqlite: Reader) -> list[Shape]:
    """In the order that they were made, which puts each after those that it refers to."""
    shapes = []
    for (name,) in await sqlite.fetch("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"):
        if name not in LEFT_BEHIND and not name.startswith("sqlite_"):
            rows = await sqlite.fetch("SELECT name, type, pk FROM pragma_table_info(?)", (name,))
            key = [column for column, _, place in sorted(rows, key=lambda row: row[2]) if place]
            shapes.append(Shape(name, [row[0] for row in rows], key, [row[1] == "BOOLEAN" for row in rows]))
    return shapes


async def copy_rows(
    shapes: list[Shape], source: Reader, target: Transaction, copied: Callable[[], object]
) -> None:
    await target.execute("DELETE FROM channels")  # A new schema has the main one already.
    for done, (name, columns, key, booleans) in enumerate(shapes):
        select, order = f"SELECT {', '.join(columns)} FROM {name}", f"ORDER BY {', '.join(key)} LIMIT {PAGE}"
        after = f"WHERE ({', '.join(key)}) > ({', '.join('?' * len(key))})"
        insert = f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        rows = await source.fetch(f"{select} {order}")
        while rows:
            await target.executemany(insert, [_typed(row, booleans) for row in rows])
            rows = await source.fetch(
                f"{select} {after} {order}", [rows[-1][columns.index(each)] for each in key]
            )
        for _ in range(100 * done // len(shapes), 100 * (done + 1) // len(shapes)):
            copied()


def _typed(row: Row, booleans: list[bool]) -> list[object]:
    return [bool(value) if boolean else value for value, boolean in zip(row, booleans, strict=True)]


async def numbered_tables(postgres: Reader) -> list[str]:
    rows = await postgres.fetch(
        "SELECT table_name FROM information_schema.columns"
        " WHERE table_schema = 'pokerdoor' AND is_identity = 'YES'"
    )
    return [name for (name,) in rows]


async def back_up_to_sqlite(postgres: Driver, target: Path, *, behind: int = 0) -> None:
    """`behind` is how many migrations the database has yet to have. The two sets grow in step."""
    with draft_of(target, None) as draft:
        sqlite = await open_sqlite(draft, create=True, lock_wait_s=WAIT_S, behind=behind)
        try:
            async with postgres.snapshot() as source, sqlite.transaction() as tx:
                await copy_rows(await shapes_in(tx), source, tx, lambda: None)
                # Ids that were issued and then deleted must not come round again.
                for name in await numbered_tables(source):
                    [(last,)] = await source.fetch(f"SELECT last_value FROM {name}_id_seq")
                    await tx.execute("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
                    await tx.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last))
        finally:
            await sqlite.close()
        with closing(sqlite3.connect(draft)) as db:
            db.execute("PRAGMA journal_mode = DELETE")  # which marks it as a backup, and not a live database

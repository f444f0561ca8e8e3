"""What the store needs from a database.

Repositories write SQL that SQLite and PostgreSQL both accept, with `?` for parameters. The schema,
locking and wake-ups belong to the driver, which raises only `Unavailable` and `SqlError`.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, Protocol

Row = Any  # a sequence of columns, whose types only the statement knows
Params = Sequence[object]

MAX_KEYS = 512


class Reader(Protocol):
    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        """Run one statement, which sees one consistent state."""


class Transaction(Reader, Protocol):
    for_update: str  # ends a SELECT whose rows must stay as they are read

    async def execute(self, sql: str, params: Params = ()) -> None: ...

    async def executemany(self, sql: str, rows: Sequence[Params]) -> None:
        """Run a statement for each row, in order. No rows cost nothing. It may fail only at the next call."""

    def announce(self, heads: Mapping[str, int]) -> None:
        """Tell other nodes about these streams' new heads, if the transaction commits."""


class Driver(Reader, Protocol):
    def transaction(self, *, tables_only: bool = False) -> AbstractAsyncContextManager[Transaction]:
        """Commit durably or roll back. No other writer can change what it has read.

        That holds for a table's own rows only if it is read `for_update`. One that is `tables_only` has
        just table changes or posts, and runs beside others: it takes its own locks, by `_side_by_side`.
        """

    def snapshot(self) -> AbstractAsyncContextManager[Reader]:
        """Many or slow reads of one state, which hold up nobody."""

    async def announcements(self) -> dict[str, int]:
        """Wait a little for the heads that other nodes have announced. Some may be missed."""

    async def now(self) -> float | None:
        """The database's time, if its nodes can be on several machines."""

    async def damage(self) -> list[str]:
        """What the database's own integrity and foreign key checks find."""

    async def back_up(self, target: Path) -> None:
        """Copy one state of the database to a file that only its owner can read."""

    async def close(self) -> None: ...


def is_remote(db: Reader) -> bool:
    """Whether it is PostgreSQL, where each statement is a round trip and nodes write side by side."""
    return getattr(db, "remote", False)


async def fetch_in(db: Reader, sql: str, keys: Iterable[object], params: Params = ()) -> list[Row]:
    """Fetch for any number of keys. `sql` has `IN ({keys})` after its other parameters."""
    distinct = list(dict.fromkeys(keys))
    rows: list[Row] = []
    for start in range(0, len(distinct), MAX_KEYS):
        chunk = distinct[start : start + MAX_KEYS]
        # Padding to a power of two keeps the prepared statements few enough to stay cached.
        size = 1 << (len(chunk) - 1).bit_length()
        chunk += chunk[-1:] * (size - len(chunk))
        rows += await db.fetch(sql.format(keys=",".join("?" * size)), [*params, *chunk])
    return rows


def to_text(json: bytes | None) -> str | None:
    return None if json is None else json.decode()


def to_json(column: str | bytes) -> bytes:
    # SQLite lets an outside tool put a blob in a text column. Judging the content is the audit's job.
    return column.encode() if isinstance(column, str) else column

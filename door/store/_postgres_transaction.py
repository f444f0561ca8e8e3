"""A transaction on PostgreSQL, and the locks that keep it right beside other nodes'.

Jobs take turns on one row. Table changes and posts don't: they pass a gate together, and lock only what
they use. A job shuts that gate when it first touches their data, so what it reads stays as it was read.
"""

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from door.store._side_by_side import LANES, Name, SideBySide
from door.store.driver import Params, Row
from door.store.postgres_connection import Connection

_LOCKS = int.from_bytes(b"PKDR")  # the first key of each advisory lock
_GATE = -1
_NAMES = 2048  # Names share this many locks, as the server has room for only a few thousand.
# Not tallies, where mail keeps its place too. A job that shares one with table changes calls `lock`.
_BEHIND_THE_GATE = re.compile(
    r"\b(tables|members|hands|hand_players|hand_log|balances|transfers|habits|streams|posts)\b"
)


@lru_cache(maxsize=1024)
def _is_behind_the_gate(sql: str) -> bool:
    return bool(_BEHIND_THE_GATE.search(sql))


async def take_lane(db: Connection) -> int:
    """Until the connection closes. If none is free, sharing one only makes for waits."""
    sql = "SELECT n FROM generate_series(0, ?) n WHERE pg_try_advisory_lock(?, ? + n) LIMIT 1"
    rows = await db.fetch(sql, (LANES - 1, _LOCKS, _NAMES))
    return int(rows[0][0]) if rows else 0


class PostgresTransaction(SideBySide):
    for_update = " FOR NO KEY UPDATE"  # which lets a job add a row that refers to it

    def __init__(self, db: Connection, first: str, *, lane: int, is_job: bool) -> None:
        self.lane = lane
        self._db = db
        self._is_job = is_job
        self._gate_shut = False
        # What has no answer waits, and shares a round trip with what follows.
        self._unsent = ["BEGIN", first, *["SELECT FROM schema_version FOR UPDATE"] * is_job]
        self._last: list[str] = []
        self.announced: dict[str, int] = {}

    async def _before(self, sql: str) -> None:
        if self._is_job and _is_behind_the_gate(sql):
            await self.lock(())
        if self._unsent:
            unsent, self._unsent = self._unsent, []
            await self._db.execute("; ".join(unsent))

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        await self._before(sql)
        return await self._db.fetch(sql, params)

    async def execute(self, sql: str, params: Params = ()) -> None:
        await self._before(sql)
        await self._db.execute(sql, params)
        if sql.startswith("ROLLBACK TO"):  # which frees the locks taken since
            self._gate_shut = False

    async def executemany(self, sql: str, rows: Sequence[Params]) -> None:
        if rows:
            await self._before(sql)
            await self._db.executemany(sql, rows)

    def announce(self, heads: Mapping[str, int]) -> None:
        self.announced.update(heads)

    async def lock(self, names: Iterable[Name]) -> None:
        if not self._is_job:
            keys = sorted({zlib.crc32(repr(name).encode()) % _NAMES for name in names})
            self._unsent.append(f"SELECT pg_advisory_xact_lock_shared({_LOCKS}, {_GATE})")
            if keys:
                self._unsent.append(f"SELECT pg_advisory_xact_lock({_LOCKS}, n) FROM unnest(ARRAY{keys}) n")
        elif not self._gate_shut:
            self._unsent.append(f"SELECT pg_advisory_xact_lock({_LOCKS}, {_GATE})")
            self._gate_shut = True

    async def add_last(self, sql: str, rows: Sequence[Params]) -> None:
        if self._is_job:  # It may yet read them, or roll back to a savepoint.
            await self.executemany(sql, rows)
        else:
            self._last += [sql.replace("?", "{}").format(*map(_literal, row)) for row in rows]

    async def commit(self) -> None:
        await self._db.execute("; ".join([*self._unsent, *self._last, "COMMIT"]))


def _literal(value: object) -> str:
    """Statements that share a round trip can have no parameters."""
    if isinstance(value, int):
        if value.bit_length() > 63:
            raise OverflowError("a number is too large for the database")
        return str(value)
    if not isinstance(value, str) or "\0" in value:
        raise ValueError(f"{value!r} can't be stored")
    return "'" + value.replace("'", "''") + "'"

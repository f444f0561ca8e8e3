"""One connection to PostgreSQL, which speaks the store's SQL and raises the store's errors."""

import asyncio
import itertools
import re
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

import asyncpg  # type: ignore[import-untyped]

from door.store._postgres_refusals import refusal
from door.store._postgres_url import BadOption, read_address
from door.store.driver import Params, Row
from door.store.errors import Interrupted, SqlError, Unavailable

Result = TypeVar("Result")

CONNECT_S = 5
RECONNECT_PAUSE_S = 0.2
PAUSED_NODE_MS = 3000  # A node that stalls in a transaction is cut off after this, and its locks are freed.

_LOST = (OSError, TimeoutError, asyncpg.InterfaceError, asyncpg.InternalClientError)
# By the start of the SQLSTATE.
_WORTH_RETRYING = ("08", "25P03", "40", "57P")
_OUTAGES = {
    "55P03": "is locked by another program",
    "53100": "can't grow: the disk is full",
    "25006": "is read-only",
    "28": "refuses that user or password",
    "3D": "doesn't exist: create it with createdb",
    "42501": "doesn't give this user the rights that it needs",
    "53": "is out of connections, memory or space",
    "57": "cancelled the request",
    "58": "can't be read or written",
    "XX": "is damaged, or can't be written",
}


def shown(url: str) -> str:
    """Without the password, for messages and the log."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


@lru_cache(maxsize=1024)
def _numbered(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


def _translate(error: Exception, url: str) -> Exception:
    if isinstance(error.__cause__, OverflowError):
        return OverflowError("a number is too large for the database")
    state = getattr(error, "sqlstate", None) or ""
    if state.startswith(_WORTH_RETRYING) or (not state and not isinstance(error, ValueError)):
        cause = getattr(error, "strerror", None) or str(error) or "no answer"
        return Interrupted(f"The database {shown(url)} can't be reached: {cause.splitlines()[0]}.")
    for start, outage in _OUTAGES.items():
        if state.startswith(start):
            return Unavailable(f"The database {shown(url)} {outage}.")
    return SqlError(str(error).splitlines()[0])


class Connection:
    for_update = " FOR UPDATE"

    def __init__(self, raw: Any, url: str, timeout_s: float | None) -> None:
        self.raw = raw
        self._url = url
        self._timeout_s = timeout_s
        self.announced: dict[str, int] = {}

    @classmethod
    async def open(cls, url: str, wait_s: float, *, slow: bool = False) -> Self:
        """`wait_s` is for a lock. Unless the work is `slow`, a longer silence is a lost line."""
        settings = {
            "search_path": "pokerdoor",
            "lock_timeout": str(max(1, round(wait_s * 1000))),
            "idle_in_transaction_session_timeout": "0" if slow else str(PAUSED_NODE_MS),
            "synchronous_commit": "on",
            # Our locks rest on each statement seeing what was committed while it waited.
            "default_transaction_isolation": "read committed",
            "standard_conforming_strings": "on",  # for the names that go with a COMMIT
            # Or the server would keep, for hours, the connections that were dropped in a partition.
            "tcp_keepalives_idle": "60",
            "tcp_keepalives_interval": "10",
        }
        db = await cls._open_bare(url, statement_cache_size=256)
        try:
            # Not as startup parameters, which PgBouncer refuses or drops.
            await db.execute("; ".join(f"SET {name} = '{value}'" for name, value in settings.items()))
        except BaseException:
            db.drop()
            raise
        db._timeout_s = None if slow else wait_s + CONNECT_S
        return db

    @classmethod
    async def _open_bare(cls, url: str, *, statement_cache_size: int) -> Self:
        try:
            address = read_address(url)
            connect_s = address.connect_s or CONNECT_S
            raw = await asyncpg.connect(
                address.dsn, timeout=connect_s, statement_cache_size=statement_cache_size
            )
            try:
                address.tune(raw._transport.get_extra_info("socket"))  # asyncpg has no public way to it.
            except BaseException:
                raw.terminate()
                raise
        except (BadOption, asyncpg.PostgresError, *_LOST) as error:
            if reason := refusal(error):
                raise Unavailable(f"The database {shown(url)} {reason}.") from error
            raise _translate(error, url) from error
        return cls(raw, url, connect_s)

    @classmethod
    async def open_patiently(cls, url: str, wait_s: float, *, slow: bool = False) -> Self:
        """Waits out a restart."""
        deadline = time.monotonic() + wait_s
        while True:
            try:
                return await cls.open(url, wait_s, slow=slow)
            except Interrupted as error:
                if time.monotonic() >= deadline:
                    raise Unavailable(str(error)) from error
            await asyncio.sleep(RECONNECT_PAUSE_S)

    @property
    def is_open(self) -> bool:
        return not self.raw.is_closed()

    async def _guarded(self, call: Awaitable[Result]) -> Result:
        try:
            return await call
        except (asyncpg.PostgresError, *_LOST) as error:
            translated = _translate(error, self._url)
            if isinstance(translated, Interrupted):
                self.drop()
            raise translated from error

    async def fetch(self, sql: str, params: Params = ()) -> list[Row]:
        rows: list[Row] = await self._guarded(
            self.raw.fetch(_numbered(sql), *params, timeout=self._timeout_s)
        )
        return rows

    async def execute(self, sql: str, params: Params = ()) -> None:
        """With no parameters, it may be several statements in one round trip."""
        await self._guarded(
            self.raw.execute(_numbered(sql) if params else sql, *params, timeout=self._timeout_s)
        )

    async def executemany(self, sql: str, rows: Sequence[Params]) -> None:
        if rows:
            await self._guarded(self.raw.executemany(_numbered(sql), rows, timeout=self._timeout_s))

    async def listen(self, channel: str, hear: Callable[[str], None]) -> None:
        await self._guarded(self.raw.add_listener(channel, lambda *notice: hear(notice[-1])))

    def announce(self, heads: Mapping[str, int]) -> None:
        self.announced.update(heads)

    def drop(self) -> None:
        """At once. The server rolls back whatever was open."""
        self.raw.terminate()

"""Before a node uses PostgreSQL: is it up, and does each connection get a session of its own?"""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from door.errors import SetupError
from door.store.errors import Interrupted, SqlError, Unavailable
from door.store.postgres_connection import Connection, shown

PAUSE_S = 0.5
PROBES = 4


@contextmanager
def explained(url: str) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise SetupError(str(error)) from error
    except (SqlError, ValueError) as error:
        if getattr(error.__cause__, "sqlstate", None):
            raise SetupError(f"Can't use the database {shown(url)}: {error}.") from error
        # The error's own words may hold the password.
        raise SetupError(
            "That isn't a database's address. Write postgresql://USER@HOST:PORT/NAME, "
            "and check any options after a ?."
        ) from None


async def wait_until_up(url: str, wait_s: float, say: Callable[[str], object]) -> None:
    deadline = time.monotonic() + wait_s
    span = f"{wait_s:g} second{'' if wait_s == 1 else 's'}"
    said = False
    with explained(url):
        while True:
            try:
                return await require_sessions(url)
            except Interrupted as error:
                if time.monotonic() >= deadline:
                    raise Unavailable(f"{error} Gave up after {span}.") from error
                if not said:
                    say(f"{error} Waiting up to {span} for it to start.")
                    said = True
            await asyncio.sleep(PAUSE_S)


async def require_sessions(url: str) -> None:
    """Settings, prepared statements and LISTEN all belong to a session. This leaves none in a shared one."""
    with ExitStack() as cleanup:
        first = await Connection._open_bare(url, statement_cache_size=0)
        cleanup.callback(first.drop)
        ours = await _backend(first)
        if ours == first.raw.get_server_pid():
            return  # A pooler makes up the process id that it greets us with.
        second = await Connection._open_bare(url, statement_cache_size=0)
        cleanup.callback(second.drop)
        # A pool that reuses its latest backend gives both the same one. One that takes turns changes it.
        seen = {(first, ours)}
        for db in (first, second, second, first) * PROBES:
            seen.add((db, await _backend(db)))
        if len(seen) != 2 or len({backend for _, backend in seen}) != 2:
            raise SetupError(
                f"The database {shown(url)} is behind a pooler in transaction or statement mode, and "
                "pokerdoor needs whole sessions. Set pool_mode = session, or connect to PostgreSQL itself."
            )


async def _backend(db: Connection) -> int:
    [(pid,)] = await db.fetch("SELECT pg_backend_pid()")
    return int(pid)

"""A node waits for a PostgreSQL that is still starting, as after a reboot."""

import asyncio
from collections.abc import Callable

from door.store.store import require_postgres

SERVER_WAIT_S = 120
CALLER_WAIT_S = 30  # Someone is watching the screen.


async def wait_for_database(
    url: str | None, wait_s: float, say: Callable[[str], object], stop: asyncio.Event
) -> bool:
    """False if `stop` was set first."""
    if url is None:
        return True
    require_postgres(url)
    from door.store._postgres_start import wait_until_up

    waiting = asyncio.create_task(wait_until_up(url, wait_s, say))
    stopping = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([waiting, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
        stopping.cancel()
        await asyncio.wait([waiting, stopping])
    if not waiting.cancelled():
        waiting.result()
    return not stop.is_set()

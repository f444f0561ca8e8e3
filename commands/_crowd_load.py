"""When another node changes a table, all its viewers here want it at once. One of them reads it."""

import asyncio

from door.services.tables import Live, Tables

_gathering: dict[tuple[Tables, int], asyncio.Future[Live | None]] = {}


async def load_together(tables: Tables, table_id: int) -> Live:
    """As `Tables.load`. Nobody joins a read that has begun, as it may be older than what they have heard."""
    key = tables, table_id
    if loaded := _gathering.get(key):
        return await asyncio.shield(loaded) or await tables.load(table_id)
    loaded = _gathering[key] = asyncio.get_running_loop().create_future()
    live = None
    try:
        try:
            await asyncio.sleep(0)
        finally:
            del _gathering[key]
        live = await tables.load(table_id)
        return live
    finally:
        loaded.set_result(live)

import asyncio
from contextlib import asynccontextmanager

import asyncssh

from tests.support.client import PASSWORD, Client


@asynccontextmanager
async def dial_ssh(port, name, **options):
    apart = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
    async with asyncssh.connect("127.0.0.1", port, username=name, **apart | options) as connection:
        writer, reader, _ = await connection.open_session(encoding=None)
        yield Client(reader, writer, name)


async def dial_from(address, server, name=""):
    return Client(*await asyncio.open_connection("127.0.0.1", server.port, local_addr=(address, 0)), name)


async def turned_away(pub, name, server):
    client = await pub.connect(name, server)
    client.send(name)
    client.send(PASSWORD)
    return await client.closed()

import asyncio

import pytest

from tests.boards.client import EchoedClient

SETTINGS = """
proxies: [127.0.0.9]
boards:
  - {id: owl, addresses: [127.0.0.2, 203.0.113.2], name_field: 1, sysop_level: 90}
  - {id: FOX, addresses: [127.0.0.3], name_field: 2, secret: let me in}
  - {id: ELK, addresses: [127.0.0.4], name_field: 2}
  - {id: YAK, addresses: [127.0.0.4], name_field: 2}
"""
OWL, FOX, SHARED, STRANGER, PROXY = (f"127.0.0.{last}" for last in (2, 3, 4, 5, 9))


def greeting(first, second="", term="dumb/9600"):
    return f"\0{first}\0{second}\0{term}\0".encode("cp437")


@pytest.fixture
async def server(pub):
    (pub.state / "pokerdoor.yaml").write_text(SETTINGS)
    server = await pub.serve()
    server.rlogin = await server.listeners.open_rlogin("127.0.0.1", 0)
    return server


@pytest.fixture
async def dial(server):
    """Calls one of the server's ports from a loopback address of the test's choice."""
    writers = []

    async def dial(source, data=b"", port=None):
        try:
            streams = await asyncio.open_connection(
                "127.0.0.1", port or server.rlogin, local_addr=(source, 0)
            )
        except OSError:
            pytest.skip("this system has only one loopback address")
        client = EchoedClient(*streams)
        client.socket = streams[1]
        client.socket.write(data)
        writers.append(client.socket)
        return client

    yield dial
    for writer in writers:
        writer.transport.abort()


@pytest.fixture
def guest(dial):
    """A board's caller, with the greeting in `welcome`."""

    async def guest(alias, board=OWL, term="dumb/9600"):
        fields = (alias, "") if board == OWL else ("let me in", alias)
        client = await dial(board, greeting(*fields, term))
        client.welcome = await client.news()
        return client

    return guest

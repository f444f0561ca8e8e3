import asyncio

import asyncssh
import pytest

from door.net.host_keys import load_host_keys
from door.net.listener import Listeners
from tests.net.host import Parrot
from tests.support.client import Client


@pytest.fixture
def host():
    return Parrot()


@pytest.fixture
async def listeners(host, caplog):
    listeners = Listeners(host)
    yield listeners
    await listeners.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def telnet(listeners):
    """Makes a call. Gives the client, and its socket for raw bytes."""
    port = await listeners.open_telnet("127.0.0.1", 0)
    writers = []

    async def connect(first_bytes=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writers.append(writer)
        writer.write(first_bytes)
        return Client(reader, writer), writer

    yield connect
    for writer in writers:
        writer.transport.abort()


@pytest.fixture(scope="session")
def key_dir(tmp_path_factory):
    key_dir = tmp_path_factory.mktemp("state") / "keys"
    load_host_keys(key_dir)
    return key_dir


@pytest.fixture
async def ssh(listeners, key_dir):
    """Makes a call, with none of this machine's keys or settings."""
    port = await listeners.open_ssh("127.0.0.1", 0, key_dir)
    connections = []

    async def connect(name="guest", **options):
        apart = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
        connections.append(await asyncssh.connect("127.0.0.1", port, username=name, **apart, **options))
        return connections[-1]

    yield connect
    for connection in connections:
        connection.abort()


@pytest.fixture(params=["telnet", "ssh"])
def transport(request):
    return request.param


@pytest.fixture
def call(transport, request):
    """Makes a call over each transport in turn, as a client that edits its own lines."""
    connect = request.getfixturevalue(transport)

    async def over_ssh(first_bytes=b""):
        writer, reader, _ = await (await connect()).open_session(encoding=None)
        writer.write(first_bytes)
        return Client(reader, writer), writer

    return over_ssh if transport == "ssh" else connect

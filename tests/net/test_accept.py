"""The accept loop that Windows uses, on real loopback listeners whose accept is made to fail."""

import asyncio
import errno
import socket
import ssl

import pytest

from door.errors import SetupError
from door.net import _accept, listener
from tests.support.client import Client


@pytest.fixture(autouse=True)
async def failures(monkeypatch):
    """Each accept raises the next of these, while there are any."""
    monkeypatch.setattr(listener, "_LOOP_KEEPS_LISTENING", False)
    monkeypatch.setattr(_accept, "RETRY_S", 0)
    failures = []
    accept = socket.socket.accept

    def faulty(sock):
        if failures:
            raise failures.pop(0)
        return accept(sock)

    monkeypatch.setattr(socket.socket, "accept", faulty)
    return failures


@pytest.mark.parametrize("protocol", ["telnet", "ssh", "rlogin", "telnets"])
async def test_a_listener_outlives_failed_accepts(listeners, key_dir, tmp_path, failures, caplog, protocol):
    folder = {"ssh": [key_dir], "telnets": [tmp_path]}.get(protocol, [])
    port = await getattr(listeners, f"open_{protocol}")("127.0.0.1", 0, *folder)
    tls = None
    if protocol == "telnets":
        tls = ssl.create_default_context(cafile=tmp_path / "telnets.pem")
        tls.check_hostname = False
    early_reset = OSError(errno.EINVAL, "The specified network name is no longer available")
    early_reset.winerror = 64
    for _ in range(2):
        failures += [early_reset, ConnectionResetError(), *[OSError(errno.EMFILE, "Too many open files")] * 3]
        reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=tls)
        writer.write({"rlogin": b"\0a\0b\0dumb\0", "ssh": b""}.get(protocol, b"\n"))
        await Client(reader, writer).expect("SSH-2.0" if protocol == "ssh" else "Welcome")
        writer.transport.abort()
        assert failures == []
    assert caplog.text.count(f"Can't accept a call on port {port}") == 2


async def test_the_port_is_held_until_closing(listeners):
    port = await listeners.open_telnet("127.0.0.1", 0)
    with pytest.raises(SetupError, match="the port is in use"):
        await listeners.open_telnet("127.0.0.1", port)
    await listeners.close()
    socket.create_server(("127.0.0.1", port)).close()

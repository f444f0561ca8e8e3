"""Links to the tests' own PostgreSQL that can be cut without a word to either end."""

import asyncio
import ctypes
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest


class Relay:
    """On loopback. While frozen it holds what it is sent, and it delivers that late when it thaws."""

    def __init__(self, url):
        self._target = urlsplit(url)
        self._open = asyncio.Event()
        self._open.set()
        self._trigger = None
        self._tasks = set()
        self.frozen = asyncio.Event()

    async def __aenter__(self):
        if self._target.hostname != "127.0.0.1":
            pytest.skip("needs a PostgreSQL on 127.0.0.1")
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        user, at, _ = self._target.netloc.rpartition("@")
        netloc = f"{user}{at}127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self.url = self._target._replace(netloc=netloc, query="sslmode=disable").geturl()
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def freeze(self):
        self._open.clear()
        self.frozen.set()

    def freeze_at(self, words, *, delivered):
        """When the node next sends these. If they are `delivered`, it is the answer that is held."""
        self._trigger = words, delivered

    def thaw(self):
        self.frozen.clear()
        self._open.set()

    def _join(self, *node):
        self._tasks.add(asyncio.create_task(self._carry(*node)))

    async def _carry(self, from_node, to_node):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target.port or 5432)
        await asyncio.gather(self._pump(from_node, to_server), self._pump(from_server, to_node))

    async def _pump(self, reader, writer):
        try:
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    if self._trigger and self._trigger[0] in data:
                        (_, delivered), self._trigger = self._trigger, None
                        self.freeze()
                        if delivered:
                            writer.write(data)
                            continue
                    await self._open.wait()
                    writer.write(data)
            await self._open.wait()
        finally:
            writer.close()


class Namespaces:
    """Two new network namespaces and a veth pair between them. Nothing else can reach them, or be reached."""

    SERVER, NODE = "10.0.0.1", "10.0.0.2"

    def __init__(self):
        self.server, self.node = (f"pokerdoor-{side}-{os.getpid()}" for side in ("server", "node"))

    def cut(self):
        """Each end sends its packets to a hardware address that nobody has, so they vanish."""
        for space, other in ((self.server, self.NODE), (self.node, self.SERVER)):
            _ip(f"-n {space} neigh replace {other} lladdr 02:00:00:00:00:99 dev wire nud permanent")

    def mend(self):
        for space, other in ((self.server, self.NODE), (self.node, self.SERVER)):
            _ip(f"-n {space} neigh del {other} dev wire")


def inside(space, make):
    """Make a socket or a process in a namespace, where it stays. Only a passing thread goes in."""

    def enter_and_make():
        with Path("/run/netns", space).open("rb") as namespace:
            assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
        return make()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(enter_and_make).result()


def _ip(words):
    subprocess.run(["ip", *words.split()], check=True, capture_output=True, text=True, timeout=30)


@contextmanager
def namespaces_or_skip():
    spaces = Namespaces()
    with ExitStack() as cleanup:
        try:
            for space in (spaces.server, spaces.node):
                _ip(f"netns add {space}")
                cleanup.callback(_ip, f"netns del {space}")
            _ip(f"-n {spaces.server} link add wire type veth peer name wire netns {spaces.node}")
        except (FileNotFoundError, subprocess.CalledProcessError) as error:
            pytest.skip(f"needs root, iproute2 and network namespaces: {getattr(error, 'stderr', error)}")
        for space, address in ((spaces.server, spaces.SERVER), (spaces.node, spaces.NODE)):
            _ip(f"-n {space} address add {address}/30 dev wire")
            _ip(f"-n {space} link set wire up")
            _ip(f"-n {space} link set lo up")
        yield spaces

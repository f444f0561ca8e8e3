"""Callers on real sockets, one in six by SSH, and as light as they can be made."""

import asyncio
import json
import re

import asyncssh

from benchmarks.load.servers import PASSWORD

AT_ONCE = 30
PATIENCE_S = 120
_UPGRADE = (
    "GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
)


class Caller(asyncio.Protocol, asyncssh.SSHClientSession):
    def __init__(self, name):
        self.name = name
        self.on_data = None
        self.connection = None
        self._unread = b""
        self._awaited = None

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data, datatype=None):
        if self.on_data:
            self.on_data(self, data)
        if self._awaited:
            self._unread += data
            pattern, found = self._awaited
            if (match := pattern.search(self._unread)) and not found.done():
                found.set_result(match)

    def eof_received(self):
        return False

    def send(self, line):
        self.transport.write(line.encode() + b"\r\n")

    async def ask(self, line, answer):
        self._unread, found = b"", asyncio.get_running_loop().create_future()
        self._awaited = re.compile(answer.encode()), found
        self.send(line)
        try:
            return await asyncio.wait_for(found, PATIENCE_S)
        finally:
            self._awaited, self._unread = None, b""

    def hang_up(self):
        (self.connection or self.transport).abort()


class Page(Caller):
    """A WebSocket whose frames aren't parsed, as the callers share the server's cores."""

    def send(self, line):
        """A string is the handshake, and a dict is a request."""
        if isinstance(line, str):
            super().send(line)
        else:
            body = json.dumps({"id": 0, **line}).encode()
            assert len(body) < 126
            self.transport.write(bytes([0x81, 0x80 | len(body), 0, 0, 0, 0]) + body)


async def log_in_by_page(server, number):
    caller = Page(f"c{number}")
    await asyncio.get_running_loop().create_connection(lambda: caller, "127.0.0.1", server.web)
    await caller.ask(_UPGRADE, "101 Switching")
    await caller.ask({"type": "login", "name": caller.name, "password": PASSWORD}, '"welcome"')
    return caller


async def connect(server, number, *, by_ssh, term=None):
    caller = Caller(f"c{number}")
    if by_ssh:
        apart = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
        caller.connection = await asyncssh.connect(
            "127.0.0.1",
            server.ssh,
            username=caller.name,
            password=PASSWORD,
            encryption_algs=["aes128-gcm@openssh.com"],
            **apart,
        )
        await caller.connection.create_session(lambda: caller, encoding=None, term_type=term)
    else:
        await asyncio.get_running_loop().create_connection(lambda: caller, "127.0.0.1", server.telnet)
    return caller


async def log_in(server, number):
    caller = await connect(server, number, by_ssh=number % 6 == 5)
    await caller.ask("balance" if caller.connection else f"{caller.name}\r\n{PASSWORD}\r\nbalance", "Chips: ")
    return caller


async def enter_floor(server, number):
    caller = await connect(server, number, by_ssh=number % 6 == 5)
    await caller.ask(f"room{number // 6}", "You are in")
    return caller


async def each(job, items):
    turns = asyncio.Semaphore(AT_ONCE)

    async def in_turn(item):
        async with turns:
            return await job(item)

    return await asyncio.gather(*map(in_turn, items))


def in_sixes(callers):
    return [callers[start : start + 6] for start in range(0, len(callers) - 5, 6)]

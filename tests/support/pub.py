"""Whole nodes inside the test's own process: real sockets, a real database and a manual clock."""

import asyncio

from commands.visit import Reception
from door.net.listener import Listeners
from door.services.node import GAMES, Node, all_games
from door.services.runtime._trail import THE_SHELL
from door.services.tables._check import problems
from door.settings.model import Settings
from door.settings.schema import convert
from tests.support.client import Client
from tests.support.clock import ManualClock
from tests.support.socket_client import SocketClient

UNHURRIED = {
    "limits": {"input_burst": "1000000", "chat_burst": "1000000"},
    "ai": {"pace_seconds": "0"},
}


def settings_with(**sections):
    """As in settings_with(limits={"tables": 2})."""
    raw = {
        name: UNHURRIED.get(name, {}) | {key: str(value) for key, value in sections.get(name, {}).items()}
        for name in UNHURRIED.keys() | sections.keys()
    }
    return convert(raw, Settings, source="the test")


async def _in_a_thread(job, *args):
    """Spares each test a worker's start, and lets tests share the analyser's tables."""
    return await asyncio.to_thread(job, *args)


class Server:
    def __init__(self, node, clock):
        self.node = node
        node.worker.run = node.arcade.trainer.slow_worker.run = node.records.worker.run = _in_a_thread
        self.reception = Reception(node, lambda: clock.cpu_s)
        self.listeners = Listeners(self.reception)
        self.port = None
        self.shut_down = asyncio.Event()  # where a real server would exit
        self._clock = clock

    async def start(self, name):
        self.port = await self.listeners.open_telnet("127.0.0.1", 0)
        self.node.shutdown.on_finish = self.shut_down.set
        await self.node.start(name)
        self._clock.settlers.append(self.node.tasks.idle)

    async def open_web(self):
        return await self.listeners.open_web("127.0.0.1", 0, lambda: self.node.settings, self.node.state)

    async def stop(self):
        if self.node.tasks.idle in self._clock.settlers:
            self._clock.settlers.remove(self.node.tasks.idle)
            self.reception.close()
            await self.listeners.close()
            await self.node.close()


class Pub:
    """An installation. The first caller starts a server with the default settings, if none is running."""

    def __init__(self, state, database=None):
        self.state = state
        self.database = database
        self.clock = ManualClock()
        self.games = GAMES
        self.servers = []
        self._clients = []
        self._sockets = []
        self._web_ports = {}

    @property
    def node(self):
        return self.servers[-1].node

    async def serve(self, name=None, **sections):
        server = Server(
            await Node.open(
                self.state, settings_with(**sections), self.clock, database=self.database, games=self.games
            ),
            self.clock,
        )
        self.servers.append(server)
        await server.start(name)
        return server

    async def connect(self, name="", server=None):
        server = server or (self.servers[-1] if self.servers else await self.serve())
        self._clients.append(await Client.connect(server.port, name))
        return self._clients[-1]

    async def call(self, name, server=None, *, sysop=False):
        """A logged-in caller, with the greeting in `welcome`."""
        client = await self.connect(name, server)
        client.welcome = await client.log_in()
        if sysop:
            node = (server or self.servers[-1]).node
            await node.admin.set_sysop(THE_SHELL, await node.accounts.require(name), True)
            await client.news()
        return client

    async def browse(self, name="", server=None):
        """A program on the WebSocket, logged in if it has a name."""
        server = server or (self.servers[-1] if self.servers else await self.serve())
        if server not in self._web_ports:
            self._web_ports[server] = await server.open_web()
        self._sockets.append(client := await SocketClient.connect(self._web_ports[server]))
        return await client.log_in(name, new=not await server.node.accounts.find(name)) if name else client

    async def settle(self):
        """Let every node hear of, and act on, all that the others have written."""
        nodes = [server.node for server in self.servers if not server.node.tasks.stopped]
        for _ in range(len(nodes) + 1):
            for node in nodes:
                await node.feed.poll()
                await self.clock.settle()

    async def problems(self):
        node = self.node
        games = all_games(lambda: node.settings, self.games)
        return [problem async for problem in problems(node.store, games, 10_000, lambda: None)]

    async def close(self):
        for client in self._clients:
            client.hang_up()
        for socket in self._sockets:
            await socket.close()
        for server in self.servers:
            await server.stop()

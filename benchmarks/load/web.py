"""WebSocket callers against telnet ones: the server's CPU for a move, and its memory for an idle caller."""

import asyncio
import json
from functools import partial

import aiohttp

from benchmarks.load import crowd, servers, traffic
from benchmarks.load.speed import report

RATE = 300
ROUNDS = 9  # Single rounds differ by a fifth.
_WORDED = ('{"type":"event"', '{"type":"text"')


class SocketCaller(crowd.Caller):
    """Hears the frames that a terminal has lines for. Views are read and dropped."""

    def __init__(self, name, socket):
        super().__init__(name)
        self._socket = socket
        self._unsent = asyncio.Queue()
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]

    async def _read(self):
        async for frame in self._socket:
            if frame.data.startswith(_WORDED):
                self.data_received(json.loads(frame.data)["text"].encode())

    async def _write(self):
        while True:
            await self._socket.send_json({"id": 0, **await self._unsent.get()})

    def request(self, **fields):
        self._unsent.put_nowait(fields)

    def send(self, line):
        for each in line.splitlines():
            self.request(type="command", line=each)

    def hang_up(self):
        for task in self._tasks:
            task.cancel()


async def _by_socket(http, server, number):
    caller = SocketCaller(f"c{number}", await http.ws_connect(f"http://127.0.0.1:{server.web}/ws"))
    caller.request(type="login", name=caller.name, password=servers.PASSWORD)
    await caller.ask("balance", "Chips: ")
    return caller


async def _by_telnet(server, number):
    caller = await crowd.connect(server, number, by_ssh=False)
    await caller.ask(f"{caller.name}\r\n{servers.PASSWORD}\r\nbalance", "Chips: ")
    return caller


async def _fill(server, log_in, count):
    """The callers, and the KB that each takes. The first pays for imports, so it isn't counted."""
    first = await log_in(server, 0)
    empty_kb = server.resident_kb()
    others = await crowd.each(partial(log_in, server), range(1, count))
    return [first, *others], (server.resident_kb() - empty_kb) / len(others)


async def compare(folder, count, seconds):
    async with (
        servers.pokerdoor(await servers.install(folder / "telnet", count)) as telnet,
        servers.pokerdoor(await servers.install(folder / "web", count), "--web", 0) as web,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        terminals, telnet_kb = await _fill(telnet, _by_telnet, count)
        sockets, web_kb = await _fill(web, partial(_by_socket, http), count)
        print(f"KB for each idle caller: {telnet_kb:.1f} by telnet, {web_kb:.1f} by WebSocket (target: 80)")
        sides = [(telnet, await traffic.seat(terminals)), (web, await traffic.seat(sockets))]
        for pace, run in (
            ("flat out", partial(traffic.flat_out, seconds=seconds)),
            (f"at {RATE} a second", partial(traffic.open_loop, rate=RATE, seconds=seconds)),
        ):
            costs = [[(await run(*side)).cpu_us for side in sides] for _ in range(ROUNDS)]
            report(f"CPU us a move {pace}, telnet and WebSocket", *zip(*costs, strict=True), "1.5")
        for caller in terminals + sockets:
            caller.hang_up()

"""Nodes and callers in one process, where nothing happens unless the simulation makes it."""

import asyncio
import hashlib
import secrets
from collections import Counter
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

import numpy.random  # noqa: F401  Its first import draws from `secrets`, which a night has seeded.
from argon2 import PasswordHasher

from commands.caller import Caller
from door.store.streams import Streams
from tests.faults.gremlin import Gremlin
from tests.faults.line import Line
from tests.faults.receipts import Receipts
from tests.faults.secrecy import LABEL, Secrecy

FIRST_PAI_GOW_TABLE = 101


@contextmanager
def seeded(seed):
    cards, bots = Random(f"cards {seed}"), Random(f"bots {seed}")

    def always_labelled(caller, number, text):
        return "\n".join(f"[Table {number}] {line}" for line in text.split("\n") if line)

    with ExitStack() as stack:
        for each in (
            patch.object(secrets, "token_hex", lambda count: Random().randbytes(count).hex()),
            patch.object(secrets, "token_bytes", cards.randbytes),
            patch.object(secrets, "randbits", bots.getrandbits),
            # Hints and the AI's time limit run on real time. Nodes hear by their polls instead.
            patch.object(Streams, "watch", lambda *_: None),
            patch("door.services.poker._ai_seats.LATE_S", None),
            patch.object(PasswordHasher, "hash", PasswordHasher(1, 8, 1).hash),
            patch.object(Caller, "labelled", always_labelled),  # so that each card has a table
        ):
            stack.enter_context(each)
        yield


class World:
    def __init__(self, pub, store):
        self.pub = pub
        self.store = store  # the referee's own, which never fails
        self.servers = {}
        self.lines = {}  # by caller's name
        self.ids = {}
        self.struck = Counter()
        self.secrecy = Secrecy(store)
        self.receipts = Receipts()
        self.digest = hashlib.sha256()  # of all that callers were sent
        self._heard = []

    async def start_node(self, name):
        server = self.servers[name] = await self.pub.serve(name, ai={"pace_seconds": 1})
        server.gremlin = Gremlin(server.node.store, self.struck)
        server.arrivals = asyncio.Queue()
        serve = server.reception.serve

        async def watched(terminal):
            server.arrivals.put_nowait(gone := asyncio.Event())
            try:
                await serve(terminal)
            finally:
                gone.set()

        server.reception.serve = watched

    async def end_node(self, name, *, killed):
        """A killed node writes nothing more, so it leaves all that a dead process would."""
        server = self.servers.pop(name)
        server.gremlin.dead |= killed
        await server.stop()
        for caller in [caller for caller, line in self.lines.items() if line.server is server]:
            await self.hang_up(caller)

    async def call(self, name, server):
        """Any earlier call of theirs is left for the nodes to end."""
        await self.pub.settle()
        await self.listen()
        older = self.lines.pop(name, None)
        line = self.lines[name] = await Line.connect(server.port, name)
        line.server = server
        logging_in = asyncio.create_task(line.log_in())
        line.gone = await server.arrivals.get()
        try:
            welcome = await logging_in
            self.ids[name] = (await server.node.accounts.require(name)).id
            self._heard.append((name, welcome))
        except ConnectionError:
            await self.hang_up(name)
        if older:
            await self.pub.settle()
            await self._end(older)

    async def hang_up(self, name):
        await self._end(self.lines.pop(name))

    async def _end(self, line):
        self._heard.append((line.name, line.last_words()))
        line.hang_up()
        await line.gone.wait()

    async def type(self, name, command=None):
        line = self.lines[name]
        try:
            self._heard.append((name, await (line.do(command) if command else line.news())))
        except ConnectionError:
            await self.hang_up(name)

    async def listen(self):
        """Check all that callers have been sent."""
        await self.pub.clock.settle()
        for name in list(self.lines):
            await self.type(name)
        await self.secrecy.catch_up()
        heard, self._heard = self._heard, []
        for name, text in heard:
            self.digest.update(text.encode())
            await self.secrecy.check(name, self.ids.get(name), text)
            for line in text.splitlines():
                if label := LABEL.match(line):
                    number = int(label[1])
                    words = line[label.end() :]
                    self.receipts.note(name, words, table=number, pai_gow=number >= FIRST_PAI_GOW_TABLE)

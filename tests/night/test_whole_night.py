"""Six friends on real processes, by telnet and SSH, with all that can go wrong in an evening."""

import asyncio
import re
from contextlib import AsyncExitStack

import asyncssh
import pytest

from tests.calls.scenes import chips
from tests.night.scenes import code_in, come_as_guest, confirmed, ledger_in
from tests.support.client import PASSWORD, Client
from tests.support.postgres import on_both
from tests.support.process import serving, shell

MEMBERS, GUESTS = ("ann", "bob", "cat"), ("dee", "eli", "flo")
MOVED = r" (call|check|stand|bring|pay)s?\b"
PICKS = ("omaha", "stud7", "draw", "razz", "holdem")


class Evening:
    def __init__(self, stack, state, database):
        self._stack, self._state, self._database = stack, state, database
        self.nodes, self.callers, self.codes = {}, {}, {}
        self.picks = list(PICKS)

    async def serve(self, name):
        started = serving(self._state, "--node", name, database=self._database)
        self.nodes[name] = await self._stack.enter_async_context(started)

    def node_of(self, name):
        return self.nodes["west" if "west" in self.nodes and name in ("cat", "eli", "flo") else "east"]

    async def _ssh(self, name, user, password=None):
        apart = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
        line = await asyncssh.connect(
            "127.0.0.1", self.node_of(name).ssh, username=user, password=password, **apart
        )
        self._stack.callback(line.close)
        process = await line.create_process(encoding=None)
        return Client(process.stdout, process.stdin, name)

    async def call(self, name):
        new = name not in self.callers
        if name == "bob":
            client = await self._ssh(name, name, PASSWORD)
            for answer in ("y", PASSWORD, PASSWORD) * new:
                client.send(answer)
        elif name == "eli":
            client = await self._ssh(name, self.codes["table" if new else name])
            if new:
                client.send(name)
                self.codes[name] = re.search(r"personal code: (\w+)", await client.news())[1]
        else:
            client = await Client.connect(self.node_of(name).telnet, name)
            self._stack.callback(client.hang_up)
            if name in MEMBERS:
                await client.log_in()
            else:
                await come_as_guest(client, self.codes["table" if new else name], named=new)
                self.codes.setdefault(name, getattr(client, "code", None))
        await client.news()
        self.callers[name] = client
        return client

    async def ledger(self):
        return ledger_in(await self.callers["ann"].do("ledger"))

    async def deal(self):
        ann = self.callers["ann"]
        if picker := re.search(r"(\w+) to pick", await ann.do("turn")):
            assert "You pick" in await self.callers[picker[1]].do(f"pick {self.picks.pop(0)}")
        await ann.do("deal")

    async def on_turn(self):
        """A name and the move that costs least, or None once the hand is paid."""
        while True:
            await self.callers["ann"].news()
            last = await self.callers["ann"].do("turn")
            if "next hand" in last or "to pick" in last or "aren't at a table" in last:
                return None
            if found := re.findall(r"(?:Waiting for (\w+)|Your turn) to (\w+)", last):
                return found[-1][0] or "ann", "stand" if found[-1][1] == "draw" else "call"
            await asyncio.sleep(0.02)

    async def play(self, moves=500):
        while moves and (turn := await self.on_turn()):
            caller, moves = self.callers[turn[0]], moves - 1
            await caller.do("turn")
            seen = len(self.callers["ann"].transcript)
            caller.send(turn[1])  # The hand's last move may end a booted guest's call.
            while not re.search(MOVED, self.callers["ann"].transcript[seen:]):
                await self.callers["ann"].news()
            await self.ledger()


@on_both
@pytest.mark.slow
async def test_a_night_of_dealers_choice(tmp_path, database):
    async with AsyncExitStack() as stack:
        evening = Evening(stack, tmp_path, database)
        for name in ("east", "west")[: 2 if database else 1]:
            await evening.serve(name)
        ann, callers = await evening.call("ann"), evening.callers
        code = evening.codes["table"] = code_in(await ann.do("start private holdem"))
        await ann.do("delay 600")
        for name in ("bob", "cat"):
            await (await evening.call(name)).do(f"join {code}")
        for name in GUESTS:
            await evening.call(name)
        await ann.do("game choice")

        await evening.deal()
        await callers["eli"].do("rebuy 100")
        await callers["bob"].do("rebuy 40")
        await evening.play(3)
        callers["dee"].hang_up()
        await ann.expect("dee's line has dropped")
        await evening.call("dee")
        await evening.play()

        for line in ("game choice", "timebank off", "wait 3"):
            await ann.do(line)
        await evening.deal()
        await ann.do("wait 60")
        slow, _ = await evening.on_turn()
        await callers[slow].expect("You ran out of time, and sit out")
        await callers[slow].do("sitin")
        await ann.do("boot flo")
        await evening.play()
        assert (await evening.ledger())["flo"][2] == 0

        await ann.do("game choice")
        await evening.deal()
        await evening.play(4)
        before, east = await evening.ledger(), evening.nodes["east"]
        east.kill()
        await east.wait()
        await evening.serve("east")
        for name in ("ann", "bob", "cat", "dee", "eli"):
            if evening.node_of(name) is evening.nodes["east"]:
                await evening.call(name)
        assert await evening.ledger() == before
        await evening.play()

        final = ledger_in(await confirmed(callers["ann"], "end"))
        assert {name: row[0] for name, row in final.items()} == dict.fromkeys(MEMBERS + GUESTS, 200) | {
            "eli": 300,
            "bob": 240,
        }
        assert any(row[3] for row in final.values())
        assert len(evening.picks) == len(PICKS) - 3
        assert [await chips(callers[name]) for name in MEMBERS] == [1000] * 3
        status, csv, _ = await shell("ledger", code, "--state", tmp_path, database=database)
        assert (status, sum(int(line.split(",")[4]) for line in csv.splitlines()[1:])) == (0, 0)
        assert (await shell("check", "--all", "--state", tmp_path, database=database))[0] == 0

"""Twenty callers on two PostgreSQL nodes finish a tournament, though each node is killed."""

import asyncio
import re
import signal
import sys
from contextlib import suppress
from random import Random

import pytest

if sys.platform != "linux":
    pytest.skip("needs Linux's /proc", allow_module_level=True)

from door.chips import Purse
from door.games._ids import tournament_id
from door.games.tournament.game import Tournaments
from door.store.store import open_store
from tests.faults.line import Line
from tests.faults.receipts import stored_hands
from tests.faults.regulars import THINKING_S
from tests.faults.site import PATIENCE_S, SETTINGS, Site
from tests.support.postgres import empty_database
from tests.support.process import shell

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]

CALLERS = 20
CAUTIOUS = 6  # They sit tight until both nodes have been killed, so that it can't end first.
WALLET = 1_000_000


class Entrant:
    def __init__(self, number, site):
        self.name, self.bold = f"entrant{chr(ord('a') + number)}", number >= CAUTIOUS
        self.heard = ""
        self.calls = 0
        self.line = None
        self._number, self._site = number, site

    async def call(self):
        ports = self._site.ports()
        self.line = await Line.connect(ports[self._number % len(ports)], self.name)
        self.heard += await self.line.log_in()
        self.calls += 1

    async def do(self, command):
        reply = await self.line.do(command)
        self.heard += f"\n{reply}"
        return reply

    async def play(self):
        while True:
            with suppress(ConnectionError):
                while True:
                    if turns := re.findall(r"Your turn to bet.*", await self.do("turn")):
                        bold = "allin" if re.search("RAISE|BET", turns[-1]) else "call"
                        await self.do(bold if self.bold else "check" if "CHECK" in turns[-1] else "fold")
                    await asyncio.sleep(THINKING_S)
            self.line.hang_up()
            await asyncio.sleep(THINKING_S)
            with suppress(ConnectionError):
                await self.call()


async def test_a_tournament_ends_though_each_node_is_killed(tmp_path):
    database = await empty_database()
    (tmp_path / "pokerdoor.yaml").write_text(SETTINGS)
    site = Site(tmp_path, tmp_path / "nodes.log", database, Random(1))
    host, *others = entrants = [Entrant(number, site) for number in range(CALLERS)]
    store, playing = await open_store(database), []

    async def until(condition):
        async with asyncio.timeout(PATIENCE_S):
            while not condition(
                state := Tournaments().decode((await store.tables.load(tournament_id(1))).state)
            ):
                for task in playing:
                    if task.done():
                        task.result()
                await asyncio.sleep(0.05)
        return state

    try:
        await asyncio.gather(site.start_node("east"), site.start_node("west"))
        await asyncio.gather(*(each.call() for each in entrants))
        assert "Tournament 1" in await host.do("start tournament")
        for command in ("stack 200", "levels 30s", "delay 0"):
            await host.do(command)
        await asyncio.gather(*(each.do("register 1") for each in others))
        await host.do("begin")
        state = await until(lambda state: state.phase == "running")
        assert (state.left, len(state.tables), state.terms.stack) == (CALLERS, 3, 200)
        playing = [asyncio.create_task(each.play()) for each in entrants]

        await until(lambda state: state.left < CALLERS)  # as tables are balanced and broken
        for name in ("east", "west"):
            await site.end_node(name, signal.SIGKILL)
            await site.start_node(name)
            hands = (await until(lambda state: state.phase == "running")).hands
            if name == "east":
                await until(lambda state, hands=hands: state.hands > hands)
        for each in entrants:
            each.bold = True
        state = await until(lambda state: state.phase == "over")

        results = sorted(state.entrants.values(), key=lambda each: each.place)
        places = [each.place for each in results]
        assert places == [places.index(place) + 1 for place in places]
        assert (len(results), results[0].prize, sum(each.prize for each in results)) == (CALLERS, 1000, 2000)
        for each in results:
            assert await store.ledger.balance(Purse(each.player.id)) == WALLET - 100 + each.prize
        await until(
            lambda _: any(f"{results[0].player.name} wins the tournament" in e.heard for e in entrants)
        )
        assert all(each.calls > 1 for each in entrants)
        assert {hand.status for hand in await stored_hands(store)} == {"settled"}
    finally:
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)
        for each in entrants:
            if each.line:
                each.line.hang_up()
        await site.close()
        await store.close()
    status, out, err = await shell("check", "--all", "--state", tmp_path, database=database)
    assert status == 0, out + err
    assert "Traceback" not in site.log.read_text()

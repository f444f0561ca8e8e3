"""An installation of real processes, with callers at play, and the verdict on it."""

import asyncio
import signal
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from door.services.node import DATABASE
from door.store.store import open_store
from tests.faults.receipts import Receipts, stored_hands
from tests.faults.regulars import Regular
from tests.support.process import QUICK_SETTINGS, serving, shell

NODES = ("east", "west", "north")
GAMES = ("holdem", "holdem", "draw", "draw", "stud", "video", "paigow", "paigow")
SETTINGS = QUICK_SETTINGS.replace("ai:\n", "ai:\n  daily_cap: 1000000\n") + (
    "chips:\n  starting: 1000000\npoker:\n  delay_seconds: 0\n"
)
PATIENCE_S = 100  # A turn is 60 seconds, and a node is taken for dead after 12.


async def until(condition, complaint, patience_s=PATIENCE_S):
    deadline = time.monotonic() + patience_s
    while not condition():
        assert time.monotonic() < deadline, complaint()
        await asyncio.sleep(0.05)


def children_of(pid):
    found = set()
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # A thread may end meanwhile.
            found.update(map(int, listing.read_text().split()))
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Site:
    def __init__(self, state, log, database, rng):
        self.state = state
        self.log = log
        self.database = database
        self.rng = rng
        self.nodes = {}
        self.tables = {}  # where each game's regulars meet
        self.receipts = Receipts()
        self.regulars = [Regular(f"{game}{index}", game, self, rng) for index, game in enumerate(GAMES)]
        self.orphans = 0  # workers whose node was killed
        self.summary = ""
        self._stacks = {}
        self._playing = []

    def ports(self):
        return [process.telnet for process in self.nodes.values()]

    async def start_node(self, name):
        stack = self._stacks[name] = AsyncExitStack()
        node = serving(self.state, "--node", name, database=self.database, log=self.log)
        self.nodes[name] = await stack.enter_async_context(node)

    async def end_node(self, name, how):
        process = self.nodes.pop(name)
        assert process.returncode is None, f"{name} died by itself:\n{self.log.read_text()[-2000:]}"
        workers = children_of(process.pid)
        process.send_signal(how)
        await process.wait()
        await self._stacks.pop(name).aclose()
        await until(lambda: not any(map(is_running, workers)), lambda: f"{workers} outlived {name}", 20)
        self.orphans += len(workers) * (how == signal.SIGKILL)

    async def goes_on(self):
        """Every caller sees another hand end."""
        before = {regular: regular.hands for regular in self.regulars}

        def waiting():
            for task in self._playing:
                if task.done():
                    task.result()
            return {each.name: each.latest for each, hands in before.items() if each.hands == hands}

        await until(lambda: not waiting(), lambda: f"stuck: {waiting()}")

    async def open(self, nodes):
        (self.state / "pokerdoor.yaml").write_text(SETTINGS)
        for name in NODES[:nodes]:
            await self.start_node(name)
        self._playing = [asyncio.create_task(regular.play()) for regular in self.regulars]
        await self.goes_on()

    async def judge(self):
        await self.goes_on()
        for regular in self.regulars:
            regular.leaving = True
        await asyncio.gather(*self._playing)
        store = await open_store(self.database or self.state / DATABASE, create=False)
        try:
            deadline = time.monotonic() + PATIENCE_S
            while playing := await store.hands.recent(10, status="playing"):
                assert time.monotonic() < deadline, f"stuck: hands {playing} never end"
                await asyncio.sleep(0.1)
            assert not [row.number for row, stacks in await store.tables.with_stacks() if stacks], (
                "stuck chips"
            )
            hands = await stored_hands(store)
            assert not [(hand.id, hand.note) for hand in hands if hand.status != "settled"], "void hands"
            self.receipts.verify(hands, await store.accounts.all())
        finally:
            await store.close()
        for name in list(self.nodes):
            await self.end_node(name, signal.SIGTERM)
        status, out, err = await shell("check", "--all", "--state", self.state, database=self.database)
        assert status == 0, out + err
        log = self.log.read_text()
        assert "Traceback" not in log, log[log.index("Traceback") - 300 :][:4000]
        self.summary = f"{len(hands):,} hands, {self.receipts.count:,} acknowledgements, none lost or void"

    async def close(self):
        for task in self._playing:
            task.cancel()
        await asyncio.gather(*self._playing, return_exceptions=True)
        for process in self.nodes.values():
            if process.returncode is None:
                process.kill()
                await process.wait()
        for stack in self._stacks.values():
            await stack.aclose()


@asynccontextmanager
async def in_play(state, log, database, rng, nodes=2):
    site = Site(state, log, database, rng)
    try:
        await site.open(nodes)
        yield site
        await site.judge()
    finally:
        await site.close()

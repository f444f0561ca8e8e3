"""An installation of real processes, with callers at play, and the verdict on it."""

import asyncio
import re
import signal
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

from door.services.node import DATABASE
from door.store.store import open_store
from tests.faults import verdict
from tests.faults.forked import ForkedNode
from tests.faults.nights import Guest, Host
from tests.faults.receipts import Receipts
from tests.faults.records import read_records
from tests.faults.regulars import THINKING_S, Regular
from tests.faults.sit_and_gos import Entrant, Organiser
from tests.faults.statements import Statements
from tests.support.process import QUICK_SETTINGS, shell

NODES = ("east", "west", "north")
SETTINGS = QUICK_SETTINGS.replace("ai:\n", "ai:\n  daily_cap: 1000000\n") + (
    f"chips:\n  starting: {verdict.WALLET}\npoker:\n  delay_seconds: 0\n"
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


def _callers(site):
    host, organiser = Host("host", site), Organiser("organiser", site)
    games = ("holdem", "draw", "stud", "video", "paigow", "paigow")
    return [
        *(Regular(f"{game}{index}", game, site) for index, game in enumerate(games)),
        *(Regular(f"{game}page", game, site, page=True) for game in ("holdem", "draw")),
        *(host, Guest("guest", host, site), Guest("pageguest", host, site, page=True)),
        *(organiser, Entrant("entrant", organiser, site), Entrant("pageentrant", organiser, site, page=True)),
    ]


class Site:
    def __init__(self, state, log, database, rng, thinking_s=THINKING_S):
        self.state = state
        self.log = log
        self.database = database
        self.rng = rng
        self.thinking_s = thinking_s
        self.nodes = {}
        self.tables = {}  # where each game's regulars meet
        self.opening = asyncio.Lock()  # of one of those, or two would open one each
        self.receipts, self.statements = Receipts(), Statements()
        # Under a lock: the callers who have read all older news, and what they are told after that.
        self.caught_up, self.acknowledged_since = None, []
        self.hushed = False  # No more is whispered.
        self.regulars = _callers(self)
        self.orphans = 0  # workers whose node was killed
        self.cut_short = 0  # commands whose node was killed before it answered
        self.answer_s = 0.005  # how long a command has lately taken
        self.records = self.played = None  # once it is judged
        self._sent = None
        self._ended = 0
        self._awaiting_callers = False
        self._orphaned = set()
        self._playing = []

    def ready(self):
        return [node for node in self.nodes.values() if node.telnet]

    def ports(self):
        return [node.telnet for node in self.ready()]

    async def start_node(self, name):
        self.nodes[name] = ForkedNode(name, self.state, self.database, self.log)
        await self.nodes[name].ready()

    async def end_node(self, name, how):
        node = self.nodes.pop(name)
        assert node.returncode is None, f"{name} died by itself:\n{self.log.read_text()[-2000:]}"
        workers = children_of(node.pid)
        node.send_signal(how)
        assert await node.wait() == (-how if how == signal.SIGKILL else 0), self.log.read_text()[-2000:]
        self._orphaned |= workers
        self._ended += 1
        self.orphans += len(workers) * (how == signal.SIGKILL)

    async def workers_end(self):
        """Those of the nodes that have ended."""
        workers, self._orphaned = self._orphaned, set()
        await until(lambda: not any(map(is_running, workers)), lambda: f"{workers} outlived their nodes", 20)

    @contextmanager
    def in_flight(self, node):
        """Around a command that commits, so that a kill can be timed to land in it."""
        if self._sent and not self._sent.done():
            self._sent.set_result(node)
        began = time.monotonic()
        try:
            yield
        except ConnectionError:
            self.cut_short += node not in self.nodes.values()
            raise
        self.answer_s *= 1.05 if time.monotonic() - began > self.answer_s else 0.95  # tends to the median

    @contextmanager
    def hearing(self, regular, text):
        """Around the noting of a reply. The first in a lock may hold older news, as its command waited."""
        if self.caught_up is None:
            yield
            return
        before = self.receipts.count, self.statements.payments.total()
        yield
        if regular in self.caught_up and before != (self.receipts.count, self.statements.payments.total()):
            self.acknowledged_since.append((regular.name, text))
        self.caught_up.add(regular)

    async def next_command(self):
        """The node that is sent one."""
        while True:
            self._sent = asyncio.get_running_loop().create_future()
            await asyncio.wait(
                [self._sent, *self._playing], timeout=PATIENCE_S, return_when="FIRST_COMPLETED"
            )
            self._raise_failures()
            assert self._sent.done(), f"stuck: {[each.latest for each in self.regulars]}"
            if (node := self._sent.result()) in self.nodes.values():
                return node

    def _raise_failures(self):
        for task in self._playing:
            if task.done():
                task.result()

    async def _until_all(self, condition):
        def waiting():
            self._raise_failures()
            return {each.name: each.latest for each in self.regulars if not condition(each)}

        self._awaiting_callers = True
        await until(lambda: not waiting(), lambda: f"stuck: {waiting()}")
        self._awaiting_callers = self.hushed

    async def sit_out(self, kills):
        """Wait for so many kills, or until the callers are wanted."""
        back_at = self._ended + kills
        while self._ended < back_at and not self._awaiting_callers:
            await asyncio.sleep(THINKING_S)

    def hands_seen(self):
        return {regular: regular.hands for regular in self.regulars}

    async def goes_on(self, since=None):
        """Every caller sees another hand end: from now, or since an earlier `hands_seen`."""
        before = since or self.hands_seen()
        await self._until_all(lambda regular: regular.hands > before[regular])

    async def open(self, nodes):
        (self.state / "pokerdoor.yaml").write_text(SETTINGS)
        for name in NODES[:nodes]:
            await self.start_node(name)
        self._playing = [asyncio.create_task(regular.play()) for regular in self.regulars]
        await self._until_all(lambda regular: regular.warmed_up)

    async def judge(self):
        # Under a lock: the callers who have read all older news, and what they are told after that.
        self.caught_up, self.acknowledged_since = None, []
        self.hushed = True
        await self._until_all(lambda regular: not regular.whispering)
        await until(lambda: not self.statements.unread, lambda: f"lost: whispers {self.statements.unread}")
        for regular in self.regulars:
            regular.leaving = True
        await self._until_all(lambda regular: regular.gone)
        await asyncio.gather(*self._playing)
        store = await open_store(self.database or self.state / DATABASE, create=False)
        try:
            deadline = time.monotonic() + PATIENCE_S
            while playing := await store.hands.recent(10, status="playing"):
                assert time.monotonic() < deadline, f"stuck: hands {playing} never end"
                await asyncio.sleep(0.1)
            for name in list(self.nodes):
                await self.end_node(name, signal.SIGTERM)
            self.records = await read_records(store)
        finally:
            await store.close()
        await self.workers_end()
        self.played = verdict.judge(self.records, self.receipts, self.statements)
        status, out, err = await shell("check", "--all", "--state", self.state, database=self.database)
        assert status == 0, out + err
        errors = re.findall(r".*(?:Traceback| ERROR ).*", self.log.read_text())
        assert not errors, "\n".join(errors[:10])

    async def close(self):
        for task in self._playing:
            task.cancel()
        await asyncio.gather(*self._playing, return_exceptions=True)
        for node in self.nodes.values():
            if node.returncode is None:
                node.send_signal(signal.SIGKILL)
            await node.wait()


@asynccontextmanager
async def in_play(state, log, database, rng, nodes=2, thinking_s=THINKING_S):
    site = Site(state, log, database, rng, thinking_s)
    try:
        await site.open(nodes)
        yield site
        await site.judge()
    finally:
        await site.close()

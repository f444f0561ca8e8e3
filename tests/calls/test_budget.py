"""A caller's budget of the server's time. Work costs only what a test says that it does."""

import asyncio
import os
import time
from itertools import pairwise

import pytest

from commands.caller import Caller
from door._budget import Budget, Budgets, for_the_house
from door.errors import Hangup
from door.net.full_screen import FullScreen
from door.net.terminal import Terminal
from door.services.chat import Room
from door.services.runtime._workers import LongWorker, Worker, run_somehow
from tests.net.host import Parrot
from tests.screens.conftest import dial  # noqa: F401
from tests.support.client import PATIENCE_S

SLOWED = "the limit is a burst of 3,000 ms of the server's work, then 50 ms a second"
PAGE_UP = b"\x1b[5~"


@pytest.fixture
def costs(pub, monkeypatch):
    """Makes each call of a method take CPU time. Returns the list of its calls."""

    def costs(owner, name, seconds):
        real, calls = getattr(owner, name), []

        def dear(*args):
            calls.append(args)
            pub.clock.cpu_s += seconds
            return real(*args)

        monkeypatch.setattr(owner, name, dear)
        return calls

    return costs


async def until(done):
    async with asyncio.timeout(PATIENCE_S):
        while not done():
            await asyncio.sleep(0.001)


async def let_in_late(pub, login):
    sleeps, real = [], Budget._sleep
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Budget, "_sleep", lambda budget, seconds: sleeps.append(seconds) or real(budget, seconds)
        )
        logging_in = asyncio.create_task(login)
        await until(lambda: sleeps)
    await pub.clock.advance(1)
    await logging_in
    return sleeps


async def test_redialling_spends_the_budget_and_then_each_login_waits(pub):
    await pub.serve(limits={"work_burst_ms": 120})
    for _ in range(2):
        (await pub.call("alice")).hang_up()
    assert await let_in_late(pub, pub.call("alice")) == [0.6]
    await pub.call("bob")


async def test_a_dear_caller_is_slowed_alone_and_calling_again_refills_nothing(pub, costs):
    alice, bob = await pub.call("alice"), await pub.call("bob")
    stats = costs(pub.node.records, "house_figures", 2.5)
    balances = costs(pub.node.accounts, "holdings", 0)
    alice.send("stats\r\nstats\r\nbalance")
    await alice.expect(SLOWED)
    assert "Chips: " in await bob.do("balance")
    assert (len(stats), len(balances)) == (2, 1)
    await pub.clock.advance(1)  # though the debt is of 40 seconds
    await alice.expect("Chips: ")
    assert alice.transcript.count("Slowing") == 1

    page = await pub.browse()
    await let_in_late(pub, page.request("login", name="alice", password="correct horse"))
    asked = await page.send("command", line="balance")
    while SLOWED not in (await page.until("text"))["text"]:
        pass
    await pub.clock.advance(1)
    assert (await page.until("reply", id=asked))["ok"]
    await pub.clock.advance(40)
    await page.do("balance")  # with no wait


async def test_a_slowed_caller_still_moves_within_a_second(pub, dealt, costs):
    alice, bob = dealt
    costs(pub.node.records, "house_figures", 100)
    bob.send("stats\r\nbet 5")
    await bob.expect(SLOWED)
    await pub.clock.advance(1)
    await alice.expect("bob bets 5")


async def test_nobody_pays_for_the_crowd_that_hears_their_move_or_their_line(pub, dealt, costs):
    alice, bob = dealt
    moves = costs(Caller, "_tell_events", 4)
    lines = costs(Room, "_spread", 4)
    bob.send("bet 5\r\nyour move\r\nbalance")
    await alice.expect("your move")
    await bob.expect("Chips: ")
    assert (len(moves), len(lines)) == (2, 1)
    assert "Slowing" not in bob.transcript


async def test_a_job_that_would_cost_a_slowed_caller_their_turn_is_refused(pub, dealt, costs):
    _, bob = dealt
    costs(pub.node.records, "house_figures", 5)
    bob.send("stats\r\nhelp ev")
    await bob.expect(SLOWED)
    await pub.clock.advance(1)
    await bob.expect("That must wait 40 seconds for your share of the server, and it is your turn")


async def test_what_was_typed_ahead_stops_when_the_line_drops(pub, costs):
    alice = await pub.call("alice")
    stats = costs(pub.node.records, "house_figures", 4)
    alice.send("stats\r\n" * 20)
    await alice.expect(SLOWED)
    [terminal] = pub.servers[0].reception._terminals
    terminal.end_input(orderly=True)
    terminal.end_input(orderly=False)
    await until(lambda: terminal.closed)
    assert len(stats) == 1


async def test_a_script_that_half_closes_gets_every_answer_though_it_is_slowed(pub, costs):
    alice = await pub.call("alice")
    costs(pub.node.records, "house_figures", 4)
    alice.send("stats\r\nbalance")
    alice._writer.write_eof()
    await alice.expect(SLOWED)
    await pub.clock.advance(1)
    assert "Chips: " in await alice.closed()


async def test_a_run_of_keys_is_taken_in_slices_and_stops_at_the_budget(pub, dial, costs):  # noqa: F811
    alice, bob = await dial("alice"), await pub.call("bob")
    scrolls = costs(FullScreen, "scroll", 0.101)
    seen = set()

    def look():
        seen.add(len(scrolls))
        return len(scrolls) >= 30

    alice.type(PAGE_UP * 16_000)
    async with asyncio.timeout(PATIENCE_S):
        while not look():
            await asyncio.sleep(0)
    assert seen == set(range(31))  # Another task ran between each two.
    assert "Chips: " in await bob.do("balance")
    assert len(scrolls) == 30


@pytest.mark.parametrize("by_key", [True, False])
async def test_whole_repaints_are_spaced_by_their_cost(pub, dial, costs, by_key):  # noqa: F811
    alice = await dial("alice")
    pictures = costs(FullScreen, "update", 0.01)
    for columns in range(81, 91):
        alice.type("\x0c") if by_key else alice.resize(columns, 24)
        await alice.sync()
    assert len(pictures) == 1
    await pub.clock.advance(0.21)
    assert len(pictures) == 2
    await alice.until("Hello, ")


async def test_reading_is_charged_and_waits_for_the_budget(pub, dial, costs):  # noqa: F811
    alice = await dial("alice")
    sizes = costs(Terminal, "resize", 4)
    alice.resize(90, 24)
    await until(lambda: sizes)
    alice.resize(100, 24)
    assert "Chips: " in await (await pub.call("bob")).do("balance")
    assert len(sizes) == 1
    await pub.clock.advance(1)
    await until(lambda: len(sizes) == 2)


async def test_a_flood_of_resizes_is_paced_long_before_the_budget_is_spent(pub, dial, costs):  # noqa: F811
    alice = await dial("alice")
    sizes = costs(Terminal, "resize", 0.06)
    for count, columns in enumerate((90, 100), 1):
        alice.resize(columns, 24)
        await until(lambda count=count: len(sizes) == count)
    alice.resize(110, 24)
    assert "Chips: " in await (await pub.call("bob")).do("balance")
    assert len(sizes) == 2
    await pub.clock.advance(0.41)
    await until(lambda: len(sizes) == 3)
    await pub.clock.advance(2)
    await alice.until("the limit is 50 ms a second of the server's work to read it")


async def test_a_burst_of_resizes_is_read_in_short_parts_with_the_loop_free_between(pub, costs):
    alice = await pub.call("alice")
    sizes, seen = costs(Terminal, "resize", 0.00002), [0]
    alice._writer.write(b"\xff\xfb\x1f" + b"\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0" * 1000)
    async with asyncio.timeout(PATIENCE_S):
        while seen[-1] < 1000:
            await asyncio.sleep(0)
            if len(sizes) > seen[-1]:
                seen.append(len(sizes))
    first, *rest = [after - before for before, after in pairwise(seen)]
    assert first <= 4096 / 9 + 1 and max(rest) <= 256 / 9 + 1


async def test_fetching_the_page_is_charged_and_waits_for_the_budget(pub, costs):
    server = await pub.serve()
    fetches = costs(server.reception, "site_file", 4)
    reader, writer = await asyncio.open_connection("127.0.0.1", await server.open_web())
    writer.write(b"GET /nothing HTTP/1.1\r\nHost: here\r\n\r\n" * 2)
    await reader.readuntil(b"no such page")
    assert "Chips: " in await (await pub.call("bob")).do("balance")
    assert len(fetches) == 1
    await pub.clock.advance(1)
    await reader.readuntil(b"no such page")
    writer.close()


@pytest.mark.slow
async def test_every_route_to_a_long_hand_gives_the_same_from_the_worker(pub, monkeypatch):
    ann, bob = await pub.browse("ann"), await pub.browse("bob")
    await ann.do("start holdem")
    await bob.do("join 1")
    await ann.do("deal")
    await ann.sync()
    first, second = (ann, bob) if (await ann.command("raise 2"))["ok"] else (bob, ann)
    if first is bob:
        await bob.do("raise 2")
    await second.do("fold")

    async def answers():
        asks = [await first.ask(what) for what in ("history", "replay", "review", "phh", "tracker")]
        first.frames.clear()
        for line in ("history", "replay", "review"):
            await first.do(line)
        return [reply["answer"] for reply in asks], first.got("text")

    short = await answers()
    del pub.node.records.worker.run  # for the real one
    monkeypatch.setattr("door.services.tables._records.LONG_HAND_MOVES", 0)
    monkeypatch.setattr(Budget, "charge", lambda *_: 0)  # The worker's time is real.
    for module in ("door.games.poker.record", "door.games.poker._moments", "door.services.poker._decisions"):
        monkeypatch.setattr(f"{module}.play", None)  # so that this process can't replay
    try:
        assert await answers() == short
    finally:
        await pub.node.records.worker.close()


class Visitor:
    def __init__(self):
        self.host, self.gone, self.told = Parrot(), False, []
        self.budget = Budget(self.host, lambda: self.gone, self.told.append)


async def test_a_job_is_not_begun_for_a_caller_who_went_while_it_queued():
    caller, worker = Visitor(), Worker()
    worker.places = asyncio.Semaphore()
    async with worker.places:
        asking = asyncio.create_task(caller.budget.run(run_somehow(worker, os.getpid)))
        await asyncio.sleep(0)
        caller.gone = True
    with pytest.raises(Hangup):
        await asking
    assert worker.process is None


async def test_a_workers_time_is_charged_to_the_asker_but_not_an_ai_seats():
    caller, worker = Visitor(), Worker()
    await caller.budget.run(for_the_house(worker.run(sum, range(10**6))))
    assert caller.budget.allowance.spent() == 0
    await caller.budget.run(run_somehow(worker, sum, range(10**6), late_s=None))
    assert caller.budget.allowance.spent() > 0
    await worker.close()


async def test_a_long_job_is_killed_when_its_caller_goes_and_is_still_paid_for():
    caller, worker = Visitor(), LongWorker()
    asking = asyncio.create_task(caller.budget.run(worker.run_for_caller(time.sleep, 600)))
    await until(lambda: worker.backlog)
    process, caller.gone = worker.process, True
    with pytest.raises(Hangup):
        await asking
    assert process.returncode is not None
    assert caller.budget.allowance.spent() > 0


async def test_only_those_who_have_left_and_earned_it_all_back_are_forgotten():
    host = Parrot()
    budgets, online = Budgets(host, float), Budget(host, bool, print)
    budgets.bill(online, "online")
    budgets.bill(debtor := Budget(host, bool, print), "debtor")
    debtor.charge(4)
    del debtor
    for payer in range(3000):
        budgets.bill(Budget(host, bool, print), payer)
    assert len(budgets._allowances) <= 1000
    budgets.bill(again := Budget(host, bool, print), "debtor")
    assert again.charge(0) == 20
    budgets.bill(again, "online")
    assert again.allowance is online.allowance

"""On PostgreSQL, nodes move chips at once, and wait only for what they both rest on."""

import asyncio
import random
from contextlib import asynccontextmanager

import pytest

from door.chips import AI_FUND, BANK, Purse, Tally, Transfer
from door.store._habits import HabitRow, Shelf
from door.store.changes import commit_together as write
from door.store.errors import Conflict, Overdraft
from door.store.records import HandOpening, LogEntry
from tests.store.builders import buy_in, change, commit_together, sign_up

pytest.importorskip("asyncpg")
from door.store.postgres_connection import Connection

pytestmark = pytest.mark.parametrize("database", ["postgres"], indirect=True)

ANN, BOB = 1, 2
HOUSE = BANK.owner


@pytest.fixture(autouse=True)
async def room(store):
    await sign_up(store, "Ann", 100)
    await sign_up(store, "Bob", 100)
    await commit_together(store, change(1, 1, tallies=(Tally(HOUSE, "pot", 50, peak=True),)), change(2, 1))


@pytest.fixture
async def outsider(store, database):
    db = await Connection.open(database, 5, slow=True)
    yield db
    db.drop()


@asynccontextmanager
async def held_open(store, *changes):
    """All is done but the commit."""
    async with store._driver.transaction(tables_only=True) as tx:
        await write(tx, changes)
        yield tx


async def blocked(outsider, write):
    task = asyncio.create_task(write)
    sql = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    while not await outsider.fetch(sql):
        assert not task.done()
    return task


def hand(table_id, player, *more):
    """A buy-in and a deal, then a settlement and a cash-out."""
    stack = Purse(player, table_id)
    tallies = (Tally(HOUSE, "hands", 1), Tally(HOUSE, "pot", 9, peak=True), Tally(player, "hands", 1))
    opening = HandOpening(table_id, b"{}", (player,))
    return (
        change(table_id, 2, transfers=(buy_in(player, table_id, 60), *more), opening=opening),
        change(table_id, 3, transfers=(Transfer(stack, Purse(player), 10, "cash-out"),), tallies=tallies),
    )


async def test_chips_move_while_another_nodes_commit_is_open(store, other):
    async with held_open(store, *hand(1, ANN, buy_in(-1, 1, 5))):
        assert await commit_together(other, *hand(2, BOB, buy_in(-1, 2, 7))) == [None, None]
        await other.tables.commit_together([change(2, 4, closed=True), change(3, 1)])
        assert await other.presence.beat(2, "west", 0) is False
        assert await other.streams.append("chat", 0, b"[]") == 1
        await other.chat.mail.mark_read(BOB, 1)
        assert (await other.tables.load(1)).version == 1
    assert [await other.ledger.balance(purse) for purse in (Purse(ANN), Purse(BOB), AI_FUND)] == [50, 100, -5]
    assert await store.problems() == []


async def test_a_hand_doesnt_wait_for_another_nodes_to_reach_the_disk(store, other):
    async with held_open(store, *hand(1, ANN)) as tx:
        await tx.execute("; ".join(tx._last))  # as the server has it while it syncs
        tx._last.clear()
        assert await commit_together(other, *hand(2, BOB)) == [None, None]
        assert await other.tallies.of(HOUSE) == {"hands": 1, "pot": 50}
    assert await other.tallies.of(HOUSE) == {"hands": 2, "pot": 50}
    assert (await other.hands.count(), await other.problems()) == (2, [])
    await other.tallies.put(HOUSE, "hands", 7)
    assert await other.tallies.value("hands", HOUSE) == 7


async def test_moves_dont_share_the_lock_of_a_heartbeat_in_their_batch(store, outsider):
    await outsider.execute("BEGIN; SELECT FROM schema_version FOR UPDATE")
    moves = [asyncio.create_task(store.tables.commit(each)) for each in hand(1, ANN)]
    line = asyncio.create_task(store.streams.append("chat", 0, b"[]"))
    beat = asyncio.create_task(store.presence.beat(1, "east", 0))
    assert await asyncio.gather(*moves, line) == [None, None, 1]
    assert not beat.done()
    await outsider.execute("COMMIT")
    await beat


def learned(table_id):
    return change(table_id, 2, habits=(HabitRow(Shelf(0, "stud"), ANN, 1, b"{}"),))


RACES = {
    "wallet": (lambda n: change(n, 2, transfers=(buy_in(ANN, n, 60),)), Overdraft),
    "jackpot": (lambda n: change(n, 2, tallies=(Tally(HOUSE, "jackpot", -60, covered=True),)), Conflict),
    "cap": (lambda n: change(n, 2, tallies=(Tally(ANN, "won", 60, most=100),)), Conflict),
    "habits": (learned, Conflict),
    "number": (lambda n: change(10 + n, 1, number=7), Conflict),
    "id": (lambda n: change(7, 1, number=10 + n, action_id=str(n)), Conflict),
}


@pytest.mark.parametrize("race", RACES)
async def test_what_only_one_may_have_goes_to_the_first(store, other, outsider, race):
    claim, refusal = RACES[race]
    await store.tallies.put(HOUSE, "jackpot", 100)
    async with held_open(other, claim(1)):
        second = await blocked(outsider, store.tables.commit(claim(2)))
    with pytest.raises(refusal):
        await second
    assert await store.problems() == []


async def test_a_job_waits_for_open_changes_before_it_reads_their_data(store, other, outsider):
    async with held_open(store, change(1, 2, transfers=(buy_in(ANN, 1, 60),))):
        gift = await blocked(outsider, other.bots.move_chips(Transfer(Purse(ANN), Purse(BOB), 60, "gift"), 0))
    with pytest.raises(Overdraft):
        await gift


async def test_what_a_job_has_read_stays_so_even_after_a_failed_job(store, other, outsider):
    wallet = "SELECT chips FROM balances WHERE owner = 1 AND table_id = 0"

    async def fail(tx):
        await tx.fetch(wallet)
        raise LookupError

    async def look_twice(tx):
        first = await tx.fetch(wallet)
        spending = await blocked(outsider, other.tables.commit(change(1, 2, transfers=(buy_in(ANN, 1, 60),))))
        return [*first, *await tx.fetch(wallet)], spending

    jobs = (store._writer.run(job) for job in (fail, look_twice))
    _, (seen, spending) = await asyncio.gather(*jobs, return_exceptions=True)
    await spending
    assert (seen, await store.ledger.balance(Purse(ANN))) == ([(100,), (100,)], 40)


async def test_nodes_that_share_everything_neither_deadlock_nor_lose_an_update(store, connect, monkeypatch):
    monkeypatch.setattr("door.store.writer.Interrupted", ZeroDivisionError)  # so that none is retried
    nodes, rng = [store, await connect(), await connect()], random.Random(1)
    players = [ANN, BOB, await sign_up(store, "Cy", 100)]
    wallets = {Purse(player): 100 for player in players} | {BANK: -300, AI_FUND: 0}
    rounds, tables = 8, range(3, 9)

    async def play(node, table_id):
        for version in range(1, rounds + 1):
            moves = tuple(Transfer(*rng.sample(sorted(wallets), 2), 1, "test") for _ in range(2))
            tallies = tuple(Tally(owner, "it's?{}", 1) for owner in rng.sample([HOUSE, *players], 4))
            posts = tuple((stream, b"[]") for stream in rng.sample("ab", 2))
            step = change(table_id, version, transfers=moves, tallies=tallies, posts=posts)
            await (node.tables.commit(step) if version % 3 else node.tables.commit_together([step]))
            for move in moves:
                wallets[move.source] -= 1
                wallets[move.target] += 1

    async def meddle(node):
        for _ in range(rounds):
            gift = node.bots.move_chips(Transfer(Purse(BOB), Purse(ANN), 1, "gift"), 0)
            await asyncio.gather(gift, *(node.streams.append(stream, 0, b"[]") for stream in "ba"))
            wallets[Purse(BOB)] -= 1
            wallets[Purse(ANN)] += 1

    await asyncio.gather(*(play(nodes[n % 3], n) for n in tables), meddle(nodes[1]))
    steps = rounds * len(tables)
    assert {purse: await store.ledger.balance(purse) for purse in wallets} == wallets
    assert set((await store.tallies.values("it's?{}", [HOUSE, *players])).values()) == {steps}
    assert [post.seq for post in await store.streams.read("a", 0)] == list(range(1, steps + rounds + 1))
    assert await store.problems() == []


async def test_a_plain_move_takes_three_round_trips(store, monkeypatch):
    trips, real = [], Connection._guarded
    monkeypatch.setattr(Connection, "_guarded", lambda db, call: trips.append(db) or real(db, call))
    await store.tables.commit(change(1, 2))
    assert trips.count(store._driver._writer) == 3


async def test_a_move_that_waited_for_another_nodes_is_refused_and_spares_its_batch(store, other, outsider):
    await store.tables.commit(change(1, 2, opening=HandOpening(7, b"{}", ())))
    late = change(1, 3, action_id="late", events=b"[1]", log=(LogEntry(7, 1, 0, b"1"),))
    async with held_open(store, change(1, 3)):
        waiting = await blocked(outsider, commit_together(other, change(2, 2), late))
    assert await waiting == [None, Conflict]
    assert [post.events for post in await store.streams.read("table:1", 2)] == [b"[]"]
    assert ((await store.hands.load(7)).log, (await store.tables.load(2)).version) == ((), 2)

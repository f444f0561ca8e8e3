"""When the database falls silent, callers are told the truth, and all goes on when it is back."""

import asyncio
import socket
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest

from door.chips import Purse
from door.store import _watchdog
from door.store._commands import OneCommand
from door.store.errors import Unavailable, Undecided
from door.store.store import open_store
from tests.store.builders import buy_in, change, sign_up
from tests.support.client import Client
from tests.support.links import Relay, inside, namespaces_or_skip
from tests.support.postgres import cluster_or_skip
from tests.support.process import POKERDOOR, serving

on_postgres = pytest.mark.parametrize("database", ["postgres"], indirect=True)

ANN = 1
BUY_IN = change(1, 2, transfers=(buy_in(ANN, 1, 60),))


@contextmanager
def impatient():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_watchdog, "PATIENCE_S", 0)
        yield


@pytest.fixture
async def relay(database):
    async with Relay(database) as relay:
        yield relay


@pytest.fixture
async def far(relay, store):
    """A node behind the relay."""
    far = await open_store(relay.url)
    await sign_up(far, "Ann", 100)
    await far.tables.commit(change(1, 1))
    yield far
    relay.thaw()
    await far.close()


async def refusal_of(relay, write):
    writing = asyncio.create_task(write)
    await relay.frozen.wait()
    with impatient(), pytest.raises(Unavailable) as raised:
        await writing
    return raised.type


async def recovered(store):
    """What it was given before is over, one way or the other."""
    while True:
        with suppress(Unavailable):
            return await store.streams.append("chat", 0, b"[]")


@on_postgres
@pytest.mark.parametrize(
    ("words", "delivered", "told", "wallet"),
    [
        (b"BEGIN", False, Unavailable, 100),
        (b"BEGIN", True, Unavailable, 100),
        (b"COMMIT", False, Undecided, 40),
        (b"COMMIT", True, Undecided, 40),
    ],
)
async def test_a_write_on_a_frozen_link_is_answered_truthfully(
    far, store, relay, words, delivered, told, wallet
):
    relay.freeze_at(words, delivered=delivered)
    assert await refusal_of(relay, far.tables.commit(BUY_IN)) is told
    assert await refusal_of(relay, far.tables.commit(change(3, 1))) is Unavailable  # behind it
    await store.tables.commit(change(2, 1, transfers=(buy_in(-1, 2, 5),)))
    relay.thaw()
    await recovered(far)
    assert (await far.ledger.balance(Purse(ANN)), await far.tables.open_numbers()) == (wallet, {1, 2})
    assert await store.problems() == []


@on_postgres
async def test_reads_on_a_frozen_link_are_refused_and_the_node_hears_others_again(far, store, relay):
    heard = asyncio.Event()
    far.streams.watch(lambda *hint: heard.set())
    relay.freeze()
    with impatient():
        reads = [*(far.ledger.holdings(ANN) for _ in range(9)), far.streams.prune(0), far.tables.load(1)]
        assert {type(each) for each in await asyncio.gather(*reads, return_exceptions=True)} == {Unavailable}
    relay.thaw()
    while not heard.is_set():
        await store.streams.append("chat", 0, b"[]")
    assert (await far.ledger.holdings(ANN)).wallet == 100


@pytest.mark.slow
@on_postgres
@pytest.mark.parametrize(
    ("words", "delivered", "told"),
    [
        (b"COMMIT", False, Undecided),
        # Its first use is in two parts, and between them the server's own timer doesn't run.
        (b"UPDATE tables SET version", True, Unavailable),
    ],
)
async def test_a_node_that_is_cut_off_loses_its_locks(far, store, relay, words, delivered, told):
    relay.freeze_at(words, delivered=delivered)
    assert await refusal_of(relay, far.tables.commit(BUY_IN)) is told
    await store.tables.commit(change(1, 2, action_id="ours", transfers=(buy_in(ANN, 1, 70),)))
    relay.thaw()
    await recovered(far)
    assert (await far.ledger.holdings(ANN)).stacks == {1: 70}


async def test_a_write_that_sqlite_kept_waiting_is_refused_and_never_made(store, path, database):
    if database:
        pytest.skip("is for SQLite")
    with closing(sqlite3.connect(path, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with impatient(), pytest.raises(Unavailable) as raised:
            await store.tables.commit(change(1, 1))
    assert (raised.type, await recovered(store), await store.tables.load(1)) == (Unavailable, 1, None)


@pytest.mark.parametrize(("lines", "told"), [(0, Unavailable), (1, Undecided)])
async def test_a_command_that_has_written_is_never_called_undone(store, lines, told):
    await store.streams.append("chat", 0, b"[]")  # by an earlier command
    with pytest.raises(Unavailable) as raised, OneCommand():
        for _ in range(lines):
            await store.streams.append("chat", 0, b"[]")
        await store.close()
        await store.streams.read("chat", 0)
    assert raised.type is told


async def test_a_slow_job_may_take_its_time_while_those_behind_it_are_told(store):
    async def job(tx):
        with impatient(), pytest.raises(Unavailable):
            await store.streams.append("chat", 0, b"[]")
        return "done"

    assert await store._writer.run(job, slow=True) == "done"
    assert await recovered(store) == 1


@pytest.mark.slow
async def test_callers_hear_within_ten_seconds_when_packets_vanish(tmp_path):
    with namespaces_or_skip() as net, ExitStack() as cleanup:
        cluster = cluster_or_skip("fsync=off", f"listen_addresses={net.SERVER}")
        inside(net.server, lambda: cleanup.enter_context(cluster))
        cluster.put("pg_hba.conf", f"local all all trust\nhost all all {net.NODE}/32 trust\n".encode())
        cluster.url = f"postgresql://postgres@/postgres?host={cluster.folder}&port={cluster.port}"
        cluster.sql("SELECT pg_reload_conf()")
        across = f"postgresql://postgres@{net.SERVER}:{cluster.port}/postgres"
        for name in ("near", "far"):
            (tmp_path / name).mkdir()
        program = ("ip", "netns", "exec", net.node, *POKERDOOR)
        async with (
            serving(tmp_path / "near", database=cluster.url) as near,
            serving(tmp_path / "far", database=across, program=program) as far,
        ):

            async def call_far(name):
                line = inside(net.node, lambda: socket.create_connection(("127.0.0.1", far.telnet)))
                return Client(*await asyncio.open_connection(sock=line), name)

            ann, bob, cy = (
                await call_far("ann"),
                await call_far("bob"),
                await Client.connect(near.telnet, "cy"),
            )
            for caller in (ann, bob, cy):
                await caller.log_in()
            net.cut()
            began = time.monotonic()
            reading, writing, playing = await asyncio.gather(
                ann.do("balance"), bob.do("anyone there?"), cy.do("video\r\nd")
            )
            assert time.monotonic() - began < 10
            assert "wasn't done" in reading
            assert "wasn't done" in writing
            assert "database" not in playing
            assert "HOLD" in playing.upper()
            net.mend()
            async with asyncio.timeout(30):
                while "wasn't done" in await bob.do("back again"):
                    pass
            assert "Chips: " in await ann.do("balance")
            await cy.expect("back again")
            assert "anyone there?" not in cy.transcript
            for caller in (ann, bob, cy):
                caller.hang_up()

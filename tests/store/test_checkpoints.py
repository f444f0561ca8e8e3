"""Up to SQLite 3.51.2 a checkpoint beside a commit can corrupt the file, so none may run beside one."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from door.store import _sqlite_log

pytestmark = pytest.mark.full_cost  # A checkpoint lasts as long as its syncs.

LIMIT = 256 * 1024
EVENT = b"1" * 20_000


@pytest.fixture
def short_log(monkeypatch):
    monkeypatch.setattr(_sqlite_log, "LIMIT_BYTES", LIMIT)


def log_size(path):
    return path.with_name(f"{path.name}-wal").stat().st_size


def can_write(path):
    with closing(sqlite3.Connection(path, timeout=0, isolation_level=None)) as rival:
        try:
            rival.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


@pytest.fixture
def checkpoints(path, monkeypatch):
    """For each checkpoint that is asked for, whether another connection could have written."""
    seen, connect = [], sqlite3.connect

    def traced(*args, **options):
        db = connect(*args, **options)
        db.set_trace_callback(lambda sql: "wal_checkpoint" in sql and seen.append(can_write(path)))
        return db

    monkeypatch.setattr(sqlite3, "connect", traced)
    return seen


async def test_no_connection_checkpoints_by_itself(store):
    driver = store._driver
    async with driver.transaction() as writer, driver.snapshot() as snapshot:
        for db in (writer, driver, snapshot):
            assert await db.fetch("PRAGMA wal_autocheckpoint") == [(0,)]


async def test_nobody_can_write_during_a_checkpoint(short_log, checkpoints, store):
    for _ in range(40):
        await store.streams.append("chat", 0, EVENT)
    assert len(checkpoints) >= 3 and not any(checkpoints)


async def test_busy_nodes_keep_the_log_short_and_lose_nothing(short_log, connect, path):
    nodes = [await connect() for _ in range(3)]
    sizes = []

    async def work(number, node):
        for count in range(1, 61):
            await node.streams.append(f"chat{number}", 0, EVENT)
            assert len(await node.streams.read(f"chat{number}", count - 1)) == 1
            sizes.append(log_size(path))

    await asyncio.gather(*(work(*each) for each in enumerate(nodes)))
    assert max(sizes) < 4 * LIMIT  # of 20 times that written
    assert await nodes[0].problems() == []


async def test_short_lived_nodes_keep_the_log_short_beside_an_idle_one(short_log, store, connect, path):
    for _ in range(30):
        door = await connect()
        await door.streams.append("chat", 0, EVENT)
        await door.close()
    assert log_size(path) < 2 * LIMIT


async def test_a_long_read_stops_no_write_and_the_log_shrinks_after_it(short_log, store, other, path):
    async with other._driver.snapshot() as reading:
        await reading.fetch("SELECT COUNT(*) FROM accounts")
        for _ in range(25):
            await store.streams.append("chat", 0, EVENT)
        assert log_size(path) > 2 * LIMIT
    for _ in range(2):
        await store.streams.append("chat", 0, EVENT)
    assert log_size(path) <= LIMIT


async def test_opening_checking_backing_up_and_closing_copy_nothing_beside_a_node(connect, path, tmp_path):
    node = await connect()
    before = path.stat().st_size
    await node.streams.append("chat", 0, EVENT * 250)  # past SQLite's own limit of 1,000 pages
    command = await connect(create=False)
    await command.next_id("node")
    assert await command.problems() == []
    await command.back_up(tmp_path / "copy.db")
    await command.close()
    assert path.stat().st_size == before
    await node.close()
    assert path.stat().st_size > len(EVENT) * 250
    assert list(path.parent.iterdir()) == [path]

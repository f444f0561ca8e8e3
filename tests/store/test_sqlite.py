"""What only the SQLite driver does: files, locks and query plans."""

import asyncio
import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from door.chips import Tally
from door.errors import SetupError
from door.store.errors import Unavailable
from door.store.records import HandOpening, LogEntry
from door.store.store import open_store
from tests.store.builders import buy_in, change, sign_up

NODE = """
import asyncio, pathlib, sys
from door.store.store import open_store

async def main():
    print("ready", flush=True)
    sys.stdin.readline()
    store = await open_store(pathlib.Path(sys.argv[1]))
    print(await store.next_id("node"))
    await store.close()

asyncio.run(main())
"""


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def replace_with_foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


@pytest.mark.slow
async def test_ten_processes_start_at_once_on_an_empty_folder(path):
    pipe, root = asyncio.subprocess.PIPE, Path(__file__).parents[2]
    nodes = [
        await asyncio.create_subprocess_exec(
            sys.executable, "-c", NODE, path, stdin=pipe, stdout=pipe, cwd=root
        )
        for _ in range(10)
    ]
    for node in nodes:
        await node.stdout.readline()
    outputs = await asyncio.gather(*(node.communicate(b"\n") for node in nodes))
    assert sorted(int(stdout) for stdout, _ in outputs) == list(range(1, 11))


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX")
async def test_the_files_are_private_and_json_is_text(store, outsider, path):
    await store.tables.commit(change(1, 1))
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
    assert outsider.execute("SELECT state FROM tables").fetchall() == [('{"version":1}',)]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"\n"), "not a pokerdoor database"),
        (lambda path: path.write_bytes(b"notes\n" * 999), "not a pokerdoor database"),
        (replace_with_foreign, "not a pokerdoor database"),
        (lambda path: os.truncate(path, 8192), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer pokerdoor"),
    ],
)
async def test_an_unusable_file_gets_one_line_and_is_left_alone(connect, path, spoil, message):
    await (await connect()).close()
    spoil(path)
    content, threads = path.read_bytes(), set(threading.enumerate())
    with pytest.raises(SetupError, match=message) as refusal:
        await connect()
    assert "\n" not in str(refusal.value)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == {path: content}
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()


async def test_a_missing_database_is_not_created_unasked(path):
    with pytest.raises(SetupError, match="no database"):
        await open_store(path, create=False)
    assert not path.parent.exists()


@pytest.mark.parametrize("below", ["door.db", "state/door.db"])
async def test_a_folder_that_cannot_be_made(tmp_path, below):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="state folder"):
        await open_store(tmp_path / "file" / below)


async def test_odd_characters_in_a_path_stay_text(tmp_path):
    path = tmp_path / "a b%20#é" / "door.db"
    await (await open_store(path)).close()
    assert path.stat().st_size > 0


async def test_a_lock_is_waited_for_but_not_for_ever(store, connect, outsider):
    hasty = await connect(lock_wait_s=0.05)
    outsider.execute("BEGIN IMMEDIATE")
    patient = asyncio.create_task(store.next_id("hand"))
    with pytest.raises(Unavailable, match="locked"):
        await hasty.next_id("hand")
    assert await hasty.presence.retire(silent_since=1) == []  # no write, so no wait
    outsider.execute("ROLLBACK")
    assert await patient == 1
    assert await hasty.next_id("hand") == 2


async def test_a_full_disk_loses_nothing_and_passes(store):
    large = change(1, 1, events=b"1" * 100_000, transfers=(buy_in(-1, 1, 5),))
    await store._writer.run(lambda tx: tx.execute("PRAGMA max_page_count = 1"))
    with pytest.raises(Unavailable, match="disk is full"):
        await store.tables.commit(large)
    assert await store.tables.load(1) is None
    await store._writer.run(lambda tx: tx.execute("PRAGMA max_page_count = 1000000"))
    await store.tables.commit(large)
    assert await store.problems() == []


async def test_the_watcher_survives_a_failing_poll(store, other, outsider, caplog):
    heard = asyncio.Queue()
    outsider.execute("ALTER TABLE announcements RENAME TO hidden")
    store.streams.watch(lambda *hint: heard.put_nowait(hint))
    while "Can't hear" not in caplog.text:
        await store.hands.count()
    outsider.execute("ALTER TABLE hidden RENAME TO announcements")
    await other.streams.append("chat", 0, b"1")
    assert await heard.get() == ("chat", 1)


async def test_everyday_work_does_not_grow_with_history(store, monkeypatch):
    """Counts SQLite's virtual machine steps, which a scan would multiply."""
    steps = 0

    def count():
        nonlocal steps
        steps += 1

    async def play(n):
        first = change(
            n,
            1,
            due_at=1.0,
            members=(1,),
            transfers=(buy_in(1, n, 1),),
            opening=HandOpening(n, b"{}", (1,)),
            log=(LogEntry(n, 0, 0.0, b"1"),),
            tallies=(Tally(n, "won", 1),),
        )
        await store.tables.commit(first)
        await store.tables.commit(change(n, 2, closed=True))

    async def cost(n):
        before = steps
        await play(n)
        tables, hands = store.tables, store.hands
        await asyncio.gather(
            *(tables.all_open(), tables.open_numbers(), tables.with_stacks(), tables.due(9)),
            *(tables.by_number(1), tables.of_member(1), store.ledger.holdings(1)),
            *(hands.load(n), hands.count(), hands.net_transfers(n), hands.recent(1, status="playing")),
            *(hands.recent(1), hands.recent(1, player=1), hands.recent(1, player=2)),
            *(store.tallies.leaders("won", 1), store.streams.tail("table:1", 1)),
        )
        return steps - before

    monkeypatch.setattr("door.store.sqlite.read_quickly", lambda *_: None)  # It has a counter of its own.
    await sign_up(store, "Ann")
    for connection in (store._driver._reader, store._driver._writer):
        await connection._db.set_progress_handler(count, 1)
    await play(1)
    early = await cost(2)
    await asyncio.gather(*map(play, range(3, 500)))
    assert await cost(500) < early * 1.2


async def test_a_long_read_leaves_the_loop_and_its_transaction_stands(store):
    threads = set()
    long = (
        "SELECT here((WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        " SELECT SUM(i) FROM n))"
    )
    driver = store._driver
    for db in (driver._reader, driver._quick_reader, driver._writer):
        await db._db.create_function("here", 1, lambda n: threads.add(threading.current_thread()) or n)

    async def job(tx, size):
        await tx.executemany("INSERT INTO counters VALUES (?, ?)", [(f"n{size}", size)])
        return await tx.fetch(long, (size,))

    for size, on_loop in ((10, True), (10_000, False)):
        threads.clear()
        total = [(size * (size + 1) // 2,)]
        assert await driver.fetch(long, (size,)) == total
        assert await store._writer.run(partial(job, size=size)) == total
        assert {thread is threading.main_thread() for thread in threads} == {on_loop}
        assert await store.next_id(f"n{size}") == size + 1


_HOLD = """
import os, signal, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("BEGIN IMMEDIATE")
os.kill(os.getpid(), signal.SIGSTOP)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists its locks")
async def test_a_paused_holder_of_the_lock_is_named(path, connect, caplog, monkeypatch):
    monkeypatch.setattr("door.store.sqlite.LOCK_REPORT_S", 0)
    store = await connect(lock_wait_s=0.05)
    with subprocess.Popen([sys.executable, "-c", _HOLD, path]) as holder:
        try:
            os.waitpid(holder.pid, os.WUNTRACED)
            with pytest.raises(Unavailable, match=f"locked by process {holder.pid}, which is paused"):
                await store.next_id("hand")
            assert caplog.text.count(f"process {holder.pid}") == 1
            assert await store.hands.count() == 0
        finally:
            holder.kill()
    assert await store.next_id("hand") == 1

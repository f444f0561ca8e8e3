"""What only the PostgreSQL driver has to get right."""

import asyncio

import pytest

from door.errors import SetupError
from door.store.errors import Conflict, Interrupted, SqlError, Undecided
from door.store.store import open_store
from tests.store.builders import buy_in, change, sign_up
from tests.support.client import play_out
from tests.support.pub import Pub

pytest.importorskip("asyncpg")
from door.store import _rows, copying
from door.store.postgres_connection import Connection

pytestmark = pytest.mark.parametrize("database", ["postgres"], indirect=True)


@pytest.fixture
async def outsider(store, database):
    db = await Connection.open(database, 5, slow=True)
    yield db
    db.drop()


async def test_the_two_schemas_have_the_same_tables_and_columns(outsider, path):
    sqlite = await open_store(path)
    ours = {
        (shape.name, column) for shape in await copying.shapes_in(sqlite._driver) for column in shape.columns
    }
    await sqlite.close()
    rows = await outsider.fetch(
        "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'pokerdoor'"
    )
    apart = (*copying.LEFT_BEHIND, "writers", "schema_version")
    assert {tuple(row) for row in rows if row[0] not in apart} == ours


async def test_nodes_that_start_together_build_the_schema_once(connect):
    stores = await asyncio.gather(*(connect() for _ in range(4)))
    assert sorted(await asyncio.gather(*(store.next_id("node") for store in stores))) == [1, 2, 3, 4]


async def test_a_newer_schema_is_refused(outsider, connect):
    await outsider.execute("UPDATE schema_version SET version = 99")
    with pytest.raises(SetupError, match="newer pokerdoor"):
        await connect()


async def test_bad_addresses_are_explained_without_the_password(database):
    secret = database.replace("postgres@", "postgres:hunter2@")
    for url, reason in {
        f"{secret}x": "doesn't exist",
        "postgresql://ann:hunter2@127.0.0.1:port/x": "isn't a database's address",
        "mysql://ann:hunter2@127.0.0.1/x": "starts with postgresql://",
    }.items():
        with pytest.raises(SetupError, match=reason) as raised:
            await open_store(url)
        assert "hunter2" not in str(raised.value)


async def test_a_move_passes_a_lock_on_shared_data_and_another_tables_row(store, outsider):
    await store.tables.commit(change(1, 1))
    await store.tables.commit(change(2, 1))
    await outsider.execute(
        "BEGIN; SELECT FROM schema_version FOR UPDATE; SELECT FROM tables WHERE id = 2 FOR UPDATE"
    )
    await store.tables.commit(change(1, 2))
    blocked = asyncio.create_task(store.tables.commit(change(2, 2)))
    while not await outsider.fetch("SELECT FROM pg_locks WHERE NOT granted"):
        assert not blocked.done()
    await outsider.execute("UPDATE tables SET version = 2 WHERE id = 2; COMMIT")
    with pytest.raises(Conflict):
        await blocked


@pytest.mark.parametrize("reached_the_server", [True, False])
async def test_a_line_lost_at_commit_writes_exactly_once(store, monkeypatch, reached_the_server):
    execute, faults = Connection.execute, [Interrupted("lost")]

    async def flaky(db, sql, params=()):
        if not (sql.endswith("COMMIT") and faults):
            return await execute(db, sql, params)
        if reached_the_server:
            await execute(db, sql)
        raise faults.pop()

    monkeypatch.setattr(Connection, "execute", flaky)
    assert await store.streams.append("chat", 0, b"[]") == 1
    assert (len(await store.streams.read("chat", 0)), faults) == (1, [])


async def test_every_connection_comes_back_by_itself(store, other, outsider):
    heard = asyncio.Event()
    other.streams.watch(lambda stream, seq: heard.set())
    ann = await sign_up(store, "Ann")
    await outsider.fetch(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    await store.tables.commit(change(1, 1, transfers=(buy_in(ann, 1, 100),)))
    assert (await store.ledger.holdings(ann)).stacks == {1: 100}
    while not heard.is_set():
        await store.streams.append("chat", 0, b"[]")


async def test_the_ledger_is_guarded_and_checked(store, outsider):
    await sign_up(store, "Ann")
    for sql in ("UPDATE transfers SET chips = 1", "TRUNCATE transfers", "UPDATE balances SET chips = -1"):
        with pytest.raises(SqlError):
            await outsider.execute(sql)
    await outsider.execute("UPDATE balances SET chips = 7 WHERE owner = 1")
    assert "Purse(1, 0) holds 7 chips" in (await store.problems())[0]


async def test_an_installation_is_copied_across_and_backed_up_whole(tmp_path, database, monkeypatch):
    monkeypatch.setattr(_rows, "PAGE", 2)

    async def visit(state, url, *, first):
        pub = Pub(state, url)
        alice, bob = await pub.call("alice"), await pub.call("bob")
        if first:
            for line in ("/set theme red", "join #gone", "/disband", "start", "deal"):
                await alice.do(line)
            await play_out(alice)
            await bob.do("video")
            await bob.do("d")
        await alice.news()
        seen = [
            await caller.do(line)
            for caller in (alice, bob)
            for line in ("balance", "history", "/set", "hand")
        ]
        await (await pub.call(f"new{state.name}")).do(f"join #{state.name}")
        seen.append((await pub.node.store.chat.channels.find(f"#{state.name}")).id)
        assert await pub.problems() == []
        if url:
            await pub.node.store.back_up(tmp_path / "c" / "pokerdoor.db")
            await pub.node.store.back_up(tmp_path / "c" / "pokerdoor.db")
        await pub.close()
        return seen

    for name in "abc":
        (tmp_path / name).mkdir()
    *before, channel = await visit(tmp_path / "a", None, first=True)
    await copying.copy_to_postgres(tmp_path / "a" / "pokerdoor.db", database, lambda: None)
    assert await visit(tmp_path / "b", database, first=False) == [*before, channel + 1]
    assert await visit(tmp_path / "c", None, first=False) == [*before, channel + 2]
    with pytest.raises(SetupError, match="used already"):
        await copying.copy_to_postgres(tmp_path / "a" / "pokerdoor.db", database, lambda: None)


async def test_a_commit_whose_fate_cannot_be_learned_says_so(connect, monkeypatch):
    store, execute = await connect(lock_wait_s=0), Connection.execute

    async def gone(*args, **options):
        raise Interrupted("lost")

    async def last_words(db, sql, params=()):
        await execute(db, sql, params)
        if sql.endswith("COMMIT"):
            monkeypatch.setattr(Connection, "open", gone)
            await gone()

    monkeypatch.setattr(Connection, "execute", last_words)
    with pytest.raises(Undecided):
        await store.next_id("hand")


async def test_a_node_is_told_only_of_the_tables_that_it_follows(store, other):
    heard, followed = asyncio.Queue(), {"house"}
    other.streams.follow("house", followed)
    other.streams.watch(lambda *hint: heard.put_nowait(hint))
    store._driver._notices._demand._until.clear()  # A new node tells all, for a while.
    for table_id in (1, 2):
        await store.tables.commit(change(table_id, 1))
    await store.streams.append("chat", 0, b"[]")
    assert await heard.get() == ("chat", 1)

    followed.add("table:2")
    other.streams.follow("table:2", followed)
    assert await heard.get() == ("table:2", 1)  # which it might have missed
    for table_id in (1, 2):
        await store.tables.commit(change(table_id, 2))
    assert await heard.get() == ("table:2", 2)


async def test_a_node_that_doesnt_say_what_it_follows_is_told_of_every_table(store, other):
    heard = asyncio.Queue()
    store._driver._notices._demand._until.clear()
    await store.tables.commit(change(1, 1))
    other.streams.watch(lambda *hint: heard.put_nowait(hint))
    assert await heard.get() == ("table:1", 1)


async def test_reads_that_share_a_round_trip_each_get_their_own_answer(store):
    for table_id, version in ((1, 1), (1, 2), (2, 1)):
        await store.tables.commit(change(table_id, version))
    places = (("table:1", 0), ("table:1", 1), ("table:2", 0), ("table:2", 1), ("table:1", 0))
    reads = [asyncio.create_task(store.streams.read(*place)) for place in places]
    await asyncio.sleep(0)
    reads.pop().cancel()
    assert [[post.seq for post in posts] for posts in await asyncio.gather(*reads)] == [[1, 2], [2], [1], []]
    rows = await asyncio.gather(*map(store.tables.load, (2, 3, 1)))
    assert [row and (row.id, row.version) for row in rows] == [(2, 1), None, (1, 2)]

"""PostgreSQL through a real PgBouncer."""

import asyncio

import pytest

from door.errors import SetupError
from door.store.store import open_store
from tests.support.client import play_out
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import cluster_or_skip
from tests.support.pub import Pub

asyncpg = pytest.importorskip("asyncpg")
from door.store._postgres_start import wait_until_up  # noqa: E402

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server():
    with cluster_or_skip("fsync=off") as cluster:
        yield cluster


@pytest.fixture
def cluster(server):
    server.sql("DROP SCHEMA IF EXISTS pokerdoor CASCADE")
    return server


@pytest.mark.parametrize("ignored", ["", "search_path,lock_timeout,synchronous_commit"])
async def test_a_hand_is_played_and_backed_up_in_session_mode(cluster, tmp_path, ignored):
    with pgbouncer(cluster, pool_mode="session", ignore_startup_parameters=ignored) as url:
        pub = Pub(tmp_path, f"{url}?connect_timeout=10&keepalives=1")
        try:
            alice = await pub.call("alice")
            await alice.do("start")
            await alice.do("deal")
            await play_out(alice)
            assert await pub.problems() == []
            await pub.node.store.back_up(tmp_path / "copy.db")
        finally:
            await pub.close()
    assert cluster.sql("SELECT status FROM pokerdoor.hands ORDER BY id LIMIT 1") == "settled"
    assert cluster.sql("SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'") == "0"


async def test_nodes_start_together_and_hear_each_other_in_session_mode(cluster):
    with pgbouncer(cluster, pool_mode="session") as url:
        east, west = await asyncio.gather(open_store(url), open_store(url))
        heard = asyncio.Queue()
        west.streams.watch(lambda *hint: heard.put_nowait(hint))
        await east.streams.append("chat", 0, b"[]")
        assert await heard.get() == ("chat", 1)
        await east.close()
        await west.close()


@pytest.mark.parametrize("idle_backends", [0, 2, 5])
@pytest.mark.parametrize(("mode", "in_turns"), [("transaction", 0), ("transaction", 1), ("statement", 0)])
async def test_shared_sessions_are_refused_before_anything_is_made(cluster, mode, in_turns, idle_backends):
    with pgbouncer(cluster, pool_mode=mode, server_round_robin=in_turns) as url:
        others = [await asyncpg.connect(url) for _ in range(idle_backends)]
        await asyncio.gather(*(other.execute("SELECT pg_sleep(0.2)") for other in others))
        with pytest.raises(SetupError, match=r"transaction or statement mode.*Set pool_mode = session"):
            await open_store(url)
        for other in others:
            await other.close()
    assert cluster.sql("SELECT COUNT(*) FROM pg_namespace WHERE nspname = 'pokerdoor'") == "0"


async def test_the_poolers_refusals_are_told_and_not_waited_for(cluster):
    with pgbouncer(cluster) as url:
        for wrong, reason in {
            url.replace("hunter2", "hunter3"): "authentication failed",
            f"{url}x": "no such database",
            f"{url}?statement_timeout=9000": "unsupported startup parameter: statement_timeout",
        }.items():
            with pytest.raises(SetupError, match=f"refuses the connection: .*{reason}"):
                await wait_until_up(wrong, 60, pytest.fail)


async def test_a_database_that_is_down_behind_the_pooler_is_waited_for(cluster):
    cluster.stop()
    with pgbouncer(cluster) as url:
        await wait_until_up(f"{url}?connect_timeout=1", 60, lambda _: cluster.start())
    assert cluster.sql("SELECT 1") == "1"

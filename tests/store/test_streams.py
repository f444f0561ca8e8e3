import asyncio

import pytest

from door.store.records import Post
from tests.store.builders import change, commit_together
from tests.support.postgres import on_both

pytestmark = on_both


async def test_posts_are_numbered_for_each_stream_across_nodes(store, other):
    seqs = await asyncio.gather(*(node.streams.append("a", 1.0, b"1") for node in [store, other] * 3))
    assert sorted(seqs) == [1, 2, 3, 4, 5, 6]
    assert await store.streams.append("b", 2.0, b"2") == 1
    assert await other.streams.read("b", 0) == [Post("b", 1, 2.0, b"2")]
    assert [post.seq for post in await store.streams.read("a", 4)] == [5, 6]
    assert [post.seq for post in await store.streams.tail("a", 3)] == [4, 5, 6]


async def test_heads_of_thousands_of_streams(store):
    await commit_together(store, change(2999, 1), change(2999, 2))
    await store.streams.append("inbox:1777", 0, b"1")
    names = [f"{kind}:{n}" for kind in ("table", "inbox") for n in range(3000)]
    assert await store.streams.heads(names) == dict.fromkeys(names, 0) | {"table:2999": 2, "inbox:1777": 1}


async def test_only_changes_post_to_a_table(store):
    with pytest.raises(ValueError, match="table:1"):
        await store.streams.append("table:1", 0, b"1")


async def test_pruning_keeps_new_posts_the_last_fifty_and_the_heads(store):
    await asyncio.gather(*(store.streams.append("chat", 1.0, b"1") for _ in range(1200)))
    await commit_together(store, change(1, 1), change(1, 2), change(2, 1), change(2, 2, at=10.0))
    await store.streams.prune(before=10.0)
    assert [post.seq for post in await store.streams.read("chat", 0)] == list(range(1151, 1201))
    assert await store.streams.read("table:1", 0) == []
    assert [post.seq for post in await store.streams.read("table:2", 0)] == [2]
    assert await store.streams.heads(["chat", "table:1"]) == {"chat": 1200, "table:1": 2}


async def test_watchers_hear_other_nodes_only_and_outlive_a_failing_one(store, other):
    heard = asyncio.Queue()
    store.streams.watch(lambda stream, seq: 1 / 0)
    store.streams.watch(lambda *hint: heard.put_nowait(hint))
    await store.streams.append("own", 0, b"1")
    await other.streams.append("chat", 0, b"1")
    assert await heard.get() == ("chat", 1)
    await other.tables.commit(change(5, 1))
    assert await heard.get() == ("table:5", 1)

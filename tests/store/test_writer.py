import asyncio
import random

import pytest

from door.chips import Purse, Transfer
from door.store.errors import Conflict, Overdraft, SqlError, Unavailable
from door.store.records import LogEntry
from tests.store.builders import buy_in, change, commit_together, sign_up
from tests.support.postgres import on_both

pytestmark = on_both


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ({"log": (LogEntry(404, 0, 0.0, b"{}"),)}, SqlError),
        ({"events": b"\xff"}, UnicodeDecodeError),
        ({"transfers": (buy_in(-1, 3, -5),)}, ValueError),
        ({"transfers": (buy_in(-1, 3, 2**70),)}, OverflowError),
    ],
)
async def test_a_broken_change_fails_alone(store, fault, error):
    changes = [change(n, 1, transfers=(buy_in(-1, n, 10),)) for n in (1, 2, 4, 5)]
    changes.insert(2, change(3, 1, **fault))
    outcomes, seq, ann = await asyncio.gather(
        commit_together(store, *changes), store.streams.append("chat", 0, b"1"), sign_up(store, "Ann")
    )
    assert (outcomes, seq, ann) == ([None, None, error, None, None], 1, (await store.accounts.find("ann")).id)
    assert await store.tables.open_numbers() == {1, 2, 4, 5}
    assert await store.problems() == []


async def test_a_job_that_fails_halfway_leaves_nothing(store):
    failed, _ = await asyncio.gather(sign_up(store, "Ann", -1), sign_up(store, "Bob"), return_exceptions=True)
    assert isinstance(failed, ValueError)
    assert [account.name for account in await store.accounts.all()] == ["Bob"]


@pytest.mark.parametrize("turns", range(1, 6))
async def test_cancelling_a_committer_harms_no_write(store, turns):
    commits = [
        asyncio.create_task(store.tables.commit(change(n, 1, transfers=(buy_in(-1, n, 10),)))) for n in (1, 2)
    ]
    for _ in range(turns):
        await asyncio.sleep(0)
    commits[0].cancel()
    await commits[1]
    assert [stacks for _, stacks in await store.tables.with_stacks()] == [{-1: 10}, {-1: 10}]
    assert await store.problems() == []


async def test_close_commits_what_has_queued_and_refuses_more(store, other):
    posts = [asyncio.create_task(store.streams.append("chat", 0, b"1")) for _ in range(1200)]
    await asyncio.sleep(0)
    await store.close()
    assert await asyncio.gather(*posts) == list(range(1, 1201))
    assert await other.streams.heads(["chat"]) == {"chat": 1200}
    for late in (store.next_id("hand"), store.tables.load(1)):
        with pytest.raises(Unavailable, match="closed"):
            await late


async def test_two_nodes_racing_for_a_version_have_one_winner(store, other):
    for version in range(1, 21):
        [ours], [theirs] = await asyncio.gather(
            commit_together(store, change(1, version, action_id="ours")),
            commit_together(other, change(1, version, action_id="theirs")),
        )
        assert {ours, theirs} == {None, Conflict}


async def test_ids_are_unique_across_nodes_and_restarts(store, other, connect):
    ids = await asyncio.gather(*(node.next_id(name) for node in [store, other] * 5 for name in "ab"))
    assert sorted(ids[::2]) == sorted(ids[1::2]) == list(range(1, 11))
    await store.close()
    assert await (await connect()).next_id("a") == 11


async def test_random_play_on_two_nodes_matches_a_model_and_always_checks_clean(store, other):
    rng = random.Random(1)
    players = [await sign_up(store, name, 100) for name in "ABC"]
    await commit_together(store, *(change(n, 1) for n in (1, 2, 3, 4)))
    model = {Purse(player, n): 0 if n else 100 for player in players for n in range(5)}
    refused = []

    async def play(node, table_id):
        purses = [purse for purse in model if purse.table_id in (0, table_id)]
        for version in range(2, 40):
            while True:
                move = Transfer(*rng.sample(purses, 2), rng.randint(0, 40), "test")
                try:
                    await node.tables.commit(change(table_id, version, transfers=(move,)))
                    break
                except Overdraft:
                    refused.append(move)
            model[move.source] -= move.chips
            model[move.target] += move.chips

    playing = asyncio.gather(play(store, 1), play(store, 2), play(other, 3), play(other, 4))
    while not playing.done():
        assert await store.problems() == []
    await playing
    assert refused
    assert {purse: await other.ledger.balance(purse) for purse in model} == model

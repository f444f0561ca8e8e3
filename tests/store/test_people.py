import asyncio

from door.chips import BANK, Purse
from door.store.errors import NameTaken
from door.store.house import AuditLine
from door.store.records import Account, Holdings, Login
from tests.store.builders import buy_in, change, commit_together, sign_up
from tests.support.postgres import on_both

pytestmark = on_both


def login(player, node_id, token="first"):
    return Login(
        player=player,
        name=["", "zed", "Bob", "amy"][player],
        node_id=node_id,
        node_name=f"node{node_id}",
        token=token,
        transport="telnet",
        address="here",
        since=1.0,
    )


async def test_accounts(store):
    ann = await sign_up(store, "Ann", at=5.0)
    await sign_up(store, "Bob", 0, at=9.0)
    await sign_up(store, "Cy", 0, at=9.0, address="there")
    assert not await store.accounts.any_sysop()
    await store.house.set_sysop(ann, True, AuditLine(0, "boss", "promoted ann"))
    await store.accounts.set_password(ann, "new")
    expected = Account(id=1, name="Ann", password_hash="new", sysop=True, created_at=5.0)
    assert await store.accounts.find("ann") == await store.accounts.get(ann) == expected
    assert await store.accounts.find("nobody") is await store.accounts.get(9) is None
    assert await store.accounts.any_sysop()
    assert [await store.accounts.signups_since("here", since) for since in (0, 6, 10)] == [2, 1, 0]


async def test_a_name_goes_to_one_of_two_nodes(store, other):
    outcomes = await asyncio.gather(sign_up(store, "Ann"), sign_up(other, "ANN"), return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {int, NameTaken}
    assert await store.ledger.balance(BANK) == -1000


async def test_a_top_up_counts_real_stacks_and_comes_once_a_day(store, other):
    ann = await sign_up(store, "Ann", 100)
    await commit_together(
        store,
        change(1, 1, transfers=(buy_in(ann, 1, 60),)),
        change(2, 1, practice=True, transfers=(buy_in(ann, 2, 900, practice=True),)),
    )
    assert await store.ledger.holdings(ann) == Holdings(40, {1: 60})
    assert await store.ledger.top_up(ann, 100, 7, 0.0) == 0
    given = await asyncio.gather(*(node.ledger.top_up(ann, 250, 7, 0.0) for node in (store, other)))
    assert sorted(given) == [0, 150]
    assert await store.ledger.top_up(ann, 300, 7, 0.0) == 0
    assert await store.ledger.top_up(ann, 300, 8, 0.0) == 50
    assert await store.ledger.balance(Purse(ann)) == 240


async def test_a_login_replaces_the_last_unless_told_not_to(store):
    first, second = login(1, 1), login(1, 2, "second")
    assert await store.presence.log_in(first, replace=False) is None
    assert await store.presence.log_in(second, replace=False) == first
    assert await store.presence.log_in(second) == first
    assert not await store.presence.log_out(1, "first")
    assert await store.presence.nodes_of([1, 2]) == {1: 2}
    assert await store.presence.log_out(1, "second")
    assert await store.presence.online() == []


async def test_retiring_nodes(store):
    for n in (1, 2, 3):
        assert not await store.presence.beat(n, f"node{n}", n)
        await store.presence.log_in(login(n, n))
    assert [each.name for each in await store.presence.online()] == ["amy", "Bob", "zed"]
    assert await store.presence.retire() == []
    assert await store.presence.retire(silent_since=2.5, spare=1) == [login(2, 2)]
    assert await store.presence.beat(1, "node1", 9)
    assert await store.presence.retire(node_id=1, name="node3") == [login(3, 3), login(1, 1)]
    assert not await store.presence.beat(1, "node1", 9)


async def test_a_login_on_a_retired_node_counts_as_silent(store):
    await store.presence.log_in(login(1, 4))
    assert await store.presence.retire(name="node5") == []
    assert await store.presence.retire(silent_since=0, spare=4) == []
    assert await store.presence.retire(silent_since=0) == [login(1, 4)]

"""Renaming and deleting accounts while a node runs."""

import re

import pytest

from door.errors import Refusal
from door.games.contract import Player
from door.messages._headlines import BigPot
from door.services.accounts._roster import Roster
from door.services.runtime import ARRIVALS, THE_SHELL, AuditTrail
from door.store._rows import shapes_in
from door.store.sqlite_setup import open_sqlite
from tests.calls.scenes import seated
from tests.night.scenes import code_in
from tests.released.conftest import old  # noqa: F401 (a fixture)
from tests.support.postgres import on_both
from tests.tournament_calls.scenes import entered


async def change(pub, name, new=None):
    roster = Roster(pub.node.store, AuditTrail(pub.node.store, pub.clock), pub.clock)
    account = await pub.node.accounts.require(name)
    done = await (roster.rename(THE_SHELL, account, new) if new else roster.delete(THE_SHELL, account))
    await pub.settle()
    return done


async def log_off(pub, caller):
    caller.send("logoff")
    await caller.closed()
    # The line closes before the departure is posted.
    while not any(
        b"departed" in post.events and caller.name.encode() in post.events
        for post in await pub.node.store.streams.tail(ARRIVALS, 1)
    ):
        await pub.settle()
    await pub.settle()


async def traces(pub, name):
    """The rows that hold a name, but for the audit trail and its posts to the nodes."""
    copy = pub.state / "copy.db"
    copy.unlink(missing_ok=True)
    await pub.node.store.back_up(copy)
    db = await open_sqlite(copy, create=False, lock_wait_s=5)
    try:
        rows = [
            f"{shape.name} {row}"
            for shape in await shapes_in(db)
            for row in await db.fetch(f"SELECT * FROM {shape.name}")
            if shape.name != "deeds"
        ]
    finally:
        await db.close()
    word = re.compile(rf"(?<![\w+/]){name}(?![\w+/]|\[AI)", re.IGNORECASE)
    return [row for row in rows if word.search(row) and "house.renamed" not in row]


@pytest.fixture
async def bob(pub):
    """He is online. Ann has played with him, talked, made the news and gone."""
    ann, bob = await seated(pub, "Ann", "Bob")
    for caller, line in (
        *((ann, "deal"), (bob, "bet 5"), (ann, "fold"), (ann, "quit")),
        *((ann, "say my own words"), (bob, "say bye ann, and Anna"), (ann, "/token new Robo")),
        (ann, "/token give Robo 100"),
    ):
        await caller.do(line)
    await pub.node.feed.post("news:pots", BigPot(pub.clock.now(), Player(1, "Ann"), "Draw", 500))
    await pub.node.seasons.latest()
    await log_off(pub, ann)
    return bob


@on_both
async def test_a_rename_reaches_hands_news_and_chat(pub, bob):
    chips = await pub.node.accounts.chips(1)
    assert await change(pub, "ann", "Zoë") == "Zoë"
    assert await traces(pub, "Ann") == []
    assert "Zoë" in repr((await pub.node.records.hand(1, 2)).events)
    assert (await pub.node.seasons.latest())[0].player.name == "Zoë"
    assert (await pub.node.accounts.require("zoë")).id == 1
    assert await pub.node.accounts.chips(1) == chips
    newcomer = await pub.call("Ann")
    assert re.search(r"Zo.+my own words\n.*bye Zo.+, and Anna", newcomer.welcome)
    assert (await pub.node.store.house.deeds(1))[0].text == "renamed Ann to Zoë"
    assert await pub.problems() == []


@on_both
async def test_a_deletion_takes_bots_and_words_and_leaves_the_ledger_whole(pub, bob):
    account = await pub.node.accounts.require("Ann")
    assert await change(pub, "ann") == "Ann and Robo[BOT]"
    assert await traces(pub, "(Ann|Robo|my own words)") == []
    assert [each.name for each in await pub.node.accounts.all()] == ["Bob"]
    assert [await pub.node.accounts.chips(player) for player in (1, 3)] == [0, 0]
    assert await pub.node.store.bots.all() == []
    assert [name for name, _ in (await pub.node.seasons.leaders(9)).all_time] == ["Bob"]
    assert "deleted#1" in await bob.do("replay 1")
    newcomer = await pub.call("Ann")
    assert "bye deleted#1, and Anna" in newcomer.welcome
    assert "my own words" not in newcomer.welcome
    assert (await pub.node.store.house.deeds(1))[0].text == "deleted Ann and Robo[BOT]"
    assert await pub.problems() == []
    late = pub.node.presence.new_login(Player(account.id, account.name), "telnet", "127.0.0.1")
    with pytest.raises(Refusal, match="just renamed or deleted"):
        await pub.node.presence.log_in(late)


@pytest.mark.parametrize("new", ["Zoe", None])
async def test_not_while_online_or_seated(pub, new):
    ann, _ = await seated(pub, "Ann", "Bob")
    with pytest.raises(Refusal, match="Ann is online"):
        await change(pub, "Ann", new)
    ann.hang_up()
    while await pub.node.store.presence.login_of(1):
        await pub.settle()
    with pytest.raises(Refusal, match="seat in table 1"):
        await change(pub, "Ann", new)


@pytest.mark.slow
@on_both
async def test_an_entrant_is_renamed_but_not_deleted(pub):
    ann, bob = await entered(pub, "start tournament holdem", "Ann", "Bob")
    await log_off(pub, bob)
    with pytest.raises(Refusal, match="entered tournament 1"):
        await change(pub, "Bob")
    await change(pub, "Bob", "Rob")
    await ann.do("unregister")
    assert await traces(pub, "Bob") == []
    assert await pub.problems() == []


@pytest.mark.slow
@on_both
async def test_a_node_does_not_write_an_old_name_back(pub):
    ann, bob = await pub.call("Ann"), await pub.call("Bob")
    await bob.do(f"join {code_in(await ann.do('start private holdem'))}")
    await bob.do("quit")
    await log_off(pub, bob)
    await change(pub, "Bob")
    assert "deleted#2" in await ann.do("ledger")
    await ann.do("quit")
    assert await traces(pub, "Bob") == []
    assert await pub.problems() == []


@pytest.mark.slow
@on_both
@pytest.mark.parametrize("deleting", [False, True])
async def test_everyone_in_a_released_database(pub, old, deleting):  # noqa: F811
    await pub.serve()
    for account in await pub.node.accounts.all():
        await pub.node.moderation.hang_up(account.id, "")
    for _ in range(10):  # until their hands are over
        await pub.clock.advance(30)
    for account in await pub.node.accounts.all():
        await pub.node.admin.set_sysop(THE_SHELL, account, False)
        new = await change(pub, account.name, None if deleting else f"Caller{account.id}")
        assert deleting or new.endswith("@OWL") == account.name.endswith("@OWL")
    left = await traces(pub, f"({'|'.join(old.facts['chips'])})")
    kept = ("transfers",) if deleting else ("transfers", "board_accounts")  # the board has its own alias
    assert [row for row in left if not row.startswith(kept)] == []
    assert await pub.problems() == []

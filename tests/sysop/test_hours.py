"""`pokerdoor close`, `open` and `who`."""

import asyncio

import pytest

from door.services.runtime import THE_SHELL, AuditTrail
from door.services.sysop._hours import NOTICE_S, UNTIMED_WAIT_S, close_door, open_door
from door.store.errors import Unavailable
from tests.boards.client import EchoedClient
from tests.boards.conftest import greeting
from tests.boards.drops import door32, write
from tests.night.scenes import code_in, guest
from tests.support.client import PASSWORD, Client
from tests.support.postgres import on_both
from tests.support.process import serving, shell
from tests.sysop.scenes import turned_away
from tests.tournament_calls.scenes import entered
from tests.web.test_bots import connect, new_token

NOTICE = "The door is closed: Back at 9."


async def close(pub):
    await close_door(pub.node.store, AuditTrail(pub.node.store, pub.clock), THE_SHELL, "Back at 9.")
    await pub.settle()


async def reopen(pub):
    assert await open_door(pub.node.store, AuditTrail(pub.node.store, pub.clock), THE_SHELL)
    await pub.settle()


async def online(pub):
    return [login.name for login in await pub.node.presence.online(guests=True)]


@on_both
async def test_the_hand_finishes_and_then_only_sysops_stay(room):
    pub = room.pub
    await room.deal()
    await close(pub)
    assert NOTICE in await room.news(room.bob)
    await pub.clock.advance(NOTICE_S + 2)
    room.bob.hang_up()
    room.bob = await pub.call("Bob", room.west)
    news = await room.do(room.bob, "fold")
    assert "wins" in news and "next hand starts" not in news
    await pub.clock.advance(2)
    assert "Your chips are saved" in await room.bob.closed()
    assert NOTICE in await turned_away(pub, "Bob", room.west)
    news = await room.do(room.ann, "start")
    assert "is closed, so no new hand" in news and "disconnected" not in news
    await pub.clock.advance(12)
    assert "Your hand:" not in await room.news(room.ann)
    assert not room.east.shut_down.is_set()

    await reopen(pub)
    assert "open again" in await room.news(room.ann)
    room.bob = await pub.call("Bob", room.west)
    await pub.clock.advance(15)
    assert "Hand 2 at table 1" in room.bob.welcome + await room.news(room.bob)
    assert await pub.problems() == []


@on_both
async def test_it_outlasts_a_restart_and_a_cancelled_shutdown(room):
    pub = room.pub
    await close(pub)
    await room.east.stop()
    await room.west.stop()
    later = await pub.serve()
    assert NOTICE in await turned_away(pub, "Bob", later)
    assert "Create account" not in await turned_away(pub, "Newcomer", later)
    ann = await pub.call("Ann")
    assert "Hello, Ann" in ann.welcome and NOTICE in ann.welcome
    await ann.do("/shutdown 5")
    assert "Play goes on" not in await ann.do("/shutdown cancel")
    assert "is closed, so no new hand" in await ann.do("start")


async def test_ssh_is_closed_to_all_but_sysops(room, ssh):
    await close(room.pub)
    for name in ("Bob", "Newcomer"):
        async with ssh(name, password=PASSWORD) as caller:
            told = await caller.closed()
            assert NOTICE in told and "Hello" not in told
    async with ssh("Ann", password=PASSWORD) as ann:
        await ann.expect("Hello, Ann")


@on_both
async def test_a_boards_newcomer_is_told_once_and_gets_no_account(pub):
    (pub.state / "pokerdoor.yaml").write_text("boards: [{id: OWL, addresses: [127.0.0.1], name_field: 1}]")
    port = await (await pub.serve()).listeners.open_rlogin("127.0.0.1", 0)
    await close(pub)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(greeting("alice"))
    told = await EchoedClient(reader, writer).closed()
    writer.close()
    assert told.count(NOTICE) == 1 and "Hello" not in told
    assert await pub.node.store.accounts.boards() == []


async def test_the_page_guests_and_bots(pub):
    ann = await pub.call("ann", sysop=True)
    token, code = await new_token(ann), code_in(await ann.do("start private holdem"))
    gus, bot, bob = await guest(pub, "gus", code), await connect(pub, token), await pub.browse("bob")
    await close(pub)
    await pub.clock.advance(NOTICE_S + 1)
    assert NOTICE in await gus.closed()
    for socket in (bot, bob):
        assert NOTICE in (await socket.until("bye"))["text"]
    late = await pub.browse()
    for kind, fields in (
        ("login", {"token": token}),
        ("login", {"token": bob.welcome["token"]}),
        ("login", {"name": "bob", "password": PASSWORD}),
        ("signup", {"name": "cy", "password": PASSWORD}),
        ("guest", {"name": "di", "code": code}),
    ):
        reply = await late.request(kind, **fields)
        assert (reply["code"], reply["message"]) == ("unavailable", NOTICE)
    assert "Nickname" not in await turned_away(pub, code, pub.servers[0])
    assert not await pub.node.accounts.find("cy")
    await pub.browse("ann")
    await reopen(pub)
    await late.enter("login", token=bob.welcome["token"])


async def test_a_video_hand_is_waited_for_and_then_kept(pub):
    bob = await pub.call("Bob")
    for line in ("video", "bet 1", "deal"):
        await bob.do(line)
    assert await pub.node.store.hands.kinds_in_play(pub.clock.now())
    await close(pub)
    await pub.clock.advance(UNTIMED_WAIT_S - 2)
    assert await online(pub) == ["Bob"]
    await pub.clock.advance(3)
    assert "Your chips are saved" in await bob.closed()
    assert await pub.node.store.hands.kinds_in_play(pub.clock.now())


async def test_a_tournament_stands_still_and_then_goes_on(pub):
    ann, bob = await entered(pub, "start tournament", "ann", "bob")
    await ann.do("begin")
    await pub.clock.advance(4)
    await close(pub)
    await pub.clock.advance(NOTICE_S)
    for caller in (ann, bob):
        await caller.do("fold")
    await pub.clock.advance(2)
    for caller in (ann, bob):
        assert "Your chips are saved" in await caller.closed()
    [before] = await pub.node.tables.open_tournaments()
    await pub.clock.advance(120)
    assert not await pub.node.store.hands.kinds_in_play(pub.clock.now())
    await reopen(pub)
    ann, bob = await pub.call("ann"), await pub.call("bob")
    await pub.clock.advance(15)
    [after] = await pub.node.tables.open_tournaments()
    assert after.state.level_ends_at >= before.state.level_ends_at + 120
    assert "Your hand:" in ann.welcome + await ann.news()
    assert await pub.problems() == []


async def test_a_node_whose_database_fails_as_it_hears_looks_again(pub, monkeypatch):
    bob = await pub.call("Bob")

    async def fail(name):
        raise Unavailable("locked")

    with monkeypatch.context() as patch:
        patch.setattr(pub.node.store.house, "bulletin", fail)
        await close(pub)
    await pub.clock.advance(NOTICE_S + 2)
    assert NOTICE in await bob.closed()


@pytest.mark.slow
@on_both
async def test_the_real_commands_with_a_server_and_a_door(tmp_path, database):
    async def run(*args, **options):
        _, out, err = await shell(*args, "--state", tmp_path, database=database, **options)
        return out + err

    (tmp_path / "pokerdoor.yaml").write_text("boards: [{id: OWL, sysop_level: 50}]")
    async with serving(tmp_path, "--node", "east", database=database) as server:
        bob = await Client.connect(server.telnet, "Bob")
        await bob.log_in()
        await bob.do("start")
        _, row, total = (await run("who")).splitlines()
        assert row.split()[:4] == ["Bob", "east", "telnet", "127.0.0.1"] and row.endswith(" 1")
        assert total == "1 caller online."
        assert NOTICE in await run("close", "Back", "at 9.")
        await bob.expect(NOTICE)
        drop = write(tmp_path / "node1", "DOOR32.SYS", door32("Cy", 1))
        assert NOTICE in await run("door", drop, "--stdio")
        assert "Hello, Cy@OWL" in await run("door", drop, "--stdio", "--board", "OWL", stdin="logoff\r")
        assert "Your chips are saved" in await bob.closed()
        bob.hang_up()
    async with serving(tmp_path, database=database) as server:
        assert NOTICE in server.banner
        assert await run("who") == f"Nobody is online.\n{NOTICE}\n"
        assert await run("open") == "The door is open.\n"
        bob = await Client.connect(server.telnet, "Bob")
        assert "Hello, Bob" in await bob.log_in()
        bob.hang_up()

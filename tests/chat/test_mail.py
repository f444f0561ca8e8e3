"""A crash may show a caller's mail twice, but never loses it. Without a crash it is shown once."""

from contextlib import contextmanager

import pytest

from commands._web.caller import SocketCaller
from commands._web.visit import SocketVisit
from commands.caller import Caller
from door.games.contract import Player
from door.messages.chat import Paged
from door.services.accounts._presence import BEAT_S, SILENT_S
from door.services.runtime import inbox
from door.session import SessionTables
from door.session._mailbox import LEAVING_S, RETRY_S
from door.store.errors import Unavailable
from tests.calls.scenes import seated
from tests.support.client import PASSWORD
from tests.support.postgres import on_both

MAIL = {"whisper bob psst": "psst", "/page bob wake up": "wake up", "/invite bob": "invites you"}
ONCE = dict.fromkeys(MAIL.values(), 1)
both_clients = pytest.mark.parametrize("client", ["terminal", "page"])


@contextmanager
def unsent():
    """The worst moment: the session has handed its news over, and none of it has left the node."""
    with pytest.MonkeyPatch.context() as patch:
        for sink in (Caller, SocketCaller):

            def receive(caller, news, pass_on=sink.receive):
                if caller.player.name != "bob":
                    pass_on(caller, news)

            patch.setattr(sink, "receive", receive)
        yield


async def crash(server):
    """Nothing more reaches the database."""
    await server.node.tasks.stop()
    await server.node.store.close()
    await server.stop()


async def call(pub, client, server):
    bob = await (pub.call if client == "terminal" else pub.browse)("bob", server)
    await pub.settle()
    return bob


async def times_shown(*calls):
    text = ""
    for each in calls:
        if hasattr(each, "frames"):
            text += "".join(frame["text"] for frame in each.got("chat"))
        else:
            text += each.transcript
    return {words: text.count(words) for words in MAIL.values()}


async def read(bob):
    await (bob.sync() if hasattr(bob, "frames") else bob.news())
    return bob


@pytest.fixture
async def ann(bar):
    ann = await bar.call("ann", bar.east)
    await ann.do("/join #den")
    return ann


async def write(bar, ann):
    for line in MAIL:
        await bar.do(ann, line)


@on_both
@both_clients
async def test_mail_outlasts_a_node_that_dies_as_it_shows_it(pub, bar, ann, client):
    with unsent():
        await call(pub, client, bar.west)
        await write(bar, ann)
        await crash(bar.west)
    bob = await call(pub, client, bar.east)
    await pub.clock.advance(SILENT_S + BEAT_S + RETRY_S)
    assert await times_shown(await read(bob)) == ONCE
    again = await read(await call(pub, client, bar.east))
    assert await times_shown(bob, again) == ONCE


@on_both
async def test_mail_for_a_dead_node_outlasts_a_second_that_dies_at_the_login(pub, bar, ann):
    await bar.call("bob")
    await crash(bar.west)
    await write(bar, ann)
    with unsent():
        await bar.call("bob", second := await pub.serve("west"))
        await crash(second)
    assert await times_shown(await bar.call("bob", await pub.serve("west"))) == ONCE


@both_clients
async def test_a_new_call_repeats_nothing_that_the_last_has_just_shown(pub, bar, ann, client):
    first = await call(pub, client, bar.west)
    await write(bar, ann)
    await read(first)
    second = await call(pub, client, bar.east)
    await pub.clock.advance(RETRY_S)
    assert await times_shown(first, await read(second)) == ONCE


@on_both
async def test_mail_is_erased_once_it_has_left_and_each_in_its_own_time(pub, bar, ann):
    await bar.call("bob")
    bob = await pub.node.accounts.require("bob")
    await write(bar, ann)
    await pub.clock.advance(LEAVING_S - 1)
    await bar.do(ann, "whisper bob later")
    await pub.clock.advance(1)
    assert [each.text for each in await pub.node.store.chat.whispers.waiting(bob.id)] == ["later"]
    await pub.clock.advance(LEAVING_S)
    await crash(bar.west)
    back = await bar.call("bob", bar.east)
    await bar.do(ann, "whisper bob at once")
    assert "at once" in await back.news()
    assert "later" not in back.transcript
    assert not any((await times_shown(back)).values())


@pytest.mark.parametrize("where", [(SessionTables, "return_to_seats"), (SocketVisit, "_welcome")])
async def test_mail_outlasts_a_login_that_fails_on_the_page(pub, bar, ann, monkeypatch, where):
    async def fail(*args):
        raise Unavailable("locked")

    await bar.log_off(await bar.call("bob"))
    await bar.do(ann, "whisper bob psst")
    with monkeypatch.context() as patch:
        patch.setattr(*where, fail)
        page = await pub.browse()
        assert not (await page.request("login", name="bob", password=PASSWORD))["ok"]
        await page.until("bye")
    await pub.settle()
    assert (await bar.call("bob")).welcome.count("psst") == 1


async def test_an_invitation_waits_for_a_login_unless_it_is_taken_back(bar, ann):
    for name in ("bob", "cat"):
        await bar.log_off(await bar.call(name))
        await bar.do(ann, f"/invite {name}")
    await bar.do(ann, "/disband #den")
    await bar.do(ann, "/join #nook")
    await bar.do(ann, "/invite bob")
    welcome = (await bar.call("bob")).welcome
    assert "#nook" in welcome
    assert "#den" not in welcome + (await bar.call("cat")).welcome


async def test_pages_from_before_an_upgrade_are_not_shown_again(pub, bar):
    bob = await pub.node.accounts.create("bob", PASSWORD, "127.0.0.1")
    await pub.node.feed.post(inbox(bob.id), Paged(Player(99, "ann"), "wake up"))
    assert "wake up" not in (await bar.call("bob")).welcome


@on_both
async def test_what_they_missed_outlasts_a_node_that_dies_at_the_login(pub):
    alice, bob = await seated(pub, "alice", "bob")
    east = pub.servers[0]
    await alice.do("deal")
    bob.hang_up()
    await alice.expect("bob hangs up")
    await pub.clock.advance(60)
    with unsent():
        await pub.browse("bob", west := await pub.serve("west"))
        await pub.settle()
        await crash(west)
    welcome = (await pub.call("bob", east)).welcome
    assert "While you were away: Hand 1" in welcome
    assert "While you were away: You ran out of time" in welcome
    await pub.clock.advance(1)
    assert "While you were away" not in (await pub.call("bob", east)).welcome


async def test_a_stored_whisper_arrives_though_its_notice_met_an_outage(pub, monkeypatch):
    async def full(*args):
        raise Unavailable("The disk is full.")

    ann, bob = await pub.call("ann"), await pub.call("bob")
    with monkeypatch.context() as patch:
        patch.setattr(pub.node.store.streams, "append", full)
        assert "You whisper" in await ann.do("whisper bob psst")
        await pub.clock.advance(4)
        assert "psst" not in await bob.news()
    await pub.clock.advance(4)
    assert (await bob.news()).count("psst") == 1

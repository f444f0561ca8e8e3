import asyncssh
import pytest

from door.errors import Refusal
from tests.nodes.room import freeze
from tests.support.client import PASSWORD
from tests.sysop.scenes import dial_from, turned_away


async def test_a_kick_hangs_up_on_another_node_and_frees_the_seat(room):
    await room.deal()
    assert "Bob is kicked" in await room.do(room.ann, "/kick bob too loud")
    assert "kicked by Ann (too loud)" in await room.bob.closed()
    assert await room.chips() == [1001, 999]
    assert "back in your seat" not in (await room.pub.call("Bob")).welcome
    assert await room.pub.problems() == []


async def test_a_kick_needs_no_help_from_a_dead_node(room):
    await room.deal()
    await freeze(room.west)
    await room.do(room.ann, "/kick bob")
    node = room.east.node
    assert [login.name for login in await node.presence.online()] == ["Ann"]
    assert await node.tables.of_caller((await node.accounts.require("bob")).id) == []


async def test_a_ban_holds_on_both_transports_and_after_a_restart_until_it_ends(room, ssh):
    assert "Bob is banned for 1 minute (spam)." in await room.do(room.ann, "/ban BOB 1m spam")
    assert "banned by Ann" in await room.bob.closed()
    assert "Bob: banned by Ann for 1 minute (spam)" in await room.ann.do("/ban")
    async with ssh("bob", password=PASSWORD) as bob:
        assert "You are banned" in await bob.closed()
    await room.west.stop()
    assert "You are banned" in await turned_away(room.pub, "bob", await room.pub.serve())
    room.pub.clock.jump(60)
    assert "Hello, Bob" in (await room.pub.call("Bob")).welcome
    assert "Nobody is banned" in await room.ann.do("/ban")


async def test_an_address_ban_ejects_and_refuses_until_it_is_lifted(room, ssh):
    try:
        cy = await dial_from("127.0.0.2", room.west, "Cy")
    except OSError:
        pytest.skip("this system has only one loopback address")
    await cy.log_in()
    assert "127.0.0.2" in await room.ann.do("/nodes west")
    await room.do(room.ann, "/ban 127.0.0.2/31")
    assert "Your address has been banned" in await cy.closed()
    assert "Your address is banned" in await (await dial_from("127.0.0.2", room.west)).closed()
    with pytest.raises(asyncssh.DisconnectError, match="banned"):
        async with ssh("Cy", password=PASSWORD, local_addr=("127.0.0.2", 0)):
            pass
    await room.do(room.ann, "/unban 127.0.0.2/31")
    assert "Hello, Cy" in await (await dial_from("127.0.0.2", room.west, "Cy")).log_in()


async def test_slips_are_refused_and_leave_no_trace(room):
    slips = {
        "/ban ann": "can't ban yourself",
        "/kick ann": "can't kick yourself",
        "/ban 127.0.0.1": "would lock you out",
        "/ban 0.0.0.0/0": "would lock you out",
        "/ban 300.1.1.1": "not a name, an address",
        "/ban nobody": "no account named nobody",
        "/ban bob 2 hours": "can't be read",
        "/ban bob 30min": "can't be read",
        "/mute bob 0": "above 0",
        "/unban bob": "no ban on Bob",
        "/demote ann": "only sysop",
        "/demote bob": "not a sysop",
        "/grant bob 0": "at least 1",
        "/shutdown cancel": "No shutdown",
        "/shutdown 99999": "at most",
    }
    before = await room.ann.do("/audit")
    for line, reason in slips.items():
        assert reason in await room.ann.do(line), line
    assert await room.ann.do("/audit") == before
    assert await room.news(room.bob) == ""


async def test_a_mute_is_known_on_every_node_without_a_query(room, monkeypatch):
    west = room.west.node
    bob = (await west.accounts.require("bob")).id
    await room.do(room.ann, "/mute bob 90m")
    assert "muted by Ann for 1 hour 30 minutes" in await room.news(room.bob)
    with monkeypatch.context() as patch:
        patch.setattr(west.moderation, "_store", None)
        with pytest.raises(Refusal, match="muted"):
            await west.moderation.require_voice(bob)
    assert "muted" in await room.do(room.bob, "psst")
    assert "psst" not in await room.news(room.ann)
    await room.do(room.ann, "/unmute bob")
    await room.do(room.bob, "thank you")
    assert "thank you" in await room.news(room.ann)


@pytest.mark.parametrize(("verb", "how"), [("kick", "kicked"), ("ban", "banned")])
@pytest.mark.parametrize("node", ["east", "west"])
async def test_an_ejection_is_not_told_as_a_logoff(room, caplog, verb, how, node):
    await room.pub.call("Cy", getattr(room, node))
    caplog.set_level("INFO")
    await room.do(room.ann, f"/{verb} cy")
    news = await room.news(room.bob)
    assert f"Cy is {how} by a sysop." in news and "logs off" not in news
    assert f"Cy was {how}" in caplog.text and "logged off" not in caplog.text

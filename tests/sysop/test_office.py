from door.messages.house import VoidAlert
from door.services.runtime._feed import SYSOPS
from tests.support.process import shell


async def test_broadcast_motd_and_grant_reach_another_node(room):
    for line in ("/broadcast Last orders", "/motd Quiz at nine", "/grant bob 2,500"):
        await room.do(room.ann, line)
    news = await room.news(room.bob)
    assert "Broadcast from Ann: Last orders" in news and "granted you 2,500 chips" in news
    assert await room.chips() == [1000, 3500]
    assert await room.pub.problems() == []
    assert "Quiz at nine" in await room.bob.do("/motd")
    assert "Quiz at nine" in (await room.pub.call("Cy")).welcome
    await room.ann.do("/motd off")
    assert "no message" in await room.bob.do("/motd")


async def test_a_role_brings_and_takes_commands_and_alerts_at_once(room):
    for verb, sysop in (("promote", True), ("demote", False)):
        await room.do(room.ann, f"/{verb} bob")
        await room.east.node.feed.post(SYSOPS, VoidAlert(7, None, "a test"))
        assert ("Sysop alert" in await room.news(room.bob)) == sysop
        assert ("east: 1 caller" in await room.bob.do("/nodes")) == sysop


async def test_the_audit_has_kills_voided_hands_and_the_shell(room):
    await room.deal()
    await room.do(room.ann, "kill 1")
    assert (await shell("user", "promote", "bob", "--state", room.pub.state))[0] == 0
    assert "You are now a sysop" in await room.news(room.bob)
    audit = await room.bob.do("/audit")
    for line in ("Ann killed table 1", "voided hand 1 at table 1", "the shell promoted Bob"):
        assert line in audit
    assert (await room.bob.do("/audit 1")).count(" UTC ") == 1

import asyncio

import pytest

from tests.support.client import Client
from tests.support.process import serving, shell


async def test_the_hand_in_play_finishes_and_no_other_begins(room):
    await room.deal()
    await room.do(room.ann, "/shutdown")
    await room.pub.clock.advance(3)
    assert "shutting down" in await room.news(room.bob)
    assert not room.east.shut_down.is_set() and not room.west.shut_down.is_set()
    assert "wins" in await room.do(room.bob, "fold")
    for line in ("deal", "start"):
        assert "no new hand" in await room.do(room.ann, line)
    await room.pub.clock.advance(12)
    assert "Your hand:" not in await room.news(room.bob)
    assert room.east.shut_down.is_set() and room.west.shut_down.is_set()

    await room.east.stop()
    await room.west.stop()
    later = await room.pub.serve()
    ann = await room.pub.call("Ann")
    assert "Your hand:" in await ann.do("deal")
    await room.pub.clock.advance(2)
    assert not later.shut_down.is_set()


async def test_a_countdown_reminds_and_can_be_cancelled_from_any_node(room):
    await room.do(room.ann, "/promote bob")
    await room.do(room.ann, "/shutdown 2")
    assert "shut down in 2 minutes" in (await room.pub.call("Cy")).welcome
    await room.pub.clock.advance(60)
    assert "shut down in 1 minute" in await room.news(room.bob)
    await room.do(room.bob, "/shutdown cancel")
    assert "cancelled" in await room.news(room.ann)
    await room.pub.clock.advance(65)
    assert not room.east.shut_down.is_set() and not room.west.shut_down.is_set()


async def test_dealing_goes_on_after_a_late_cancel(room):
    await room.deal()
    cy = await room.pub.call("Cy")
    await cy.do("start")
    await room.do(room.ann, "/shutdown")
    await room.pub.clock.advance(12)
    assert "Your hand:" not in await room.news(cy)
    await room.do(room.ann, "/shutdown cancel")
    await room.pub.clock.advance(2)
    assert "Your hand:" in await room.news(cy)


@pytest.mark.slow
async def test_real_servers_exit_zero(tmp_path):
    await shell("user", "add", "boss", "--sysop", "--state", tmp_path, stdin="correct horse\n")
    async with serving(tmp_path) as first, serving(tmp_path) as second:
        boss = await Client.connect(first.telnet, "boss")
        await boss.log_in()
        boss.send("/shutdown")
        assert "The door is closing" in await boss.closed()
        boss.hang_up()
        assert await asyncio.wait_for(asyncio.gather(first.wait(), second.wait()), 30) == [0, 0]


async def test_the_wait_is_typed_as_a_bans_is(room):
    for typed, wait in (("5m", "5 minutes"), ("5", "5 minutes"), ("2H", "2 hours"), ("30s", "30 seconds")):
        assert f"shut down in {wait}." in await room.do(room.ann, f"/shutdown {typed}")
    assert "at most" in await room.ann.do("/shutdown 2d")


async def test_a_node_started_in_the_countdown_warns_and_stops(room):
    await room.do(room.ann, "/shutdown 20s")
    late = await room.pub.serve("late")
    assert "shut down in 20 seconds" in (await room.pub.call("Cy", late)).welcome
    await room.pub.clock.advance(23)
    assert late.shut_down.is_set()
    reopened = await room.pub.serve("reopened")
    await room.pub.clock.advance(3)
    assert not reopened.shut_down.is_set()


async def test_a_node_started_in_the_countdown_can_cancel_it(room):
    await room.do(room.ann, "/shutdown 5")
    cy = await room.pub.call("Cy", await room.pub.serve("late"), sysop=True)
    await room.do(cy, "/shutdown cancel")
    assert "cancelled" in await room.news(room.bob)
    assert (await room.pub.serve("later")).node.shutdown.status() == ""


@pytest.mark.parametrize(("wait", "promised"), [("now", False), ("5s", False), ("5m", True)])
async def test_a_hand_is_promised_only_if_it_will_be_dealt(room, wait, promised):
    await room.deal()
    await room.do(room.ann, f"/shutdown {wait}")
    news = await room.do(room.bob, "fold")
    assert "wins" in news
    assert ("The next hand starts" in news) == promised

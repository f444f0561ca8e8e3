"""The tutor teaches the game that is being played."""

import pytest

from tests.support.client import play_out


@pytest.mark.parametrize(
    ("game", "order"), [("holdem", "full house, flush"), ("shortdeck", "flush, full house")]
)
async def test_the_order_of_hands_is_the_games_own(pub, game, order):
    ann, bob = await pub.call("ann"), await pub.call("bob")
    await ann.do("tutor on")
    await ann.do(f"start {game}")
    await bob.do("join 1")
    ann.send("deal")
    assert f"four of a kind, {order}" in " ".join((await play_out(ann, bob)).split())


async def test_pineapples_discard_is_no_swap(pub):
    ann, bob = await pub.call("ann"), await pub.call("bob")
    await ann.do("tutor on")
    await ann.do("start pineapple")
    await bob.do("join 1")
    seen = await ann.do("deal")
    for caller in (ann, bob, ann, bob):
        news = await caller.do("call")
        seen += news if caller is ann else ""
    seen += await bob.do("discard 1") + await ann.news()
    assert "Throw one card away for good" in " ".join(seen.split())

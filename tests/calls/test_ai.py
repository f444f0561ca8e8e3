import re

import pytest

from door.games.poker.actions import Play
from door.games.poker.moves import Fold
from tests.calls.scenes import chips
from tests.support.client import play_out
from tests.support.pub import settings_with


@pytest.fixture
async def capped(pub, monkeypatch):
    """alice at table 1, having won the day's cap of 1 chip from an AI that always folds."""

    async def fold(seats, view, player):
        return Play(player.id, Fold(), view.hand.turn)

    monkeypatch.setattr("door.services.poker._ai_seats.AiSeats.move", fold)
    await pub.serve(ai={"daily_cap": 1})
    alice = await pub.call("alice")
    await alice.do("start")
    assert "alice wins 2" in await alice.do("deal")
    return alice


async def test_a_lone_caller_plays_an_ai_which_gives_way_to_a_caller(pub):
    alice = await pub.call("alice")
    assert "An AI sits in" in await alice.do("start")
    await pub.clock.advance(10)
    seen = await play_out(alice)
    assert re.search(r"\w+\[AI\] joins table 1", seen)
    assert await chips(alice) == 1000 + (await pub.node.store.hands.net_transfers(1)).get(1, 0)
    await (await pub.call("bob")).do("join")
    assert "[AI] gives up a seat" in await alice.do("deal")
    assert await pub.problems() == []


async def test_the_daily_cap_moves_the_caller_to_practice_chips_that_stay_there(pub, capped):
    await pub.clock.advance(10)
    moved = await capped.news()
    assert "all that the AIs will lose" in moved
    assert "200 practice chips" in moved
    assert "for practice" in await capped.do("scan")
    assert "alice wins 2" in await capped.do("deal")
    assert "You add 5000 practice chips" in await capped.do("rebuy 5000")
    assert await capped.do("balance") == "Chips: 1001 (1001 in your wallet)"
    assert "wallet" not in await capped.do("quit")
    assert await capped.do("balance") == "Chips: 1001 (1001 in your wallet)"
    assert await pub.problems() == []


async def test_killing_a_practice_table_pays_and_promises_nothing(pub, capped):
    await pub.clock.advance(10)
    await (await pub.call("boss", sysop=True)).do("kill 1")
    assert "wallet" not in (await capped.news()).partition("closed by the sysop")[2]
    assert await chips(capped) == 1001


async def test_a_capped_caller_is_told_if_no_practice_table_can_open(pub, capped):
    await (await pub.call("bob")).do("start")
    pub.node.settings = settings_with(ai={"daily_cap": 1}, limits={"tables": 1})
    await pub.clock.advance(10)
    assert "limit of 1 table" in await capped.news()
    assert await chips(capped) == 1001

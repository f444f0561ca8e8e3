"""A game that the project knows nothing of works by adding one record."""

import pytest

from door.services.node import GAMES
from tests.calls.scenes import chips
from tests.nodes.database import sql
from tests.session.toy import CALL_S, COIN


@pytest.fixture
async def tossed(pub, monkeypatch):
    """The coin is in the air, and will land heads."""
    monkeypatch.setattr("door.services.tables._runner.secrets.token_bytes", bytes)
    pub.games = (*GAMES, COIN)
    ann = await pub.call("ann")
    await ann.do("toss")
    await pub.clock.advance(1)
    assert await ann.news() == "CALL HEADS or CALL TAILS."
    return ann


async def test_it_plays_with_its_own_verbs_and_words(pub, tossed):
    assert "Coin      TOSS CALL" in await tossed.do("help")
    assert "A coin." in await tossed.do("scan")
    assert await tossed.do("call tails") == "The coin lands: -1."
    assert "Hand 1: -1 on a coin" in await tossed.do("history")
    assert await tossed.do("replay") == "| The coin lands: -1."
    assert await chips(tossed) == 999
    assert await pub.problems() == []


async def test_it_times_out(pub, tossed):
    await pub.clock.advance(CALL_S)
    assert await tossed.news() == "The coin lands: +1."


async def test_it_is_audited(pub, tossed):
    sql(pub.state, "UPDATE hands SET setup = replace(setup, 'true', 'false')")
    assert "its checksums didn't match. Hand 1 is void." in await tossed.do("call heads")
    assert await chips(tossed) == 1000


async def test_it_recovers(pub, tossed):
    await pub.servers[0].stop()
    pub.clock.jump(3600)
    await pub.serve()
    await pub.settle()
    ann = await pub.call("ann")
    assert "CALL HEADS or CALL TAILS." in ann.welcome
    assert await ann.do("call heads") == "The coin lands: +1."

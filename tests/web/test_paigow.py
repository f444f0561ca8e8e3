"""Pai gow on the WebSocket."""

import json

import pytest

from tests.paigow.conftest import DEALER, stack  # noqa: F401
from tests.paigow.test_table import LOSER, QUADS, SPLITTER, TABLES, WINNER
from tests.web.test_secrecy import CARD, validator


async def seen(pub, client, table):
    await pub.clock.advance(0)
    await client.sync()
    return client.views[table]


def told(client):
    return set(CARD.findall(json.dumps([frame for frame in client.frames if frame["type"] != "welcome"])))


@pytest.mark.parametrize("table", [101, *(pytest.param(n, marks=pytest.mark.slow) for n in (102, 103)), 104])
async def test_no_frame_tells_a_hidden_card(pub, stack, table):  # noqa: F811
    stack(WINNER, LOSER, deciders="9s 9h")
    ann, bob, idle, spy = clients = [await pub.browse(name) for name in ("ann", "bob", "idle", "spy")]
    for client in clients:
        await client.do(f"{'watch' if client is spy else 'join'} {table}")
    for client in (ann, bob):
        view = await seen(pub, client, table)
        await client.do(f"{view['moves'][0]['line']} 10", table=table, turn=view["turn"])
    await pub.clock.advance(30)
    await ann.do("house")
    face_up = set(DEALER.split() if table == 104 else ())
    for client, own in ((ann, WINNER), (bob, LOSER), (idle, ""), (spy, "")):
        view = await seen(pub, client, table)
        assert [seat["status"] for seat in view["seats"]] == ["set", "setting", "sitting out"]
        assert bool(view["moves"]) == bool(view["ways"]) == (client is bob)
        assert told(client) == face_up | set(own.split())
    await bob.do("house")
    for client in clients:
        view = await seen(pub, client, table)
        assert told(client) == set(f"{WINNER} {LOSER} {DEALER}".split())
        assert [seat["result"]["net"] for seat in view["seats"][:2]] == [9 if table == 101 else 10, -10]
    if table == 104:
        for frame in ann.frames + spy.frames:
            validator(frame["type"]).validate(frame)


async def test_the_ways_agree_with_the_table_and_a_late_bet_is_refused(pub, stack):  # noqa: F811
    stack(WINNER)
    ann = await pub.browse("ann")
    await ann.do("join 101")
    betting = (await seen(pub, ann, 101))["turn"]
    await ann.do("bet fortune 5", table=101, turn=betting)
    await ann.do("bet 20", table=101, turn=betting)
    view = await seen(pub, ann, 101)
    assert len({frozenset(way["low"]) for way in view["ways"]}) == 21
    fouls = [way for way in view["ways"] if way["foul"]]
    assert [way["low"] for way in fouls] == [["As", "Ad"], ["As", "Qc"], ["Ad", "Qc"]]
    for way in fouls:
        assert (await ann.command(way["line"]))["message"].startswith(way["foul"])
    (house,) = [way for way in view["ways"] if way["house"]]
    assert (house["high_name"], house["low_name"]) == ("pair of aces", "queen-jack")
    await ann.do(house["line"], table=101, turn=view["turn"])
    view = await seen(pub, ann, 101)
    assert view["seats"][0]["hands"]["low"] == house["low"]
    assert (await ann.command("bet 20", table=101, turn=betting))["code"] == "stale_turn"
    assert (await seen(pub, ann, 101))["wallet"] == 1000 + 19 - 5


async def test_a_sysops_limits_and_envy_are_on_the_layout(pub, stack):  # noqa: F811
    (pub.state / "pokerdoor.yaml").write_text(TABLES)
    stack(SPLITTER, QUADS)
    ann, bob = await pub.browse("ann"), await pub.browse("bob")
    for client in (ann, bob):
        await client.do("join dragon")
    view = await seen(pub, ann, 101)
    assert view["moves"] == [{"line": line, "min": 5, "max": 2000} for line in ("bet", "bet fortune")]
    assert {"name": "four of a kind", "odds": 25, "envy": 5} in view["terms"]["pay_tables"][0]["lines"]
    for client, line in ((ann, "bet fortune 5"), (ann, "bet 5"), (bob, "bet 5")):
        await client.do(line)
    await pub.clock.advance(0)
    await pub.clock.advance(45)
    payouts = (await seen(pub, ann, 101))["seats"][0]["result"]["payouts"]
    assert [(each["label"], each["net"]) for each in payouts] == [("Main", 0), ("Fortune", -5), ("Envy", 5)]

"""Asks about the room, private tables and tournaments."""

import csv
import json

import pytest
import segno

from commands._ledger_csv import ledger_csv
from door.games.contract import Player
from door.games.poker._night_events import Ledger, LedgerRow
from door.services.runtime import THE_SHELL
from tests.calls.conftest import seeded_deals  # noqa: F401
from tests.support.postgres import on_both
from tests.web.asking import answer, as_if_absent, guest, play_hand, refused


@pytest.fixture
async def night(pub):
    """ann hosts hold'em at table 1, for her guest gus."""
    ann = await pub.browse("ann")
    await ann.do("start private holdem")
    return ann, await guest(pub, "gus", ann.views[1]["private"]["code"])


async def sysop(pub):
    boss = await pub.browse("boss")
    await pub.node.admin.set_sysop(THE_SHELL, await pub.node.accounts.require("boss"), True)
    return boss


def chart_of(ledger):
    return {series["name"]: series["stacks"] for series in ledger["chart"]}


async def test_games_are_named_as_commands_take_them(pub):
    ann = await pub.browse("ann")
    games = await answer(ann, "games")
    assert [game["variant"] for game in games["games"]] == list(pub.node.cardroom.variants)
    holdem = next(game for game in games["games"] if game["variant"] == "holdem")
    assert (holdem["stakes"], holdem["buy_in"]) == ("blinds 1/2, no limit", 200)
    await ann.do("start holdem")
    for rotation in games["rotations"]:
        await ann.do(f"game {rotation}")
    assert "standard" in games["structures"]


async def test_the_lobby_lists_open_tables_and_who_is_here(pub, night):
    bob = await pub.browse("bob")
    await bob.do("start holdem")
    await bob.ask("lobby")
    await pub.clock.advance(2)
    lobby = await answer(bob, "lobby")
    [poker] = [table for table in lobby["tables"] if table["game"] == "poker"]
    assert (poker["table"], poker["stakes"], poker["seated"]) == (2, "blinds 1/2, no limit", 1)
    assert {table["game"] for table in lobby["tables"]} == {"poker", "paigow"}
    assert sorted(lobby["names"]) == ["ann", "bob"]


async def test_figures_are_the_callers_own_with_the_leaders(pub):
    ann, bob = await pub.browse("ann"), await pub.browse("bob")
    await ann.do("start holdem")
    await bob.do("join 1")
    await play_hand(pub, ann, bob, folders=[ann])
    hers, his = await answer(ann, "figures"), await answer(bob, "figures")
    assert [hers[key] for key in ("chips", "hands", "wins", "net")] == [999, 1, 0, -1]
    assert [his[key] for key in ("chips", "hands", "wins", "net")] == [1001, 1, 1, 1]
    assert hers["leaders"][0] == hers["month_leaders"][0] == {"name": "bob", "net": 1}


async def test_only_a_sysop_sees_the_house_and_never_a_secret(pub):
    board = "boards: [{id: OWL, addresses: [127.0.0.1], name_field: 2, secret: swordfish}]"
    (pub.state / "pokerdoor.yaml").write_text(board)
    ann, boss = await pub.browse("ann"), await sysop(pub)
    await ann.do("start private holdem")
    await boss.do("/grant ann 5")
    assert await refused(ann, "sysop") == "forbidden"
    house = await answer(boss, "sysop")
    [table] = [table for table in house["tables"] if table["players"]]
    assert (table["table"], table["players"], table["private"]) == (1, ["ann"], True)
    assert {(each["name"], each["transport"]) for each in house["callers"]} == {
        ("ann", "web"),
        ("boss", "web"),
    }
    assert [node["callers"] for node in house["nodes"]] == [2]
    assert [line["text"] for line in house["audit"]] == ["granted ann 5 chips", "promoted boss"]
    assert {each["key"]: each["value"] for each in house["settings"]}["boards"] == "OWL"
    assert "swordfish" not in json.dumps(house)
    assert ann.views[1]["private"]["code"] not in json.dumps(house)
    await pub.node.admin.set_sysop(THE_SHELL, await pub.node.accounts.require("boss"), False)
    assert await refused(boss, "sysop") == "forbidden"


async def test_a_sysop_sees_guests_among_the_callers(pub, night):
    house = await answer(await sysop(pub), "sysop")
    assert [each["name"] for each in house["callers"]] == ["ann", "boss", "gus"]


async def test_only_the_host_gets_the_invitation(pub, night):
    ann, gus = night
    invite, code = await answer(ann, "invite", 1), ann.views[1]["private"]["code"]
    assert invite["code"] == code
    assert invite["link"].startswith("http://127.0.0.1:")
    assert invite["link"].partition("//")[2].partition("/")[2] == f"t/{code}"
    assert invite["qr"][0].startswith("11111110")  # a finder pattern, with no margin
    assert [list(map(int, row)) for row in invite["qr"]] == [*map(list, segno.make_qr(invite["link"]).matrix)]
    assert await refused(gus, "invite", 1) == "forbidden"
    assert await refused(await sysop(pub), "invite", 1) == "forbidden"


async def test_a_private_table_is_nothing_to_an_outsider_and_all_to_a_guest(pub, night):
    ann, gus = night
    await play_hand(pub, ann, gus)
    eve, bob = await pub.browse("eve"), await pub.browse("bob")
    for what in ("invite", "ledger", "replay", "phh", "tracker"):
        assert await as_if_absent(eve, what, 1), what
    await eve.do("start holdem")
    await bob.do("join 2")
    await play_hand(pub, eve, bob, table=2)
    hand = eve.views[2]["hand"]
    await eve.do("start sng")
    for what, number in [("figures", None), ("sysop", None), ("ledger", 2), ("invite", 2), ("standings", 1)]:
        assert await refused(gus, what, number) == "forbidden", what
    for what in ("replay", "phh", "tracker"):
        assert await as_if_absent(gus, what, hand), what
        assert await answer(gus, what, 1)
    assert (await answer(gus, "tournaments"))["tournaments"] == []
    assert [each["practice"] for each in (await answer(gus, "history"))["hands"]] == [True]


async def test_a_public_table_has_no_ledger_or_invitation(pub):
    ann = await pub.browse("ann")
    assert await refused(ann, "ledger") == "not_found"
    await ann.do("start holdem")
    assert await refused(ann, "ledger") == await refused(ann, "invite") == "invalid"
    await ann.do("video")
    assert await refused(ann, "ledger", 2) == await refused(ann, "invite", 2) == "invalid"


@on_both
async def test_a_ledger_charts_its_own_night(pub, night):
    ann, gus = night
    await play_hand(pub, ann, gus, folders=[ann])
    hal = await guest(pub, "hal", ann.views[1]["private"]["code"])
    await play_hand(pub, ann, gus, hal, folders=[gus, hal])
    await ann.do("pause")
    now = {seat["name"]: seat["stack"] for seat in ann.views[1]["seats"]}
    ledger = await answer(gus, "ledger", 1)
    chart = {"ann": [200, 199, now["ann"]], "gus": [200, 201, now["gus"]], "hal": [None, 200, now["hal"]]}
    assert chart_of(ledger) == chart
    assert {row["name"]: row["net"] for row in ledger["rows"]} == {name: now[name] - 200 for name in now}
    assert sum(each["chips"] for each in ledger["payments"] if each["payee"] == "ann") == now["ann"] - 200 > 0
    rows = list(csv.reader(ledger["csv"].splitlines()))
    assert rows[1] == ["ann", "200", "0", str(now["ann"]), str(now["ann"] - 200)]

    ending = await ann.send("command", line="end")
    await ann.until("prompt")
    await ann.send("answer", text="y")
    assert (await ann.until("reply", id=ending))["ok"]
    assert chart_of(await answer(ann, "ledger", 1)) == chart
    await ann.do("join 1")
    await gus.do("join 1")
    await play_hand(pub, ann, gus, folders=[ann, gus])
    second = await answer(ann, "ledger", 1)
    assert (second["night"], sorted(chart_of(second).values())) == (2, [[200, 199], [200, 201]])


async def test_a_chart_keeps_the_latest_hands(pub, night, monkeypatch):
    monkeypatch.setattr("door.services.poker._ledgers.HANDS_CHARTED", 1)
    ann, gus = night
    await play_hand(pub, ann, gus, folders=[ann])
    await play_hand(pub, ann, gus, folders=[gus])
    assert chart_of(await answer(ann, "ledger")) == {"ann": [199, 200], "gus": [201, 200]}


def test_a_name_stays_text_in_a_spreadsheet():
    ledger = Ledger(1, (LedgerRow(Player(1, "=SUM(1,2)"), 5, 0, 3),), ())
    assert ledger_csv(ledger).splitlines()[1] == '"\'=SUM(1,2)",5,0,3,-2'


async def test_standings_follow_a_tournament(pub, monkeypatch):
    ann, bob = await pub.browse("ann"), await pub.browse("bob")
    assert await refused(ann, "standings") == await refused(ann, "standings", 1) == "not_found"
    await ann.do("start tournament")
    [listed] = (await answer(bob, "tournaments"))["tournaments"]
    assert [listed[key] for key in ("phase", "host", "entrants", "cost")] == ["open", "ann", 1, 100]
    assert (listed["registered"], listed["rows"]) == (False, [])
    assert await refused(ann, "tournament_invite") == await refused(ann, "tournament_ledger") == "invalid"
    await bob.do("register 1")
    await ann.do("begin")
    await pub.clock.advance(1)
    standings = await answer(bob, "standings", 1)
    assert [standings[key] for key in ("phase", "level", "left", "registered")] == ["running", 1, 2, True]
    assert standings["level_ends_at"] > pub.clock.now()
    assert sum(standings["prizes"]) == 200
    assert [(row["name"], row["me"]) for row in standings["rows"]] == [("ann", False), ("bob", True)]
    assert all(row["table"] and row["stack"] == standings["average_stack"] for row in standings["rows"])
    monkeypatch.setattr("commands._web.asks_tournaments.MOST_ROWS", 1)
    assert [row["name"] for row in (await answer(ann, "standings", 1))["rows"]] == ["ann"]
    assert [row["name"] for row in (await answer(bob, "standings", 1))["rows"]] == ["ann", "bob"]


async def test_a_private_tournament_is_for_those_invited(pub):
    ann, eve = await pub.browse("ann"), await pub.browse("eve")
    await ann.do("start private tournament")
    invite = await answer(ann, "tournament_invite", 1)
    assert invite["link"].endswith(f"/t/{invite['code']}")
    gus = await guest(pub, "gus", invite["code"])
    assert await refused(gus, "tournament_invite", 1) == "forbidden"
    ledger, listed = await answer(gus, "tournament_ledger", 1), await answer(gus, "tournaments")
    assert {row["name"]: row["bought"] for row in ledger["rows"]} == {"ann": 100, "gus": 100}
    assert [each["private"] for each in listed["tournaments"]] == [True]
    assert invite["code"] not in json.dumps([ledger, listed, await answer(gus, "standings")])
    assert (await answer(eve, "tournaments"))["tournaments"] == []
    for what in ("standings", "tournament_invite", "tournament_ledger"):
        assert await as_if_absent(eve, what, 1), what

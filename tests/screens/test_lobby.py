"""The lobby's picture, the glance at a second table, and the tutor's rows."""

import re

import pytest

from door.services.lobby._lobby import ROUND_S
from tests.night.scenes import code_in, confirmed, guest


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (50, 19), (132, 43)])
async def test_tables_come_and_go_and_a_click_joins(pub, dial, size):
    alice, bob = await dial("alice", size=size), await pub.call("bob")
    await bob.do("start razz")
    await pub.clock.advance(ROUND_S)
    await alice.until(r"1  Razz .* 1/8")
    assert re.search("alice, bob|bob, alice", alice.text)
    await bob.do("quit")
    await pub.clock.advance(ROUND_S)
    await alice.until(r"\A(?![\s\S]*Razz)")
    await bob.do("start omaha")
    await pub.clock.advance(ROUND_S)
    await alice.until("Omaha")
    alice.click(*alice.find("Omaha"))
    await alice.until(r"\A Table 1: Omaha")


async def test_only_an_open_tables_number_joins(pub, dial):
    alice = await dial("alice")
    await alice.until("101  ")
    await alice.do("7", "<alice> 7")
    await alice.do("101", r"\A Table 101")


async def test_a_way_to_start_can_be_clicked(dial):
    alice = await dial("alice")
    alice.click(*alice.find("START HOLDEM"))
    await alice.until(r"\A Table 1: Texas hold'em")


async def test_a_guest_has_only_the_title_bar(dial, monkeypatch):
    alice = await dial("alice")
    await alice.until("TABLES")
    monkeypatch.setattr("commands._lobby_frame.LobbyFrame.barred", True)
    await alice.do("balance", r"\A(?![\s\S]*TABLES)")
    assert alice.rows[0].split() == ["pokerdoor", "alice"]
    assert not re.search("#main|LOGOFF|HERE", "\n".join(alice.rows[:12]))


async def test_a_second_table_shows_its_cards_and_a_running_clock(pub, heads_up):
    alice, _ = heads_up
    await alice.do("start", r"\A Table 2: .*at (table )?1: (.[♣♦♥♠] ?){5}, pot 6, 4 to call, 60s")
    pub.node.tables.forget()  # as when another node has changed it
    await pub.clock.advance(3.5)
    await alice.until(r"\A.*, 57s")
    alice.click(*alice.find("57s"))
    await alice.until(r"\A Table 1: ")


async def test_a_lesson_outlasts_chat_and_goes_with_the_move(pub, dial):
    alice, bob = await dial("alice"), await pub.call("bob")
    await alice.do("tutor on\rstart", "Table 1 is open")
    await bob.do("join 1")
    await alice.do("deal", "bob to bet")
    await bob.do("bet 4")
    await alice.until("Your turn  ")
    for number in range(5):
        await bob.do(f"say line {number}")
    await alice.until("line 4")
    assert alice.text.count("CALL puts in 4") == 1
    assert alice.find("CALL puts in 4")[1] < alice.find("Your turn  ")[1]
    await alice.do("call", "bob to draw")
    assert "CALL puts in 4" not in alice.text


async def test_a_new_guests_personal_code_stays_in_view_and_brings_them_back(pub, dial):
    ann = await pub.call("ann")
    code = code_in(await ann.do("start private holdem"))
    gus = await dial()
    await gus.until("Name:")
    await gus.do(code, "Nickname:")
    await gus.do("gus", r"(?s)\A Table 1: .*Your personal code")
    await ann.do("deal")
    await ann.do("raise 4")
    await gus.until(r"(?s)\A(?!.*Your personal code).*Your turn  ")
    own = re.search(r"give this as your name: (\w+)", gus.text)[1]
    gus.hang_up()
    back = await dial()
    await back.until("Name:")
    await back.do(own, "You are back in your seat")


async def test_the_whole_ledger_shows_when_the_night_ends_and_the_lobby_says_private(pub, dial):
    ann, bob = await pub.call("ann"), await dial("bob")
    code = code_in(await ann.do("start private holdem"))
    await bob.do(f"join {code}", "You join table 1")
    for name in ("cat", "dee", "eli", "flo", "gus", "hal"):
        await guest(pub, name, code)
    await confirmed(ann, "end")
    await bob.until(r"(?s)Ledger of table 1, night 1:.*Total: 0.*You leave table 1")
    await pub.clock.advance(ROUND_S)
    await bob.do("", "1  Texas hold'em +private, blinds 1/2")

"""Callers on different nodes are in one room."""

import asyncio
import json
import re

import pytest

from door.errors import Refusal
from door.games.poker.actions import Play
from door.games.poker.moves import Bet
from door.services.node import POLL_S
from door.store.errors import Unavailable
from tests.nodes.room import deafen
from tests.support.client import PATIENCE_S


async def test_chat_crosses_by_hints_alone_in_order_and_once(room):
    for line in range(5):
        room.ann.send(f"line {line}")
    await room.bob.expect("<Ann> line 4")
    await room.news(room.bob)
    assert re.findall(r"<Ann> line (\d)", room.bob.transcript) == list("01234")


async def test_who_lists_both_nodes(room):
    for client in (room.ann, room.bob):
        who = await client.do("who")
        assert re.search(r"Ann.*east", who)
        assert re.search(r"Bob.*west", who)


async def test_a_hand_is_paid_with_both_checksums_stored(room):
    await room.deal()
    await room.play_to_last_move()
    assert "wins 12" in await room.do(room.ann, "check")
    assert "wins 12" in await room.news(room.bob)
    [(status, checksum, review)] = room.sql("SELECT status, checksum, review FROM hands")
    assert status == "settled"
    assert re.fullmatch("[0-9a-f]{32}", checksum)
    assert json.loads(review) == {str(room.east.node.id): checksum, str(room.west.node.id): checksum}
    assert sorted(await room.chips()) == [994, 1006]
    assert await room.pub.problems() == []


async def test_one_of_two_simultaneous_moves_for_a_turn_is_taken(room):
    await room.deal()
    nodes = room.east.node, room.west.node
    east, _ = [await node.tables.load(1) for node in nodes]
    hand = east.state.hand
    move = Play(hand.actor.player.id, Bet(5), hand.turn)
    results = await asyncio.gather(*(node.runner.act(1, move) for node in nodes), return_exceptions=True)
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    assert None in results
    assert (await room.news(room.ann)).count("Bob bets 5") == 1
    assert room.sql("SELECT COUNT(*) FROM hand_log") == [(1,)]


async def test_simultaneous_moves_by_two_players_both_count(room):
    await room.do(room.ann, "start")
    cat = await room.pub.call("Cat", room.east)
    await asyncio.gather(room.bob.do("join 1"), cat.do("join 1"))
    await room.do(room.ann, "deal")
    [waiting] = re.findall(r"Waiting for (\w+)", await room.ann.do("turn"))
    if waiting == "Bob":
        await asyncio.gather(room.bob.do("bet 5"), room.ann.do("fold"))
    else:
        await asyncio.gather(cat.do("bet 5"), room.bob.do("fold"))
    await room.pub.settle()
    assert room.sql("SELECT COUNT(*) FROM hand_log") == [(2,)]
    assert await room.pub.problems() == []


async def test_simultaneous_starts_get_different_tables(room):
    await asyncio.gather(room.ann.do("start"), room.bob.do("start"))
    assert room.sql("SELECT number FROM tables ORDER BY number") == [(1,), (2,)]


async def test_a_late_call_cannot_accept_an_unseen_raise(room):
    await room.deal()
    await room.do(room.bob, "bet 2")
    await deafen(room.west)
    await room.ann.do("raise 15")
    assert "You call" not in await room.bob.do("call")
    assert room.sql("SELECT COUNT(*) FROM hand_log") == [(2,)]
    await room.pub.clock.settle()
    await room.bob.news()
    assert "Ann calls 2 and raises 15" in room.bob.transcript
    assert "You call 15" in await room.bob.do("call")


async def test_a_login_on_another_node_takes_over_the_seat(room):
    await room.deal()
    cards = re.search(r"Your hand: .*", await room.bob.do("hand"))[0]
    again = await room.pub.call("Bob", room.east)
    assert "logged in from somewhere else" in await room.bob.closed()
    assert cards in again.welcome
    assert "You bet 3" in await room.do(again, "bet 3")
    logins = await room.east.node.presence.online()
    assert [(login.name, login.node_name) for login in logins] == [("Ann", "east"), ("Bob", "east")]
    assert "logs off" not in await room.news(room.ann)


async def test_the_poll_finds_what_hints_missed(room):
    await room.pub.settle()
    await deafen(room.west)
    await room.ann.do("anyone there")
    assert "anyone there" not in await room.bob.news()
    await room.pub.clock.advance(POLL_S)
    assert "<Ann> anyone there" in await room.bob.news()


async def test_a_stored_line_is_not_reported_lost_when_reading_back_fails(room, monkeypatch):
    async def unavailable(*_):
        raise Unavailable("The database is locked.")

    await room.pub.settle()
    await deafen(room.west)
    await room.ann.do("first line")
    with monkeypatch.context() as patch:
        patch.setattr(room.west.node.store.streams, "read", unavailable)
        assert "wasn't done" not in await room.bob.do("second line")
    assert "<Bob> second line" in await room.news(room.ann)
    assert "<Ann> first line" in await room.news(room.bob)


async def test_a_listing_reads_only_the_tables_that_changed(room):
    tables = room.west.node.tables
    await room.do(room.ann, "start")
    cat = await room.pub.call("Cat", room.east)
    await cat.do("start")
    first, second = await tables.all_open()
    await room.do(room.ann, "join 2")
    same, changed = await tables.all_open()
    assert same is first
    assert (len(second.state.chairs), len(changed.state.chairs)) == (1, 2)
    await room.do(room.ann, "1 quit")
    assert await tables.all_open() == [changed]


@pytest.mark.parametrize(("line", "read"), [("turn", "load"), ("1 turn", "by_number")])
async def test_a_table_is_never_shown_as_it_was_before_a_move_that_has_been_told(
    room, monkeypatch, line, read
):
    await room.deal()
    tables, was_read, told = room.east.node.store.tables, asyncio.Event(), asyncio.Event()
    real = getattr(tables, read)

    async def slow_once(key):
        monkeypatch.setattr(tables, read, real)
        row = await real(key)
        was_read.set()
        await told.wait()
        return row

    monkeypatch.setattr(tables, read, slow_once)
    room.ann.send(line)
    await asyncio.wait_for(was_read.wait(), PATIENCE_S)
    await room.bob.do("bet 5")
    await room.ann.expect("(?s)Bob bets 5.*Your turn to bet")
    told.set()
    assert "Your turn to bet" in await room.ann.news()

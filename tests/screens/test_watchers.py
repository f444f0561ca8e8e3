"""Watchers share a picture. None may get what is another's, or miss what is their own."""

import re

import pytest

from commands import _watched
from door.net import full_screen
from door.screen.poker import scene as poker_scene
from tests.night.scenes import code_in

PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"
CARD = re.compile(r"(?:10|[2-9TJQKA])[♣♦♥♠]")
PICTURE_ROWS = 16


def picture(caller, rows=PICTURE_ROWS):
    """With its colours. A space's foreground can't be seen."""
    cells = [[caller.screen.buffer[y][x] for x in range(caller.screen.columns)] for y in range(rows)]
    return [[cell.bg if cell.data == " " else cell for cell in row] for row in cells]


def cards(caller):
    return set(CARD.findall(caller.text))


async def assert_as_if_redrawn(caller, rows=PICTURE_ROWS):
    await caller.sync()
    before, since = picture(caller, rows), len(caller.raw)
    caller.type("\f")
    await caller.until_sent(b"\x1b[2J", since)
    assert picture(caller, rows) == before


@pytest.fixture
def watch(dial):
    async def watch(name, *client, **options):
        watcher = await dial(name, *client, **options)
        watcher.raw = b""  # The welcome has cards in it.
        await watcher.do("watch 1", "JOIN 1")
        await watcher.do("balance", r"(?s)Hand \d.*Chips: ")
        return watcher

    return watch


@pytest.fixture
def counted(monkeypatch):
    def counted(owner, name):
        calls, real = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or real(*args))
        return calls

    return counted


async def test_a_move_is_drawn_once_for_all_watchers_and_shows_no_players_cards(heads_up, watch, counted):
    alice, _ = heads_up
    carol, dave, erin = await watch("carol"), await watch("dave"), await watch("erin", size=(100, 26))
    felts = counted(poker_scene, "draw_felt")
    await alice.do("call", "bob to draw")
    for watcher in (carol, dave, erin):
        await watcher.until("bob to draw")
        assert not CARD.search(watcher.raw.decode())
    assert [stage.viewer == _watched.WATCHER for *_, stage in felts].count(True) == 1
    assert len(felts) == 2
    assert len(cards(alice)) == 5
    assert picture(carol) == picture(dave)
    await assert_as_if_redrawn(erin)


async def test_one_timer_turns_every_watchers_clock(pub, heads_up, watch, counted):
    carol, dave = await watch("carol"), await watch("dave")
    seconds = int(re.search(r"(\d+)s$", carol.rows[PICTURE_ROWS - 1])[1])
    timers = counted(pub.clock, "call_at")
    await pub.clock.advance(1.5)
    for watcher in (carol, dave):
        await watcher.until(f" {seconds - 1}s$")
    assert sum(callback.__qualname__ == "_Alarm._ring" for _, callback in timers) == 1
    carol.type("logoff\r")
    await carol.closed()
    await pub.clock.advance(1)
    await dave.until(f" {seconds - 2}s$")


async def test_a_watcher_who_changes_their_screen_in_a_hand_changes_nobody_elses(heads_up, watch):
    alice, bob = heads_up
    carol, dave = await watch("carol"), await watch("dave")
    green = picture(dave)
    await carol.do("set theme blue", "(?i)theme.*blue")
    await dave.sync()
    assert picture(carol) != green == picture(dave)
    await carol.do("set theme green", "(?i)theme.*green")
    assert picture(carol) == green

    carol.resize(132, 50)
    carol.type(PAGE_UP)
    await carol.sync()
    await alice.do("call", "bob to draw")
    await dave.until("bob to draw")
    await assert_as_if_redrawn(carol, 24)
    carol.resize(80, 24)
    carol.type(PAGE_UP)
    await carol.sync()
    await bob.do("stand")
    for watcher in (carol, dave):
        await watcher.until("alice to draw")
    assert picture(carol) == picture(dave)
    assert "bob stands" in "".join(dave.rows[PICTURE_ROWS:])
    assert "bob stands" not in "".join(carol.rows[PICTURE_ROWS:])
    carol.type(PAGE_DOWN * 9)
    await carol.sync()
    assert "bob stands" in "".join(carol.rows[PICTURE_ROWS:])

    before = picture(dave)
    alice.type("discard 1 2")
    await alice.until("toss")
    await assert_as_if_redrawn(dave)
    assert picture(dave) == before


async def test_a_watcher_who_sits_down_gets_their_own_cards_and_leaves_none_behind(pub, heads_up, watch):
    alice, _ = heads_up
    carol, dave = await watch("carol"), await watch("dave")
    await carol.do("join 1", "You join table 1")
    assert "JOIN 1" not in carol.rows[PICTURE_ROWS - 1]
    await alice.do("fold", "Next hand soon")
    await alice.do("deal", "Hand 2")
    await carol.until("Hand 2")
    await dave.until("Hand 2")
    assert len(cards(carol)) == 5
    assert "JOIN 1" in dave.rows[PICTURE_ROWS - 1]
    late = await watch("erin")
    assert picture(late) == picture(dave)
    assert not CARD.search((dave.raw + late.raw).decode())


async def test_a_watchers_turn_at_another_table_is_theirs_alone(pub, heads_up, watch):
    carol, dave, frank = await watch("carol"), await watch("dave"), await pub.call("frank")
    await carol.do("start", "Table 2 is open")
    await frank.do("join 2")
    await carol.do("deal", "frank to bet")
    await carol.do("main 1", r"\A Table 1")
    await frank.do("bet 4")
    await carol.until(r"\A Table 1.*(turn at table|Turn at) 2")
    await assert_as_if_redrawn(dave)
    assert CARD.search(carol.rows[0])
    assert "Hand 1" in dave.rows[0]
    assert not CARD.search(dave.raw.decode())
    assert picture(carol)[1:] == picture(dave)[1:]


async def test_a_watchers_lessons_are_theirs_alone(heads_up, watch):
    alice, _ = heads_up
    carol, dave = await watch("carol"), await watch("dave")
    await carol.do("tutor on", "(?i)tutor.* on")
    await alice.do("fold", "Next hand soon")
    await alice.do("deal", "Hand 2")
    await carol.until(r"(?s)Hand 2.*^ Tutor:.*JOIN 1")
    await dave.until("Hand 2")
    assert b"Tutor" not in dave.raw
    assert picture(carol, PICTURE_ROWS - 1) == picture(dave, PICTURE_ROWS - 1)


async def test_guests_who_watch_see_only_their_own_personal_codes(pub, dial):
    ann = await pub.call("ann")
    invite = code_in(await ann.do("start private holdem"))
    await ann.do("deal")
    await ann.do("approve on")
    guests, codes = [], []
    for name in ("gus", "hal"):
        guests.append(guest := await dial())
        await guest.until("Name:")
        await guest.do(invite, "Nickname:")
        await guest.do(name, "Your personal code")
        await guest.do("balance", r"(?s)give this as your name: .*JOIN 1")
        codes.append(re.search(r"give this as your name: (\w+)", guest.text)[1].encode())
    for guest in guests:
        await assert_as_if_redrawn(guest, PICTURE_ROWS + 1)
    assert [[code in guest.raw for code in codes] for guest in guests] == [[True, False], [False, True]]


async def test_a_table_that_another_node_changed_is_read_once_for_all(pub, heads_up, watch, counted):
    alice, _ = heads_up
    await pub.serve("second")
    watchers = [await watch(name) for name in ("carol", "dave", "erin")]
    loads = counted(pub.node.tables, "load")
    await alice.do("call", "bob to draw")
    await pub.settle()
    for watcher in watchers:
        await watcher.until("bob to draw")
    assert len(loads) == 1


async def test_a_flood_of_keys_costs_one_repaint_for_each_packet(heads_up, counted):
    alice, _ = heads_up
    measured, felts = counted(full_screen.FullScreen, "_rows_of"), counted(poker_scene, "draw_felt")
    since = len(alice.raw)
    alice.type((PAGE_UP + PAGE_DOWN + "\f1\x7f") * 200 + "end")
    await alice.until("> end")
    assert 1 <= alice.raw[since:].count(b"\x1b[2J") <= 20
    assert len(measured) <= 60
    assert len(felts) <= 20

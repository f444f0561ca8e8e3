"""The AIs remember a caller by account. The tests look at what an AI's seat is shown."""

import asyncio
import json

import pytest
from msgspec import convert
from msgspec.structs import replace

from door.games.poker.actions import Play
from door.games.poker.habits import NO_HABITS, learned
from door.games.poker.moves import Call, Discard, Fold
from door.games.poker.state import Hand
from door.games.poker.variants import site_variants
from door.services.poker._memory import kind_of_game
from tests.night.scenes import code_in, confirmed, guest
from tests.support.client import play_out
from tests.support.postgres import on_both


async def call_down(view, player):
    """Every hand then gives the caller a move."""
    return Play(player.id, Discard() if view.hand.phase == "draw" else Call(), view.hand.turn)


async def serve(pub):
    server = await pub.serve()
    server.node.runner.movers["poker"] = (call_down,)
    return server


async def table(pub, number=1):
    await pub.settle()
    return await pub.node.tables.by_number(number)


async def read_of(pub, caller, number=1):
    """What the AI in the hand knows of the caller."""
    live = await table(pub, number)
    ai = next(chair.player for chair in live.state.chairs if chair.player.is_ai)
    return next(seat.habits for seat in live.view(ai.id).hand.seats if seat.player.name == caller.name)


async def dealt(pub, caller, *lines, number=1):
    for line in (*lines, "deal"):
        await caller.do(line)
    return await read_of(pub, caller, number)


def plus(habits, caller, hand):
    more = learned(habits, [seat.player.name for seat in hand.seats].index(caller.name), hand)
    assert more != habits
    return more


async def finish(pub, caller, habits=NO_HABITS, number=1):
    """Play the hand out, and give these habits with it added."""
    await caller.news()
    await play_out(caller)
    return plus(habits, caller, (await table(pub, number)).state.last_hand)


async def rows(pub):
    sql = "SELECT game, hands FROM habits ORDER BY game, player"
    return [tuple(row) for row in await pub.node.store._driver.fetch(sql)]


@pytest.fixture
async def ann(pub):
    """She has played one hand of draw against an AI, which left `ann.habits`, and has got up."""
    await serve(pub)
    ann = await pub.call("ann")
    assert await dealt(pub, ann, "start draw") == NO_HABITS
    ann.habits = await finish(pub, ann)
    await ann.do("quit")
    return ann


@on_both
async def test_habits_outlast_a_seat_a_call_and_a_node(pub, ann):
    assert await dealt(pub, ann, "start draw") == ann.habits
    habits = await finish(pub, ann, ann.habits)
    await ann.do("quit")
    await pub.servers[0].stop()
    await serve(pub)
    assert await dealt(pub, await pub.call("ann"), "start draw") == habits
    assert await dealt(pub, await pub.call("bob"), "start draw", number=2) == NO_HABITS


@pytest.mark.slow
async def test_a_hand_that_is_walked_out_of_counts_and_a_killed_one_does_not(pub, ann):
    await dealt(pub, ann, "start draw")
    await ann.do("check")
    await ann.do("quit")
    await pub.settle()
    assert await pub.node.tables.all_open() == []
    habits = await dealt(pub, ann, "start draw")
    assert habits != ann.habits
    await ann.do("check")
    await pub.node.tables.kill((await table(pub)).row.id, "the sysop")
    assert await dealt(pub, ann, "start draw") == habits
    assert await rows(pub) == [("wallet draw high spread", 2)]


@pytest.mark.slow
async def test_games_that_play_differently_are_kept_apart(pub, ann):
    assert await dealt(pub, ann, "start stud7") == NO_HABITS
    stud = await finish(pub, ann)
    assert await dealt(pub, ann, "game draw") == ann.habits
    assert [c.habits for c in (await table(pub)).state.chairs if c.player.is_ai] == [NO_HABITS]
    await finish(pub, ann)
    assert await dealt(pub, ann, "game stud7") == stud


def test_stakes_and_wild_cards_make_no_new_kind_of_game():
    games = site_variants()
    draw, holdem = games["draw"], games["holdem"]
    assert kind_of_game(replace(draw, name="mine", ante=9, max_bet=50, wild="2")) == kind_of_game(draw)
    others = [games[name] for name in ("draw", "stud7", "stud8", "razz", "omaha8")]
    assert [kind_of_game(rules) for rules in (holdem, replace(holdem, limit="fixed"), *others)] == [
        "holdem high none",
        "holdem high fixed",
        "draw high spread",
        "stud high fixed",
        "stud split fixed",
        "stud low fixed",
        "omaha split fixed",
    ]


async def test_hands_with_no_ai_teach_them_nothing(pub, ann):
    bob = await pub.call("bob")
    await ann.do("start draw")
    await bob.do("join 1")
    await ann.do("deal")
    await play_out(ann, bob)
    assert await dealt(pub, ann, "minai 1") == ann.habits
    assert await read_of(pub, bob) == NO_HABITS


@pytest.mark.slow
async def test_practice_starts_from_the_real_read_and_leaves_it_alone(pub, ann):
    pub.node.cardroom.variants["free"] = replace(site_variants()["draw"], name="free", practice=True)
    assert await dealt(pub, ann, "start free") == ann.habits
    practised = await finish(pub, ann, ann.habits)
    assert await dealt(pub, ann, "quit", "start draw") == ann.habits
    await finish(pub, ann)
    assert await dealt(pub, ann, "quit", "start free") == practised


@pytest.mark.slow
async def test_a_private_table_keeps_its_own_until_it_closes(pub, ann):
    gus = await guest(pub, "gus", code_in(await ann.do("start private draw")))
    assert await dealt(pub, ann, "maxai 1", "minai 1") == ann.habits
    await play_out(ann, gus)
    hand = (await table(pub)).state.last_hand
    for line in ("quit", "join 1"):
        await gus.do(line)
    assert await dealt(pub, ann) == plus(ann.habits, ann, hand)
    assert await read_of(pub, gus) == plus(NO_HABITS, gus, hand)
    await gus.news(), await ann.news()
    await play_out(ann, gus)
    await ann.do("quit")
    assert await dealt(pub, ann, "start private draw", "maxai 1", number=2) == ann.habits
    await finish(pub, ann, number=2)
    await confirmed(ann, "end for good")
    assert await dealt(pub, ann, "start draw", number=2) == ann.habits
    assert await rows(pub) == [*[("private draw high spread", 2)] * 2, ("wallet draw high spread", 1)]
    await pub.node.tables.kill((await table(pub)).row.id, "the sysop")
    assert await rows(pub) == [("wallet draw high spread", 1)]


@on_both
async def test_two_hands_that_are_paid_at_once_both_count_once(pub, ann, monkeypatch):
    for number in (1, 2):
        assert await dealt(pub, ann, "start draw", number=number) == ann.habits
    read, both, reads = pub.node.store.habits.of, asyncio.Barrier(2), []

    async def read_together(shelf, players):
        reads.append(await read(shelf, players))
        if len(reads) <= 2:
            await both.wait()
        return reads[-1]

    monkeypatch.setattr(pub.node.store.habits, "of", read_together)
    lives = [await table(pub, number) for number in (1, 2)]
    me = lives[0].state.callers[0].player

    async def check_down(table_id):
        while (live := await pub.node.tables.load(table_id)).state.hand:
            await pub.node.runner.act(table_id, await call_down(live.view(me.id), me))
        return live.state.last_hand

    first, second = await asyncio.gather(*(check_down(live.row.id) for live in lives))
    assert len(reads) == 3  # One is decided again, and no move reads.
    assert await dealt(pub, ann, number=2) == plus(plus(ann.habits, ann, first), ann, second)
    assert await rows(pub) == [("wallet draw high spread", 3)]
    assert await pub.problems() == []


@pytest.mark.slow
async def test_unreadable_habits_void_no_hand(pub, ann, caplog):
    await pub.node.store._writer.run(lambda tx: tx.execute("UPDATE habits SET counts = '{'"))
    assert await dealt(pub, ann, "start draw") == NO_HABITS
    habits = await finish(pub, ann)
    assert await dealt(pub, ann) == habits
    assert "stored habits are unreadable" in caplog.text


async def test_no_frame_holds_habits(pub, ann):
    page, watcher = await pub.browse("ann"), await pub.browse("spy")
    await page.do("start draw")
    await watcher.do("watch 1")
    await page.do("deal")
    assert await read_of(pub, ann) == ann.habits
    for client in (page, watcher):
        await client.sync()
        assert client.views[1]["hand"]
        sent = json.dumps(client.frames)
        assert not [word for word in ("habits", "first", "later", "draws") if f'"{word}":' in sent]


@pytest.mark.slow
@pytest.mark.parametrize("private", ["", "private"])
async def test_only_a_public_sit_and_go_is_remembered_at_the_next(pub, private):
    await serve(pub)
    ann, habits = await pub.call("ann", sysop=True), NO_HABITS
    for number in (1, 2):
        for line in (f"start {private} sng holdem", "maxpl 2", "maxai 1", "begin"):
            await ann.do(line)
        for _ in range(2):
            while not (await table(pub)).state.hand:
                await pub.clock.advance(1)
            assert await read_of(pub, ann) == habits
            habits = await finish(pub, ann, habits)
        await ann.do(f"kill tournament {number}")
        assert await rows(pub) == ([] if private else [("tournament holdem high none", 2 * number)])
        habits = NO_HABITS if private else habits


async def seat_of(pub, player):
    return next(live for live in await pub.node.tables.of_caller(player) if live.row.kind == "poker")


async def keep_a_last_chip(view, player):
    """Folds rather than call off the end of a large stack, so that an AI goes out whatever is dealt."""
    hand = view.hand
    seat = hand.seats[hand.me]
    gives_up = hand.options.call >= seat.stack and seat.stake > 1000
    return Play(player.id, Fold() if gives_up else Call(), hand.turn)


@pytest.mark.slow
@pytest.mark.parametrize("private", ["", "private"])
async def test_habits_follow_a_move_between_a_tournaments_tables(pub, private):
    (await serve(pub)).node.runner.movers["poker"] = (keep_a_last_chip,)
    ann, paid = await pub.call("ann"), []
    pub.node.tables.subscribers.append(lambda hand: paid.append(json.loads(hand.table.state)["hand"]) or ())
    for line in (f"start {private} sng holdem", "entrants 4", "maxpl 3", "maxai 3", "begin"):
        await ann.do(line)
    me = (await pub.node.accounts.require("ann")).id
    first = await seat_of(pub, me)
    lines = ["raise to 1499", "allin"]
    for _ in range(300):
        await pub.clock.advance(1)
        live = await seat_of(pub, me)
        if live.game.turn_of(live.state, me) is not None:
            if live.row.id != first.row.id:
                break
            await ann.do(lines.pop(0) if lines else "call")
    assert live.row.id != first.row.id
    habits, hands = NO_HABITS, [hand for hand in convert(paid, list[Hand]) if hand.index_of(me) is not None]
    for hand in hands:
        habits = learned(habits, hand.index_of(me), hand)
    assert await read_of(pub, ann, live.row.number) == habits != NO_HABITS
    assert await rows(pub) == [(f"{private or 'tournament'} holdem high none", len(hands))]

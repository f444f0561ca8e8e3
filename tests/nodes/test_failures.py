"""Nodes that fall silent or die, and a database that stops answering."""

import asyncio

from door.services.accounts._presence import BEAT_S, SEAT_CHECK_S, SILENT_S
from door.store.errors import Unavailable
from tests.nodes.room import freeze


async def test_a_silent_node_is_no_mismatch(room):
    await room.deal()
    await room.play_to_last_move()
    await freeze(room.west)
    assert "wins" not in await room.do(room.ann, "check")
    await room.pub.clock.advance(room.east.node.settings.audit.deadline_seconds)
    assert "wins 12" in await room.news(room.ann)
    assert room.sql("SELECT status, key FROM hands, json_each(review)") == [
        ("settled", str(room.east.node.id))
    ]
    assert await room.pub.problems() == []


async def test_a_dead_nodes_deadlines_are_swept_and_its_callers_leave_who(room):
    await room.deal()
    await room.do(room.bob, "bet 5")
    await freeze(room.west)
    room.east.node.runner.stop()  # Only the sweep can find the deadline now.
    await room.pub.clock.advance(SILENT_S + 2 * BEAT_S)
    await room.news(room.ann)
    assert "Bob" not in await room.ann.do("who")
    await room.pub.clock.advance(50)
    news = await room.news(room.ann)
    assert news.count("seconds left") == 5
    assert "You ran out of time" in news
    assert await room.chips() == [999, 1001]
    assert await room.pub.problems() == []


async def test_a_caller_whose_node_died_gets_their_turn_afresh(room):
    await room.deal()
    await freeze(room.west)
    await room.pub.clock.advance(65)
    assert "ran out of time" not in await room.news(room.ann)
    back = await room.pub.call("Bob", room.east)
    assert "You bet 2" in await back.do("bet 2")


async def test_an_outage_extends_deadlines_and_nobody_is_lost_from_who(room):
    await room.deal()
    room.pub.clock.jump(600)
    await room.pub.clock.advance(BEAT_S)
    assert "57 seconds left" in await room.do(room.bob, "turn")
    assert [login.name for login in await room.east.node.presence.online()] == ["Ann", "Bob"]
    await room.pub.clock.advance(60)
    assert "You ran out of time" in await room.news(room.bob)


async def test_a_restart_extends_deadlines(room):
    await room.deal()
    await room.east.stop()
    await room.west.stop()
    room.pub.clock.jump(3600)
    await room.pub.serve("east")
    await room.pub.settle()
    bob = await room.pub.call("Bob")
    assert "Your turn to bet" in bob.welcome
    assert "60 seconds left" in bob.welcome


async def test_a_hang_up_that_could_not_be_stored_still_leaves_who(room, monkeypatch):
    tried = asyncio.Event()

    async def unavailable(*_):
        tried.set()
        raise Unavailable("The database is locked.")

    with monkeypatch.context() as patch:
        patch.setattr(room.west.node.store.presence, "log_out", unavailable)
        room.bob.hang_up()
        await tried.wait()
    await room.pub.clock.advance(BEAT_S)
    assert "Bob hangs up" in await room.news(room.ann)
    assert "Bob" not in await room.ann.do("who")


async def test_a_node_taken_for_dead_lists_its_callers_even_if_the_first_try_fails(room, monkeypatch):
    async def unavailable(*_, **__):
        raise Unavailable("The database is locked.")

    await room.east.node.store.presence.retire(node_id=room.west.node.id)
    with monkeypatch.context() as patch:
        patch.setattr(room.west.node.store.presence, "log_in", unavailable)
        await room.pub.clock.advance(BEAT_S)
    await room.pub.clock.advance(BEAT_S)
    assert [login.name for login in await room.east.node.presence.online()] == ["Ann", "Bob"]


async def test_sweeps_do_not_pile_up_behind_a_locked_database(room, monkeypatch):
    await room.deal()
    await freeze(room.west)
    node, unlocked, commits = room.east.node, asyncio.Event(), []

    async def locked(change):
        commits.append(change)
        await unlocked.wait()
        raise Unavailable("The database is locked.")

    with monkeypatch.context() as patch:
        patch.setattr(node.store.tables, "commit", locked)
        room.pub.clock.jump(31)
        for _ in range(5):
            await node.runner.sweep()
        unlocked.set()
        await node.tasks.idle()
    assert len(commits) == 1


async def test_a_dead_nodes_callers_lose_their_seats_at_tables_with_no_deadline(room):
    await room.do(room.ann, "join 101")
    await room.do(room.bob, "join 101")
    await freeze(room.west)
    await room.pub.clock.advance(SEAT_CHECK_S + BEAT_S)
    assert "Bob" in await room.do(room.ann, "scan 101")  # There is time to call back.
    await room.pub.clock.advance(SEAT_CHECK_S)
    await room.news(room.ann)
    seats = await room.ann.do("scan 101")
    assert "Ann" in seats
    assert "Bob" not in seats


async def test_a_turn_is_given_afresh_even_if_the_first_try_fails(room, monkeypatch):
    async def unavailable(_):
        raise Unavailable("The database is locked.")

    await room.deal()
    await freeze(room.west)
    with monkeypatch.context() as patch:
        patch.setattr(room.east.node.store.tables, "commit", unavailable)
        await room.pub.clock.advance(SILENT_S + 2 * BEAT_S)
    await room.pub.clock.advance(50)
    back = await room.pub.call("Bob", room.east)
    assert "You bet 2" in await back.do("bet 2")

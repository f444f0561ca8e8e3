"""What a node saves when no other has a say, and when it is busy."""

import asyncio
import threading
from itertools import count
from types import SimpleNamespace

from door.services.tables import _auditor
from door.services.tables._hand_ids import BUSY, FRESH_S, HandIds
from tests.calls.scenes import seated
from tests.support.clock import ManualClock
from tests.support.postgres import on_both


@on_both
async def test_a_hands_last_move_is_audited_and_paid_in_its_own_commit(pub):
    ann, bob = await seated(pub, "Ann", "Bob")
    await ann.do("deal")
    await bob.do("bet 5")
    store = pub.node.store
    before = (await store.tables.load(1)).version
    assert "Bob wins" in await ann.do("fold")
    hand = await store.hands.load(1)
    assert (await store.tables.load(1)).version == before + 1
    assert (hand.status, len(hand.log)) == ("settled", 2)
    assert hand.review.decode() == f'{{"{pub.node.id}":"{hand.checksum}"}}'
    assert await pub.problems() == []


async def test_a_long_hand_is_audited_off_the_event_loop(pub, monkeypatch):
    threads, replay = [], _auditor.replay_stored
    monkeypatch.setattr(_auditor, "LONG_HAND_MOVES", 0)
    monkeypatch.setattr(
        _auditor, "replay_stored", lambda *args: threads.append(threading.current_thread()) or replay(*args)
    )
    ann, bob = await seated(pub, "Ann", "Bob")
    await ann.do("deal")
    await bob.do("bet 5")
    assert "Bob wins" in await ann.do("fold")
    assert len(threads) == 1 and threads[0] is not threading.main_thread()


async def test_hands_are_numbered_in_order_until_a_node_is_busy(pub):
    await pub.serve()
    store, clock = pub.node.store, pub.clock
    east, west = HandIds(store, clock), HandIds(store, clock)
    assert [await node.take() for node in (east, west) * BUSY] == list(range(1, 2 * BUSY + 1))
    await clock.advance(1)
    first = await east.take()
    assert await west.take() == first + BUSY // 2
    assert await east.take() == first + 1

    taken = await asyncio.gather(*(node.take() for node in (east, west) * 30))
    assert len(set(taken)) == 60
    await clock.advance(FRESH_S)
    assert await east.take() > max(taken)


async def test_a_slow_refill_leaves_nobody_without_a_number():
    clock, numbers, answering = ManualClock(), count(1), asyncio.Event()

    async def next_id(name):
        await answering.wait()
        return next(numbers)

    ids = HandIds(SimpleNamespace(next_id=next_id), clock)
    answering.set()
    for _ in range(BUSY):
        await ids.take()
    answering.clear()
    clock.jump(1)
    waiting = [asyncio.create_task(ids.take()) for _ in range(BUSY)]
    await asyncio.sleep(0)
    clock.jump(3)
    waiting.append(asyncio.create_task(ids.take()))
    await asyncio.sleep(0)
    answering.set()
    assert len(set(await asyncio.gather(*waiting))) == BUSY + 1

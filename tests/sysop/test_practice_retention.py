"""Old practice hands are deleted if the sysop asks, and no others ever are."""

import pytest
from msgspec import structs

from door.services.node import TIDY_S
from door.store._pruning import DAY_S
from door.store.errors import SqlError
from tests.support.client import play_out
from tests.support.postgres import on_both
from tests.tournament_calls.scenes import entered, shove_until


async def _practise(pub, name):
    """Hands at a table that stays open, and one of video poker."""
    variants, caller = pub.node.cardroom.variants, await pub.call(name)
    variants["free"] = structs.replace(variants["draw"], name="free", practice=True)
    for line in ("start free", "cycles 0", "delay 0"):
        await caller.do(line)
    await pub.clock.advance(4)
    for line in ("sitout", "video", "practice", "d", "12"):
        await caller.do(line)
    await pub.clock.advance(2)
    return caller


async def _real_hands(pub):
    """In a tournament, for wallets, and at a private table that has closed."""
    ann, bob = await entered(pub, "start tournament", "ann", "bob")
    await ann.do("begin")
    await shove_until(pub, " wins ", ann, bob)
    cat, dan = await pub.call("cat"), await pub.call("dan")
    for start, end in (("start", "quit"), ("start private", "end for good\r\ny")):
        await cat.do(start)
        [live] = await pub.node.tables.of_caller((await pub.node.accounts.require("cat")).id)
        await dan.do(f"join {live.row.code or live.row.number}")
        await cat.do("deal")
        await play_out(cat, dan)
        await dan.do("quit")
        await cat.do(end)


async def _settled(pub):
    hands = pub.node.store.hands
    return [await hands.load(each) for each in await hands.recent(999, status="settled")]


async def _days_pass(pub, days):
    pub.clock.jump(days * DAY_S)
    await pub.node._prune_practice()


@on_both
async def test_only_old_practice_hands_go_and_the_ledger_stays_sound(pub, monkeypatch):
    monkeypatch.setattr("door.store._pruning.PRUNED_AT_ONCE", 2)
    monkeypatch.setattr("door.store._pruning.SEARCHED_AT_ONCE", 3)
    await pub.serve(practice={"keep_days": 2})
    await _real_hands(pub)
    real = await _settled(pub)
    assert {(hand.practice, hand.private) for hand in real} == {(True, False), (False, False), (True, True)}
    await _practise(pub, "eve")
    every = await _settled(pub)
    practice = [hand for hand in every if hand not in real and hand.table_id < 100]
    assert len(practice) > 4 and {hand.kind for hand in practice} == {"poker", "video"}
    await _days_pass(pub, 2)
    assert await _settled(pub) == every
    await _days_pass(pub, 1)
    assert await _settled(pub) == [hand for hand in every if hand not in practice]
    assert await pub.node.store.hands.count() == len(await pub.node.store.hands.recent(999))
    assert await pub.problems() == []
    for hand in real:
        if await pub.node.store.hands.net_transfers(hand.id):
            with pytest.raises(SqlError, match="immutable"):
                await pub.node.store._writer.run(
                    lambda tx, hand=hand: tx.execute("DELETE FROM transfers WHERE hand_id = ?", (hand.id,))
                )


async def test_nothing_goes_until_the_sysop_asks(pub):
    await pub.call("boss", sysop=True)
    await _practise(pub, "eve")
    every = await _settled(pub)
    await pub.servers[0].stop()
    pub.clock.jump(1000 * DAY_S)
    await pub.serve()
    await pub.clock.advance(TIDY_S)
    assert await _settled(pub) == every != []
    await (await pub.call("boss")).do("config practice.keep_days 30")
    await pub.clock.advance(TIDY_S)
    assert await _settled(pub) == []
    assert "There is no hand" in await (await pub.call("eve")).do(f"replay {every[0].id}")

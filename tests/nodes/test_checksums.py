"""Each kind of corruption voids its own hand, once, and nothing else."""

from unittest.mock import patch

import pytest

from door.games.poker import strength
from door.games.poker.game import Poker

TABLE = 2
true_ranker = strength.ranker


def backward_ranker(*rules):
    return lambda cards: 2**40 - true_ranker(*rules)(cards)


class BackwardPoker(Poker):
    """Its evaluator takes the worst hand for the best."""

    def step(self, *args):
        with patch.object(strength, "ranker", backward_ranker):
            return super().step(*args)

    def replay(self, *args):
        with patch.object(strength, "ranker", backward_ranker):
            return super().replay(*args)


async def swap_live_cards(room):
    first, second = (await room.east.node.tables.load(TABLE)).state.hand.seats
    first.hole, second.hole = second.hole, first.hole


async def inflate_live_stack(room):
    (await room.east.node.tables.load(TABLE)).state.chairs[0].chips += 50


async def alter_log_row(room):
    room.sql("UPDATE hand_log SET move = replace(move, '5', '4') WHERE hand_id = 2")


async def garble_log_row(room):
    room.sql("UPDATE hand_log SET move = '{' WHERE hand_id = 2 AND seq = 2")


async def break_claiming_evaluator(room):
    room.east.node.tables.games["poker"] = BackwardPoker()
    room.east.node.tables.forget()


async def break_auditing_evaluator(room):
    room.west.node.tables.games["poker"] = BackwardPoker()
    room.west.node.tables.forget()


async def garble_stored_state(room):
    room.sql("UPDATE tables SET state = substr(state, 1, 99) WHERE id = ?", TABLE)
    room.east.node.tables.forget()


@pytest.fixture
async def sysop(room):
    await room.pub.call("Sam", room.west, sysop=True)
    return await room.pub.call("Sam", room.west)


@pytest.fixture
async def winners(room):
    """Dee wins Cat's ante at table 1, and both stay seated."""
    cat, dee = await room.pub.call("Cat", room.west), await room.pub.call("Dee", room.east)
    for client, line in ((cat, "start"), (dee, "join 1"), (cat, "delay 600"), (cat, "deal"), (cat, "fold")):
        await room.do(client, line)
    return dee


@pytest.mark.parametrize(
    "corrupt",
    [
        swap_live_cards,
        inflate_live_stack,
        alter_log_row,
        garble_log_row,
        break_claiming_evaluator,
        break_auditing_evaluator,
        garble_stored_state,
    ],
)
async def test_corruption_voids_the_hand_once(room, sysop, winners, corrupt):
    await room.deal(TABLE)
    await room.play_to_last_move()
    await corrupt(room)
    await room.do(room.ann, "check")
    await room.pub.clock.advance(5)

    for client in (room.ann, room.bob):
        await room.news(client)
        assert client.transcript.count("is void") == 1
        assert " wins " not in client.transcript
        assert " shows " not in client.transcript
        assert "Sysop alert" not in client.transcript
        assert "1000" in (await client.do("balance")).replace(",", "")
    assert (await room.news(sysop)).count("Sysop alert: table 2 was voided") == 1
    assert await room.chips() == [1000, 1000]
    assert room.sql("SELECT status FROM hands ORDER BY id") == [("settled",), ("void",)]
    assert room.sql("SELECT closed FROM tables ORDER BY id") == [(0,), (1,)]
    assert room.sql("SELECT * FROM balances WHERE table_id = ?", TABLE) == []
    assert "201 at table 1" in await winners.do("balance")
    for server in (room.east, room.west):
        server.node.tables.games["poker"] = Poker()
    assert await room.pub.problems() == []


async def test_a_void_keeps_earlier_hands_at_its_own_table(room):
    await room.deal()
    await room.do(room.bob, "fold")
    await room.do(room.ann, "deal")
    room.sql("UPDATE hand_players SET opening_stack = 7 WHERE hand_id = 2")
    assert "Hand 2 is void" in await room.do(room.ann, "fold")
    assert await room.chips() == [1001, 999]


async def test_chips_that_the_ledger_lacks_cannot_be_cashed_out(room, sysop):
    await room.do(room.ann, "start")
    await room.do(room.bob, "join 1")
    (await room.east.node.tables.load(1)).state.chairs[0].chips += 50
    assert "is closed" in await room.do(room.ann, "quit")
    assert "its stacks differ from the ledger" in await room.news(sysop)
    assert await room.chips() == [1000, 1000]
    assert await room.pub.problems() == []

"""The board that a node's callers share."""

import pytest
from msgspec import structs

from door.services.lobby._lobby import ASKED_A_ROUND, ROUND_S, TOLD_A_ROUND
from tests.session.room import open_room
from tests.session.test_session import heads_up


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path) as room:
        yield room


def numbers(onlooker):
    return [table.number for table in onlooker.board.tables if table.number < 100]


async def test_a_table_that_may_be_private_is_shown_only_to_whoever_may_list_it(room):
    ann, _ = await heads_up(room)
    live, *house = await ann.tables.all_open()
    private = live._replace(row=structs.replace(live.row, practice=True))

    async def members():
        return [private, *house]

    async def outsiders():
        return house

    lobby = room.node.lobby
    before, member, after = [lobby.watch(each, lambda: None) for each in (outsiders, members, outsiders)]
    await room.clock.advance(ROUND_S)
    late = lobby.watch(outsiders, lambda: None)
    assert [numbers(each) for each in (before, member, after, late)] == [[], [1], [], []]
    await room.node.tables.kill(live.row.id, "root")
    await room.clock.advance(ROUND_S)
    assert numbers(member) == []


async def test_a_crowd_shares_one_board_at_a_bounded_cost(room):
    ann, asked, told = await room.person("ann"), [], []

    async def all_open():
        asked.append(1)
        return await ann.tables.all_open()

    crowd = [room.node.lobby.watch(all_open, lambda: told.append(1)) for _ in range(2000)]
    await room.clock.advance(10 * ROUND_S)
    assert len({id(each.board) for each in crowd}) == 1
    assert len(told) == 2000
    asked.clear()
    await room.clock.advance(ROUND_S)
    assert (len(asked), len(told)) == (ASKED_A_ROUND, 2000)
    await room.person("bob")
    await room.clock.advance(ROUND_S)
    assert len(told) == 2000 + TOLD_A_ROUND
    for each in crowd:
        room.node.lobby.leave(each)
    await room.clock.advance(5 * ROUND_S)
    assert len(asked) == 2 * ASKED_A_ROUND

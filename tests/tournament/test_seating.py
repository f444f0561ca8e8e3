import pytest
from msgspec import structs

from door.games.poker import _orders as orders
from door.games.poker._tournament_table import due_for_the_big_blind, empty_table
from door.games.poker.actions import Obey
from door.games.poker.game import Poker
from door.games.poker.table import BigBlind, Chair
from door.games.tournament import actions as act
from door.games.tournament import events as ev
from door.games.tournament._seating import may_deal
from tests.tournament.floor import STACK, Floor, player


def given(ruling, kind):
    return [order for order in ruling.orders if isinstance(order, kind)]


@pytest.mark.parametrize(("entrants", "sizes"), [(2, [2]), (8, [8]), (9, [5, 4]), (17, [6, 6, 5])])
def test_the_draw_fills_the_fewest_tables_evenly(entrants, sizes):
    assert Floor(entrants).begin().sizes == sizes


def test_the_player_due_for_the_big_blind_moves_when_their_hand_is_over():
    floor = Floor(16).begin()
    short, full = floor.tables
    assert given(floor.bust(short), orders.Release)
    assert not given(floor.bust(short), orders.Release)
    assert not may_deal(floor.state, full, 0)

    stacks = dict(reversed(floor.stacks(full).items()))
    due, other, *_ = stacks
    ruling = floor.report(full, stacks | {due: STACK + 7, other: STACK - 7})
    assert given(ruling, orders.Seat) == [orders.Seat(short, player(due), STACK + 7, full)]
    assert given(ruling, orders.Unseat) == [orders.Unseat(full, due)]
    assert (floor.sizes, len(given(ruling, orders.Release))) == ([7, 7], 2)


@pytest.mark.parametrize(("big_blind", "due", "seat"), [(0, 2, 1), (2, 3, 4), (3, 6, 4), (6, 0, 7)])
def test_a_moved_player_takes_the_seat_where_the_big_blind_is_due_soonest(big_blind, due, seat):
    state = Floor(2).begin().state
    table = empty_table(1, 1, state.rules, state.briefing(), 5, 0)
    table.chairs = [Chair(player(10 + place), place, STACK) for place in (0, 2, 3, 6)]
    table.big_blind = BigBlind(10 + big_blind, big_blind)
    assert due_for_the_big_blind(table)[0].place == due

    was = Chair(player(1), 5, away=True, sitting_out=True, bank_used_s=12)
    outcome = Poker().step(table, Obey((orders.Seat(1, player(1), 70, 2),), state.briefing(), {1: was}), 0)
    assert outcome.state.chair_of(1) == structs.replace(was, place=seat, chips=70, moved=70)


def test_a_table_breaks_as_soon_as_the_others_have_room():
    floor = Floor(18).begin()
    first, second, third = floor.tables
    assert not given(floor.bust(first), orders.Close)
    ruling = floor.bust(second)
    assert [order.table for order in given(ruling, orders.Close)] == [second]
    assert (floor.tables, floor.sizes) == ([first, third], [8, 8])
    assert not floor.told(ev.FinalTable)


def test_the_last_two_merge_for_the_final_table():
    floor = Floor(9).begin()
    floor.bust(floor.tables[0])
    assert (floor.sizes, len(floor.told(ev.FinalTable))) == ([8], 1)


def test_a_latecomer_to_full_tables_opens_another():
    floor = Floor(8, late_levels=1).begin()
    assert not given(floor.do(act.Register(player(9))), orders.Release)
    floor.report(floor.tables[0])
    assert floor.sizes == [5, 4]


def test_at_tables_for_two_the_odd_player_waits():
    floor = Floor(3, seats=2).begin()
    assert [may_deal(floor.state, table, 0) for table in floor.tables] == [True, False]
    floor.bust(floor.tables[0])
    assert floor.sizes == [2]


@pytest.fixture
def bubble():
    """Six are left at two tables, five are paid, and both tables have begun a hand together."""
    floor = Floor(7, seats=4, payouts=(40, 25, 15, 13, 7)).begin()
    first, second = floor.tables
    assert not given(floor.bust(first), orders.Release)
    assert floor.told(ev.HandForHand) == [ev.HandForHand(True)]
    assert len(given(floor.report(second), orders.Release)) == 2
    return floor


def test_hand_for_hand_no_table_deals_until_all_have_played(bubble):
    first, second = bubble.tables
    assert not may_deal(bubble.state, first, 0)
    assert not given(bubble.report(second), orders.Release)
    assert given(bubble.report(first), orders.Release) == [
        orders.Release(table, True) for table in (first, second)
    ]


def test_hand_for_hand_ends_with_the_bubble(bubble):
    first, second = bubble.tables
    loser = bubble.at(first)[-1]
    bubble.bust(first)
    assert bubble.result(loser) == [(0, 0)]
    bubble.report(second)
    assert bubble.result(loser) == [(6, 0)]
    assert bubble.told(ev.HandForHand)[-1] == ev.HandForHand(False)


def test_busts_at_different_tables_hand_for_hand_tie_whatever_their_stacks(bubble):
    first, second = bubble.tables
    rich, poor = bubble.at(first)[0], bubble.at(second)[-1]
    assert bubble.stacks(first)[rich] > bubble.stacks(second)[poor]
    bubble.bust(first, rich, by=bubble.at(first)[1:2])
    bubble.bust(second, poor)
    assert sorted(bubble.result(rich, poor)) == [(5, 24), (5, 25)]

import pytest

from door.errors import Refusal
from door.games.contract import Resume
from door.games.tournament import actions as act
from door.games.tournament import events as ev
from door.games.tournament._seating import may_deal
from door.settings.model import Settings
from tests.tournament.floor import HOST, Floor


def three_left(stacks=(5000, 3000, 2000), **terms):
    """Of ten, so the prizes are 500, 300 and 200. Returns the floor, the table and the three."""
    floor = Floor(10, **terms).begin()
    while floor.state.left > 3:
        floor.bust(max(floor.tables, key=lambda table: len(floor.at(table))))
    [table] = floor.tables
    floor.report(table, dict(zip(floor.at(table), stacks, strict=True)))
    return floor, table, floor.at(table)


def test_busts_in_one_hand_finish_in_the_order_of_their_stacks():
    floor, table, (ann, bob, cy) = three_left((5000, 2000, 3000))
    ruling = floor.bust(table, bob, cy)
    assert floor.result(ann, bob, cy) == [(1, 500), (3, 200), (2, 300)]
    assert [event.place for event in floor.told(ev.Finished)] == list(range(10, 0, -1))
    assert ruling.closed and floor.state.pool == 0


def test_equal_stacks_tie_and_share_the_prizes():
    floor, table, (ann, bob, cy) = three_left((6000, 2000, 2000))
    floor.bust(table, bob, cy)
    assert floor.result(ann, bob, cy) == [(1, 500), (2, 250), (2, 250)]
    assert [event.tied for event in floor.told(ev.Finished)[-3:]] == [True, True, False]


def test_odd_chips_go_to_the_winner():
    assert Floor(7, buy_in=7).begin().state.prizes == (26, 14, 9)


def test_a_bounty_goes_to_whoever_wins_the_pot_and_the_winner_keeps_their_own():
    floor = Floor(3, bounty=25).begin()
    [table] = floor.tables
    ann, bob, cy = floor.at(table)
    floor.bust(table, cy, by=(ann, bob))
    assert [(event.player.id, event.chips) for event in floor.told(ev.BountyWon)] == [(ann, 13), (bob, 12)]
    floor.bust(table, bob)
    assert [floor.net[each] + 125 for each in (ann, bob, cy)] == [300 + 13 + 25 + 25, 12, 0]


def test_a_deal_needs_everyone_and_pays_by_icm_after_the_hand():
    floor, table, (ann, bob, cy) = three_left()
    floor.do(act.Chop(ann))
    floor.do(act.Chop(bob))
    assert [each.id for each in floor.told(ev.ChopOffered)[-1].awaited] == [cy]
    assert may_deal(floor.state, table, 0)
    floor.do(act.Chop(cy))
    assert not may_deal(floor.state, table, 0)
    floor.report(table)
    assert floor.result(ann, bob, cy) == [(1, 384), (2, 327), (3, 289)]


def test_one_refusal_ends_an_offer():
    floor, _, (ann, bob, cy) = three_left()
    floor.do(act.Chop(ann))
    floor.do(act.Chop(bob, agreed=False))
    floor.do(act.Chop(bob))
    floor.do(act.Chop(cy))
    assert [each.id for each in floor.told(ev.ChopOffered)[-1].awaited] == [ann]


def test_an_offer_lapses_when_the_one_who_held_out_busts():
    floor, table, (ann, bob, cy) = three_left()
    floor.do(act.Chop(ann))
    floor.do(act.Chop(bob))
    floor.bust(table, cy)
    assert (floor.state.phase, floor.told(ev.ChopOff)) == ("running", [ev.ChopOff(None)])
    with pytest.raises(Refusal, match="Only those still playing"):
        floor.do(act.Chop(cy))


def test_a_kill_leaves_prizes_won_and_shares_the_rest_by_icm():
    floor, table, (ann, bob, cy) = three_left(bounty=10)
    floor.bust(table, cy)
    floor.do(act.Kill("sysop", (act.Report(table, ((ann, 7500), (bob, 2500)), (), 0),)))
    assert floor.result(ann, bob, cy) == [(1, 450), (2, 350), (3, 200)]
    assert (floor.state.phase, floor.state.pool) == ("over", 0)


def test_the_level_clock_stops_in_an_outage():
    floor = Floor(2).begin()
    floor.wait(40)
    floor.now += 3600
    floor.do(Resume())
    floor.wait(19)
    assert floor.state.level == 0
    floor.wait(1)
    assert (floor.state.level, floor.state.rules.big_blind) == (1, 30)


def test_the_level_clock_and_the_deal_stop_in_a_pause():
    floor = Floor(2, private=True).begin()
    [table] = floor.tables
    floor.wait(45)
    floor.do(act.Pause(HOST, False, True))
    floor.report(table)
    floor.wait(1234)
    assert floor.state.tables[table].stopped
    floor.do(act.Pause(HOST, False, False))
    assert not floor.state.tables[table].stopped
    floor.wait(14)
    assert floor.state.level == 0
    floor.wait(1)
    assert floor.state.level == 1


def test_a_pause_that_nobody_ends_runs_out():
    floor = Floor(2, private=True).begin()
    floor.do(act.Pause(HOST, False, True))
    floor.now += Settings().private.idle_days * 86_400 - 1
    floor.do(act.Due())
    assert floor.state.paused_at
    floor.wait(60)
    assert (floor.state.paused_at, floor.state.level) == (None, 0)


def test_a_public_one_cannot_be_paused():
    with pytest.raises(Refusal, match="Only a private"):
        Floor(2).begin().do(act.Pause(HOST, False, True))


def test_levels_by_hands_ignore_the_clock():
    floor = Floor(2, level_hands=10).begin()
    [table] = floor.tables
    floor.wait(600)
    assert may_deal(floor.state, table, 9) and not may_deal(floor.state, table, 10)
    floor.report(table, hands=10)
    assert floor.state.level == 1

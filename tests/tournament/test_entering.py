import pytest

from door.chips import AI_FUND, ai_winnings_tally
from door.errors import Refusal
from door.games.contract import Resume
from door.games.tournament import actions as act
from door.games.tournament import events as ev
from tests.support.clock import START
from tests.tournament.floor import HOST, STACK, Floor, player

TODAY = ai_winnings_tally(START)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"payouts": (50, 30, 10)}, "add up to 90%"),
        ({"payouts": (30, 70)}, "no more than the one before"),
        ({"payouts": (110, -10)}, "above 0"),
        ({"payouts": (40, 30, 20, 10), "entrants": 3}, "4 places are paid, but only 3 may enter"),
        ({"entrants": 2}, "3 have registered already"),
        ({"entrants": 1001}, "2 to 1,000 entrants"),
        ({"reentries": 1}, "only while late entry is open"),
        ({"late_levels": -1}, "0 to 20 levels"),
        ({"bounty": -5}, "below 0"),
        ({"stack": 0}, "at least 1 chip"),
        ({"level_s": 5}, "from 10 seconds"),
        ({"level_hands": 0}, "at least 1 hand"),
        ({"max_players": 9}, "between 2 and 8"),
        ({"max_ai": 2}, "only a sit-and-go"),
    ],
)
def test_terms_that_contradict_are_refused_with_the_reason(changes, reason):
    with pytest.raises(Refusal, match=reason):
        Floor(3).set(**changes)


def test_levels_by_time_replace_levels_by_hands():
    floor = Floor(2, level_hands=10)
    floor.set(level_s=120)
    assert (floor.state.terms.level_s, floor.state.terms.level_hands) == (120, 0)


def test_only_the_host_sets_terms_and_only_before_the_start():
    floor = Floor(2)
    with pytest.raises(Refusal, match="Only the host, p1,"):
        floor.do(act.SetTerms(player(2), False, {"stack": 5}))
    floor.begin()
    for action in (act.SetTerms(HOST, False, {"stack": 5}), act.Cancel(HOST, False)):
        with pytest.raises(Refusal, match="has begun"):
            floor.do(action)
    with pytest.raises(Refusal, match="no refund"):
        floor.do(act.Unregister(2))


def test_a_start_in_the_past_is_refused():
    with pytest.raises(Refusal, match="in the past"):
        Floor(2).begin(at=START - 1)


@pytest.mark.parametrize(
    ("changes", "cost"), [({"bounty": 50}, 150), ({"buy_in": 60}, 60), ({"payouts": (60, 40)}, 100)]
)
def test_a_change_of_cost_or_prizes_holds_only_those_who_confirm(changes, cost):
    floor = Floor(3)
    floor.set(**changes)
    assert floor.told(ev.TermsChanged)[-1].to_confirm == (player(2), player(3))
    assert [floor.net[each] for each in (1, 2, 3)] == [-cost, -100, -100]
    floor.do(act.Register(player(2)))
    floor.begin()
    assert [floor.net[each] for each in (1, 2, 3)] == [-cost, -cost, 0]
    assert sorted(floor.state.players_left) == [1, 2]


def test_other_changes_need_no_confirming():
    floor = Floor(3)
    floor.set(stack=500, level_s=30)
    assert floor.begin().sizes == [3]


def test_a_sit_and_go_begins_when_it_is_full():
    floor = Floor(2, sit_and_go=True, most=3)
    assert floor.state.phase == "open"
    floor.do(act.Register(player(3)))
    assert floor.sizes == [3]


def test_seats_are_drawn_by_the_seed():
    draws = {Floor(8).begin(seed=bytes([seed])).at(Floor(2).state.id + 1) for seed in (1, 2, 3, 3)}
    assert len(draws) == 3


@pytest.mark.parametrize(
    ("entrants", "terms", "cause"), [(1, {}, "too_few"), (2, {"payouts": (50, 30, 20)}, "too_few_for_prizes")]
)
def test_one_that_cannot_start_on_time_refunds_everyone(entrants, terms, cause):
    floor = Floor(entrants, bounty=10, **terms)
    with pytest.raises(Refusal, match="entrants"):
        floor.begin()
    floor.begin(at=START + 600).wait(599)
    assert floor.state.pool == 110 * entrants
    floor.wait(1)
    assert floor.told(ev.Cancelled) == [ev.Cancelled(cause)]
    assert not any(floor.net.values())


@pytest.mark.parametrize("ending", [act.Cancel(HOST, False), act.Kill("sysop", ()), act.Due()])
def test_one_that_is_cancelled_killed_or_forgotten_refunds_everyone(ending):
    floor = Floor(4)
    floor.do(act.Unregister(4))
    assert (floor.net[3], floor.net[4]) == (-100, 0)
    floor.now += 86_400
    assert floor.do(ending).closed
    assert not any(floor.net.values())


def test_a_start_missed_in_an_outage_leaves_time_to_call_back():
    floor = Floor(2).begin(at=START + 60)
    floor.now += 600
    floor.do(Resume())
    floor.wait(29)
    assert floor.state.phase == "open"
    floor.wait(1)
    assert floor.state.phase == "running"


def test_late_entry_adds_to_the_prizes_until_its_levels_are_over():
    floor = Floor(4, late_levels=2).begin()
    floor.wait(119)
    floor.do(act.Register(player(5)))
    assert floor.stacks(floor.tables[0])[5] == STACK
    floor.wait(1)
    assert floor.told(ev.EntryClosed) == [ev.EntryClosed(5, (325, 175))]
    with pytest.raises(Refusal, match="has closed"):
        floor.do(act.Register(player(6)))


def test_a_place_waits_for_entry_to_close():
    floor = Floor(4, late_levels=1).begin()
    first_out = floor.at(floor.tables[0])[-1]
    floor.bust(floor.tables[0])
    assert not floor.told(ev.Finished)
    floor.do(act.Register(player(5)))
    floor.wait(60)
    assert floor.result(first_out) == [(5, 0)]


def test_re_entry_costs_again_and_has_a_limit():
    floor = Floor(4, late_levels=2, reentries=1).begin()
    [table] = floor.tables
    loser = floor.at(table)[-1]
    with pytest.raises(Refusal, match="already"):
        floor.do(act.Register(player(loser)))
    floor.bust(table, loser)
    floor.do(act.Register(player(loser)))
    assert (floor.net[loser], floor.stacks(table)[loser]) == (-200, STACK)
    floor.bust(table, loser)
    assert [event.may_reenter for event in floor.told(ev.KnockedOut)] == [True, False]
    with pytest.raises(Refusal, match="all the entries"):
        floor.do(act.Register(player(loser)))
    floor.wait(120)
    assert (floor.result(loser), floor.state.prizes) == ([(4, 0)], (500,))


def test_entry_closes_when_the_prizes_are_reached():
    floor = Floor(5, late_levels=9).begin()
    for _ in range(3):
        assert floor.state.entry_is_open
        floor.bust(floor.tables[0])
    assert [event.place for event in floor.told(ev.Finished)] == [5, 4, 3]
    assert not floor.state.entry_is_open


@pytest.mark.parametrize(("won_today", "ais"), [(0, 5), (1500, 5), (1750, 2)])
def test_ais_buy_in_from_the_house_within_the_daily_cap(won_today, ais):
    floor = Floor(1, sit_and_go=True, most=6, ais=7).begin(takings={(1, TODAY): won_today})
    assert (floor.sizes, floor.net[AI_FUND.owner]) == ([1 + ais], -100 * ais)
    assert [(tally.value, tally.most) for tally in floor.tallies] == [(100 * ais, 2000)]


def test_no_ai_joins_a_caller_who_is_at_the_cap():
    with pytest.raises(Refusal, match="The AIs won't join"):
        Floor(1, sit_and_go=True, most=6, ais=7).begin(takings={(1, TODAY): 1901})


@pytest.mark.parametrize(("wins", "taken"), [(True, 290), (False, -100)])
def test_the_cap_counts_what_was_really_won_from_the_ais(wins, taken):
    floor = Floor(1, sit_and_go=True, most=6, ais=7).begin()
    [table] = floor.tables
    winner = 1 if wins else min(floor.at(table))
    floor.bust(
        table, *(each for each in floor.at(table) if each != winner and (wins or each == 1)), by=(winner,)
    )
    if not wins:
        floor.bust(table, *(each for each in floor.at(table) if each != winner), by=(winner,))
    assert floor.state.phase == "over"
    assert sum(tally.value for tally in floor.tallies if tally.name == TODAY) == floor.net[1] == taken

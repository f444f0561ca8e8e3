"""Seats, the dealer's role, the clock and the AIs' seats."""

import pytest

from door.games.contract import Closed, Drop, Leave, Left, Resume, Return, Tick
from door.games.poker import events as ev
from door.games.poker.actions import (
    Configure,
    Hold,
    Hurry,
    Join,
    PassDealer,
    Rebuy,
    SitIn,
    SitOut,
    TakeDealer,
    Unhold,
)
from door.games.poker.moves import AllIn, Call, Check, Discard
from tests.poker.builders import ANN, BEST, BOB, CAT, MOST, POKER, WALLET, WORST, Felt, draw, only, stacked


@pytest.fixture
def felt():
    return Felt(draw(), 200, 200, 200)


def ais(felt):
    return sum(player.is_ai for player in felt.dealt_in)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Join(ANN, None, WALLET, MOST), "already at table 1"),
        (Join(BOB, None, 0, MOST), "wallet is empty"),
        (Join(BOB, 51, 50, MOST), "only 50 chips"),
        (Join(BOB, 0, 50, MOST), "at least 1 chip"),
        (Rebuy(ANN, None, WALLET, MOST), "tops up to 200"),
        (Rebuy(ANN, 101, WALLET, 300), "past the limit"),
        (Leave(BOB.id), "aren't seated"),
        (SitIn(ANN.id), "aren't sitting out"),
        (Unhold(ANN, False), "isn't held"),
        (PassDealer(ANN, False, "bob"), "Choose from: ann"),
        (Configure(ANN, False, {"min_bet": 21}), "can't be above the top bet"),
    ],
)
def test_a_request_that_cannot_be_met(action, reason):
    Felt(draw(), 200).refuses(action, reason)


def test_seats_kept_for_ais_count_towards_a_full_table():
    Felt(draw(max_players=3, min_ai=1), 50, 50).refuses(Join(CAT, None, WALLET, MOST), "is full")


def test_a_newcomer_and_new_chips_wait_for_the_next_hand():
    felt = Felt(draw(), 50, 50).deal()
    felt.join(CAT)
    felt.step(Rebuy(ANN, 100, WALLET, MOST))
    felt.refuses(felt.move(Check(), by=CAT), "aren't in this hand")
    assert felt.options.all_in_to == 49
    felt.finish()
    assert CAT in felt.deal().dealt_in


def test_the_button_rotates_apart_from_the_role(felt):
    buttons = []
    for _ in range(4):
        buttons.append(felt.deal().dealt_in[-1])
        felt.finish()
    assert (buttons, felt.table.dealer) == ([CAT, ANN, BOB, CAT], ANN.id)


def test_a_broke_caller_keeps_the_seat_but_is_not_dealt_in():
    felt = Felt(draw(), 50, 1).deal(stacked(BEST, WORST))
    assert ev.Broke(BOB) in felt.call_down().settle()
    assert BOB not in felt.deal().dealt_in


def test_a_dropped_caller_sits_out_for_five_minutes_and_then_loses_the_seat(felt):
    felt.deal().online -= {BOB.id}
    assert ev.SatOut(BOB, "dropped") in felt.call_down().settle()
    felt.now = 299
    assert felt.deal().dealt_in == [CAT, ANN]
    felt.now = 300
    assert [(left.player, left.why) for left in only(Left, felt.call_down().settle())] == [(BOB, "dropped")]


def test_a_table_with_nobody_to_deal_to_waits_for_its_dropped_caller():
    felt = Felt(draw(), 50)
    felt.now, felt.online = 4, frozenset()
    felt.step(Drop(ANN.id))
    felt.deal()
    assert (felt.hand, felt.due_at, POKER.needs(felt.table)) == (None, 304, "deal")
    felt.now = 100
    assert only(ev.HandDue, felt.step(Return(ANN.id)))
    assert felt.due_at == 110


def test_the_table_closes_behind_the_last_caller():
    felt = Felt(draw(), 50)
    assert felt.step(Leave(ANN.id)) == [Left(ANN, 50, "quit"), Closed("empty")]
    assert felt.out.closed


@pytest.mark.parametrize("why", ["quit", "timeout"])
def test_the_reason_for_a_fold_comes_before_the_next_prompt(felt, why):
    felt.deal()
    felt.step(Leave(ANN.id)) if why == "quit" else felt.run_out_the_clock()
    *told, prompt = felt.out.events
    assert told == [
        ev.Acted(ANN, "fold"),
        Left(ANN, 199, why),
        ev.DealerChanged(BOB),
        ev.TurnBegan(BOB, "bet"),
    ]
    assert (type(prompt), prompt.to) == (ev.YourTurn, (BOB.id,))


def test_an_all_in_player_who_quits_stays_in_and_is_paid():
    felt = Felt(draw(), 10, 50).deal(stacked(BEST, WORST))
    felt.play(AllIn())
    felt.step(Leave(ANN.id))
    assert felt.finish() == [40]
    assert (felt.out.transfers[-1].target, felt.out.transfers[-1].chips) == ((ANN.id, 0), 20)


def test_only_the_dealer_or_a_sysop_changes_the_rules(felt):
    felt.refuses(Configure(BOB, False, {"max_bet": 5}), "Only the dealer, ann")
    felt.step(Configure(BOB, True, {"max_bet": 5}))
    assert felt.table.rules.max_bet == 5


def test_the_role_is_passed_put_down_and_picked_up(felt):
    felt.refuses(TakeDealer(CAT, False), "ann is the dealer")
    assert felt.step(PassDealer(ANN, False, "BOB")) == [ev.DealerChanged(BOB)]
    felt.step(PassDealer(BOB, False, None))
    felt.refuses(Hold(BOB, False), "has none")
    assert felt.step(TakeDealer(CAT, False)) == [ev.DealerChanged(CAT)]


def test_a_setting_applies_from_the_next_hand(felt):
    felt.deal().configure(max_bet=5)
    assert felt.options.max_to == 20
    felt.finish()
    assert felt.deal().options.max_to == 5


@pytest.mark.parametrize(
    ("changes", "benched"),
    [
        ({"ante": 2}, True),
        ({"big_blind": 2}, True),
        ({"wait_s": 14}, True),
        ({"wait_s": 15}, False),
        ({"ante": 0}, False),
    ],
)
def test_dearer_or_faster_rules_sit_the_others_out(felt, changes, benched):
    felt.configure(**changes)
    assert [chair.sitting_out for chair in felt.table.chairs] == [False, benched, benched]


def test_sitting_out_lasts_until_sitting_in(felt):
    felt.step(SitOut(BOB.id))
    assert BOB not in felt.deal().dealt_in
    felt.step(SitIn(BOB.id))
    felt.finish()
    assert BOB in felt.deal().dealt_in


def test_hurry_leaves_a_warned_player_ten_seconds(felt):
    felt.deal().play(Check())
    felt.refuses(Hurry(ANN, False), "first warning, due in 30 s")
    felt.tick()
    felt.refuses(Hurry(ANN, False, deal_only=True), "A hand is in play")
    assert felt.step(Hurry(ANN, False)) == [ev.Hurried(ANN, BOB, 10)]
    events = felt.run_out_the_clock()
    assert [warning.seconds for warning in only(ev.TimeWarning, events)] == [5, 3]
    assert (Left(BOB, 199, "timeout") in events, felt.now) == (True, 40)


def test_deal_overrides_the_delay_and_a_hold(felt):
    felt.step(Hold(ANN, False))
    felt.step(Hurry(ANN, False, deal_only=True))
    assert (felt.due_at, POKER.needs(felt.table)) == (0, "deal")


def test_five_warnings_come_before_the_toss(felt):
    felt.deal()
    for at, left in [(30, 30), (40, 20), (50, 10), (55, 5), (57.5, 3)]:
        assert (felt.tick(), felt.now) == ([ev.TimeWarning(left, to=(ANN.id,))], at)
    assert Left(ANN, 199, "timeout") in felt.tick()
    assert felt.now == 60


def test_of_warnings_due_at_once_only_the_latest_is_sent(felt):
    felt.deal().now = 51
    assert felt.step(Tick()) == [ev.TimeWarning(10, to=(ANN.id,))]


def test_warnings_for_the_same_second_are_sent_once():
    events = Felt(draw(wait_s=3), 50, 50).deal().run_out_the_clock()
    assert [warning.seconds for warning in only(ev.TimeWarning, events)] == [2, 1]


def test_the_clock_stands_an_all_in_player_pat():
    felt = Felt(draw(), 10, 50).deal()
    felt.play(AllIn(), Call())
    events = felt.run_out_the_clock()
    assert ev.Acted(ANN, "draw", 0) in events
    assert not only(Left, events)
    felt.play(Discard())
    assert felt.hand.shown == (0, 1)


def test_holds_stop_the_clock_for_ten_minutes_a_hand(felt):
    felt.deal().step(Hold(ANN, False))
    felt.now = 100
    felt.step(Unhold(ANN, False))
    assert felt.due_at == 130
    assert felt.step(Hold(ANN, False)) == [ev.ClockHeld(ANN, 500)]
    assert (felt.tick(), felt.now) == ([ev.ClockReleased(expired=True)], 600)
    felt.refuses(Hold(ANN, False), "used up")
    felt.finish()
    assert felt.step(Hold(ANN, False)) == [ev.ClockHeld(ANN, 600)]


def test_a_move_ends_a_hold(felt):
    felt.deal().step(Hold(ANN, False))
    assert ev.ClockReleased() in felt.play(Check())


@pytest.mark.parametrize(("player", "due_at"), [(None, 1030), (ANN.id, 1030), (BOB.id, 30)])
def test_an_outage_gives_the_turn_back_to_whoever_missed_it(felt, player, due_at):
    felt.deal().now = 1000
    felt.step(Resume(player))
    assert felt.due_at == due_at


def test_after_an_outage_the_next_hand_waits_for_callers_to_return(felt):
    felt.now = 1000
    felt.step(Resume())
    assert felt.due_at == 1030


@pytest.mark.parametrize(("settings", "count"), [({}, 1), ({"min_players": 4}, 3), ({"min_ai": 2}, 2)])
def test_ais_fill_the_table(settings, count):
    assert ais(Felt(draw(**settings), 50).deal()) == count


def test_no_hand_starts_when_too_few_ais_are_allowed():
    felt = Felt(draw(min_players=4, max_ai=1), 50).deal()
    assert (felt.hand, felt.out.events) == (None, [ev.ShortHanded(2)])


@pytest.mark.parametrize("kept", [0, 1])
def test_ais_give_way_to_callers_between_hands(kept):
    felt = Felt(draw(min_ai=kept), 50).deal()
    felt.join(BOB)
    felt.finish()
    assert ais(felt.deal()) == kept


def test_ais_do_not_play_a_caller_who_has_won_the_days_most():
    assert Felt(draw(), 50).deal(capped=[ANN.id]).out.events == [Closed("ai_cap", capped=ANN)]
    assert ais(Felt(draw(), 50, practice=True).deal(capped=[ANN.id])) == 1

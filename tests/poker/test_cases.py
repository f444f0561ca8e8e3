"""Cases that poker engines are known to get wrong."""

import pytest

from door.cards.card import parse_cards
from door.games.contract import Leave, Left
from door.games.poker import events as ev
from door.games.poker.moves import AllIn, Bet, Call, Check, Discard, Fold, RaiseBy, RaiseTo
from door.games.poker.rules import Street
from door.games.poker.strength import name_of, value_of
from tests.poker.builders import (
    ANN,
    BEST,
    BOB,
    CAT,
    DAN,
    MIDDLING,
    POKER,
    WORST,
    Felt,
    draw,
    holdem,
    laid_out,
    only,
    stacked,
)

NO_LIMIT = draw(limit="none", ante=0)
WHEEL = "As 2h 3d 4c 5s"


def test_three_all_ins_each_win_only_what_they_covered():
    felt = Felt(NO_LIMIT, 50, 100, 200).deal(stacked(BEST, MIDDLING, WORST))
    felt.play(AllIn(), AllIn(), AllIn())
    assert felt.finish() == [150, 100, 100]


def test_a_checked_round_does_not_let_an_all_in_reach_later_bets():
    felt = Felt(holdem(), 100, 1000, 1000).deal(stacked("As Ah", "Ks Kh", "Qs Qh", board="2c 7d 9h 3s Jc"))
    felt.play(Call(), AllIn(), Call(), Call(), Check(), Check(), Bet(200), Call())
    assert felt.finish() == [300, 1100, 700]


def test_a_short_all_in_does_not_reopen_the_betting():
    felt = Felt(holdem(), 19, 100, 16, 100).deal()
    felt.play(AllIn(), Call(), AllIn(), Call())
    assert (felt.actor, felt.options.call) == (DAN, 3)
    felt.refuses(felt.move(RaiseTo(50)), "doesn't reopen")
    felt.refuses(felt.move(AllIn()), "doesn't reopen")


def test_a_stack_short_of_a_full_raise_may_go_all_in():
    felt = Felt(NO_LIMIT, 100, 29).deal()
    events = felt.play(Bet(22), AllIn())
    assert ev.Acted(BOB, "raise", 29, 7, 29, all_in=True) in events


def test_a_raiser_answers_an_all_in():
    felt = Felt(NO_LIMIT, 100, 200).deal()
    felt.play(Bet(10), RaiseBy(20), AllIn())
    assert (felt.actor, felt.options.choices()) == (BOB, "CALL 70 or FOLD")


def test_players_who_are_all_in_still_draw():
    felt = Felt(NO_LIMIT, 50, 50).deal()
    felt.play(AllIn(), Call())
    for player in (ANN, BOB):
        assert ev.Acted(player, "draw", 2) in felt.play(Discard((1, 2)))
    assert POKER.is_verifying(felt.table)


def test_odd_chips_go_one_each_from_the_buttons_left():
    script = stacked("As Ks Qh Jh 9c", "Ah Kh Qd Jd 9s", "Ad Kd Qc Jc 9h", WORST)
    felt = Felt(draw(ante=2), 50, 50, 50, 50).deal(script)
    felt.play(Bet(1), Call(), Call(), Fold())
    assert felt.hand.pot == 11
    won = only(ev.Won, felt.call_down().settle())
    assert [(each.player, each.chips) for each in won] == [(ANN, 4), (BOB, 4), (CAT, 3)]


@pytest.mark.parametrize("leaver", [ANN, BOB, CAT], ids=["small blind", "big blind", "button"])
def test_heads_up_the_button_has_the_small_blind_and_acts_first_only_before_the_flop(leaver):
    felt = Felt(holdem(), 100, 100, 100).deal()
    felt.finish()
    felt.step(Leave(leaver.id))
    events = felt.deal().out.events
    button = only(ev.HandBegan, events)[0].button
    (other,) = set(felt.dealt_in) - {button}
    posted = [(each.player, each.deed, each.amount) for each in only(ev.Acted, events)]
    assert posted == [(button, "small_blind", 1), (other, "big_blind", 2)]
    moves = only(ev.Acted, felt.play(Call(), Check(), Check(), Check()))
    assert [each.player for each in moves] == [button, other, other, button]


def test_the_big_blind_may_raise_when_the_small_blind_only_calls():
    felt = Felt(holdem(), 100, 100, 100).deal()
    felt.play(Fold(), Call())
    assert ev.Acted(BOB, "raise", 4, 4, 6) in felt.play(RaiseTo(6))


def test_a_board_that_plays_splits_the_pot():
    felt = Felt(holdem(), 100, 100).deal(stacked("As Kh", "2c 2d", board="5c 6d 7h 8s 9c"))
    won = only(ev.Won, felt.call_down().settle())
    assert [(each.chips, each.name) for each in won] == [(2, "straight, nine high")] * 2


@pytest.mark.parametrize(
    ("order", "rival", "stacks"),
    [
        ("high", "Ks Kh Kd 9c 8c", [51, 49]),
        ("high", "2c 3h 4d 5c 6s", [49, 51]),
        ("deuce_to_seven", "Ks Qh Jd Tc 8c", [49, 51]),
        ("deuce_to_seven", "Ah 2c 3h 4d 6c", [51, 49]),
    ],
)
def test_the_wheel_is_the_lowest_straight_and_ace_high_in_deuce_to_seven(order, rival, stacks):
    assert Felt(draw(ranking=(order,)), 50, 50).deal(stacked(WHEEL, rival)).finish() == stacks


def test_a_wild_deuce_makes_the_highest_straight():
    rules = laid_out(Street(down=7), wild="2", max_players=7)
    assert name_of(rules, parse_cards("5c 6h 7d 9c 4d 2s Tc"), ()) == "straight, ten high"


def test_a_joker_pairs_the_highest_card():
    rules, hole = draw(jokers=1), parse_cards("O 9h 7c 8c Kc")
    assert name_of(rules, hole, ()) == "pair of kings"
    assert value_of(rules, "high", hole, ()) == value_of(rules, "high", parse_cards("Kd 9h 7c 8c Kc"), ())


@pytest.mark.parametrize("seed", range(10))
def test_eight_players_each_draw_five(seed):
    felt = Felt(draw(), *[50] * 8).deal(seed=bytes([seed]))
    thrown = [set(seat.hole) for seat in felt.hand.seats]
    events = felt.play(*[Check()] * 8, *[Discard((1, 2, 3, 4, 5))] * 8)
    drawn = [set(seat.hole) for seat in felt.hand.seats]
    assert only(ev.Reshuffled, events)
    assert len(set().union(*drawn)) == 40
    assert not any(old & new for old, new in zip(thrown, drawn, strict=True))


def test_impossible_discards_and_bets_change_nothing():
    felt = Felt(draw(), 200, 200).deal()
    felt.refuses(felt.move(Bet(-5)), "smallest bet is 1")
    felt.refuses(felt.move(Bet(10**9)), "largest bet is 20")
    felt.play(Check(), Check())
    felt.refuses(felt.move(Discard((1, 1))), "card 1 twice")
    felt.refuses(felt.move(Discard((6,))), "no card 6")


def test_the_hand_ends_when_both_who_are_not_on_turn_quit():
    felt = Felt(draw(), 50, 50, 50).deal()
    felt.step(Leave(BOB.id))
    felt.step(Leave(CAT.id))
    assert POKER.is_verifying(felt.table)
    assert only(ev.Won, felt.settle()) == [ev.Won(ANN, 3, "")]
    assert felt.stacks == [52]


def test_joining_and_quitting_does_not_put_off_the_hand():
    felt = Felt(draw(), 50, 50)
    for _ in range(5):
        felt.now += 1
        felt.join(CAT)
        felt.step(Leave(CAT.id))
    assert (felt.due_at, POKER.needs(felt.table)) == (10, "deal")


def fold(felt):
    felt.play(Fold())


@pytest.mark.parametrize("first", [fold, Felt.run_out_the_clock])
@pytest.mark.parametrize("second", [fold, Felt.run_out_the_clock])
def test_the_last_to_give_up_takes_a_side_pot_that_the_all_in_cannot(first, second):
    felt = Felt(NO_LIMIT, 10, 100, 100).deal(stacked(BEST, MIDDLING, WORST))
    felt.play(AllIn(), RaiseTo(30), Call(), Discard())
    first(felt)
    second(felt)
    assert [(each.player, each.chips) for each in only(ev.Won, felt.settle())] == [(ANN, 30), (CAT, 40)]


def test_one_who_folds_and_quits_gets_the_stack_back_and_pays_no_more_antes():
    felt = Felt(draw(), 50, 50, 50).deal()
    felt.play(Fold())
    assert Left(ANN, 49, "quit") in felt.step(Leave(ANN.id))
    assert [(each.target.owner, each.target.table_id, each.chips) for each in felt.out.transfers] == [
        (1, 0, 49)
    ]
    assert sum(felt.finish()) == 101
    assert ANN not in felt.deal().dealt_in

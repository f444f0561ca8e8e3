import pytest

from door.games.poker import events as ev
from door.games.poker.actions import Play
from door.games.poker.moves import AllIn, Bet, Call, Check, Discard, Fold, RaiseBy, RaiseTo
from door.games.poker.rules import Street
from tests.poker.builders import ANN, BEST, BOB, CAT, WORST, Felt, draw, holdem, laid_out, only, stacked


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Check(), "costs 5 to stay in"),
        (Bet(10), "already a bet of 5"),
        (Call(4), "You owe 5, not 4"),
        (RaiseBy(4), "smallest raise is 5"),
        (RaiseTo(9), "smallest raise is to 10"),
        (RaiseBy(21), "largest raise is 20"),
        (AllIn(), "All-in is above the limit"),
        (Discard(), "not the draw"),
    ],
)
def test_a_refusal_gives_the_cause_and_the_choices(move, reason):
    felt = Felt(draw(), 200, 200).deal()
    felt.play(Bet(5))
    felt.refuses(felt.move(move), f"{reason}.* CALL 5, RAISE 5-20 or FOLD")


def test_a_call_with_nothing_owed_is_a_check():
    assert ev.Acted(ANN, "check") in Felt(draw(), 50, 50).deal().play(Call())


def test_only_a_fold_may_come_out_of_turn():
    felt = Felt(draw(), 50, 50, 50).deal()
    felt.refuses(felt.move(Check(), by=BOB), "ann is to bet")
    felt.step(felt.move(Fold(), by=BOB))
    felt.refuses(felt.move(Fold(), by=BOB), "You have folded")
    felt.play(Check())
    assert felt.actor == CAT


def test_a_move_meant_for_an_earlier_turn_is_refused():
    felt = Felt(draw(), 50, 50).deal()
    seen = felt.hand.turn
    felt.play(Bet(20))
    felt.refuses(Play(BOB.id, Call(), seen), "moved on.*CALL 20")


@pytest.mark.parametrize("raises", [0, 1, 3])
def test_raises_are_capped(raises):
    felt = Felt(draw(raises=raises), 200, 200).deal()
    felt.play(Bet(2), *[RaiseBy(2)] * raises)
    felt.refuses(felt.move(RaiseBy(2)), f"allows {raises or 'no'} raise")


@pytest.mark.parametrize(("limit", "most"), [("fixed", 4), ("spread", 6), ("pot", 7), ("none", 100)])
def test_each_limit_bounds_the_first_raise(limit, most):
    options = Felt(holdem(limit=limit, min_bet=2, max_bet=4), 100, 100, 100).deal().options
    assert (options.min_to, options.max_to) == (4, most)


def test_a_fixed_limit_doubles_on_the_big_streets():
    felt = Felt(holdem(limit="fixed", min_bet=2, max_bet=4), 100, 100).deal()
    felt.play(Call(), Check())
    assert felt.options.choices() == "CHECK, BET 2 or FOLD"
    felt.play(Check(), Check())
    assert felt.options.choices() == "CHECK, BET 4 or FOLD"


def test_short_all_ins_that_add_up_to_a_raise_reopen_the_betting():
    felt = Felt(draw(limit="none", ante=0), 100, 15, 20, 100).deal()
    felt.play(Bet(10), AllIn(), AllIn(), Call())
    assert (felt.actor, felt.options.min_to) == (ANN, 30)


def test_an_uncalled_bet_comes_back_and_the_winner_shows_nothing():
    felt = Felt(draw(), 50, 50).deal()
    assert ev.Returned(ANN, 20) in felt.play(Bet(20), Fold())
    assert not only(ev.Shown, felt.settle())
    assert felt.stacks == [51, 49]


def test_a_stack_short_of_the_ante_wins_only_what_it_matched():
    assert Felt(draw(ante=5), 2, 50).deal(stacked(BEST, WORST)).finish() == [4, 48]


@pytest.mark.parametrize(("ties", "stacks"), [("split", [50, 50]), ("suit", [49, 51])])
def test_an_exact_tie(ties, stacks):
    assert Felt(draw(ties=ties), 50, 50).deal(stacked("Ah Ks Qs Js 9c", "As Kh Qd Jd 9d")).finish() == stacks


def test_the_lowest_card_showing_brings_it_in_even_by_folding():
    stud = laid_out(Street(down=1, up=1), *[Street(up=1)] * 3, bring_in=1, min_bet=2)
    felt = Felt(stud, 50, 50, 50).deal(stacked("As 9h", "Ks 3c", "Qs 3d"))
    assert ev.Acted(BOB, "bring_in", 1, 1, 1) in felt.play(Fold())


def test_a_discard_keeps_to_the_tables_bounds_but_standing_pat_is_free():
    felt = Felt(draw(min_discard=2, max_discard=3), 50, 50).deal()
    felt.play(Check(), Check())
    felt.refuses(felt.move(Discard((1,))), "too few")
    felt.refuses(felt.move(Discard((1, 2, 3, 4))), "too many")
    felt.refuses(felt.move(Discard(cards=felt.hand.seats[1].hole[:2])), "You don't hold")
    assert ev.Acted(ANN, "draw", 0) in felt.play(Discard())


@pytest.mark.parametrize(("cycles", "moves"), [(0, 0), (1, 6), (3, 14)])
def test_cycles_set_the_number_of_draws(cycles, moves):
    assert Felt(draw(cycles=cycles), 50, 50).deal().call_down().hand.moves == moves

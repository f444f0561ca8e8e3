import pickle
import subprocess
import sys
from random import Random

import pytest

from door.bots.poker.jobs import advise, decide, fallback
from door.cards.card import parse_cards
from door.games.poker.moves import Bet, Call, Check, Discard, Fold, RaiseTo
from tests.poker.builders import BEST, MIDDLING, POKER, WORST, Felt, draw, stacked

THINKERS = {
    "normal": lambda view: decide("normal", view, 1),
    "shark": lambda view: decide("shark", view, 1),
    "tutor": lambda view: advise(view).move,
}
EVERYONE = THINKERS | {"easy": lambda view: decide("easy", view, 1), "fallback": fallback}


def view_of(felt):
    return POKER.view(felt.table, felt.actor.id).hand


def choice(felt, seed=0, level="normal"):
    return decide(level, view_of(felt), Random(seed).getrandbits(64))


def facing(hole, bet, **settings):
    felt = Felt(draw(**settings), 200, 200).deal(stacked(MIDDLING, hole))
    felt.play(Bet(bet))
    return view_of(felt)


def drawing(hole, **settings):
    felt = Felt(draw(**settings), 200, 200).deal(stacked(hole, "Qs Qh Jd Tc 2h"))
    felt.play(Check(), Check())
    return view_of(felt)


@pytest.mark.parametrize("who", ["normal", "shark", "tutor", "fallback"])
def test_it_folds_trash_to_a_big_bet(who):
    assert EVERYONE[who](facing(WORST, 20)) == Fold()


@pytest.mark.parametrize("who", THINKERS)
def test_it_raises_a_monster(who):
    assert isinstance(THINKERS[who](facing(BEST, 20)), RaiseTo)


def test_the_fallback_calls_with_a_monster():
    assert fallback(facing(BEST, 20)) == Call()


@pytest.mark.parametrize("who", ["tutor", "fallback"])
def test_the_pot_odds_keep_a_weak_hand_in(who):
    assert EVERYONE[who](facing(WORST, 1, ante=50)) == Call()


@pytest.mark.parametrize("who", EVERYONE)
@pytest.mark.parametrize(
    ("hole", "thrown"),
    [(MIDDLING, "4c 3c"), ("As 9s 7s 4s Kd", "Kd"), ("9s 8h 7d 6c Kd", "Kd"), ("9s 8h 7d 6c 5d", "")],
)
def test_it_draws_to_its_best_cards(who, hole, thrown):
    assert set(EVERYONE[who](drawing(hole)).cards) == set(parse_cards(thrown))


def test_discards_go_by_value_where_the_usual_draw_is_wrong():
    assert advise(drawing("3s 3h As Ks 9s")).move.cards == parse_cards("3h")


@pytest.mark.parametrize("who", EVERYONE)
@pytest.mark.parametrize(("hole", "thrown"), [(WORST, WORST), (MIDDLING, "")])
def test_it_breaks_up_only_a_worthless_hand_to_meet_the_smallest_discard(who, hole, thrown):
    assert set(EVERYONE[who](drawing(hole, min_discard=5)).cards) == set(parse_cards(thrown))


def test_a_bigger_bet_means_a_smaller_chance():
    assert advise(facing("Ks Kh 8d 5s 2d", 20)).chance < advise(facing("Ks Kh 8d 5s 2d", 1)).chance - 0.1


def test_standing_pat_is_read_as_strength():
    def chance(*thrown):
        felt = Felt(draw(), 200, 200).deal(stacked(WORST, "Qs Qh Jd Jc 8h"))
        felt.play(Check(), Check(), Discard(positions=thrown))
        return advise(view_of(felt)).chance

    assert chance() < chance(1, 2, 3) - 0.3


def test_the_shark_bluffs_sometimes_and_the_tutor_never():
    felt = Felt(draw(ante=10), 200, 200).deal(stacked(WORST, MIDDLING))
    felt.play(Check(), Check(), Discard(), Discard(positions=(1, 2)))
    bluffs = sum(isinstance(choice(felt, seed, "shark"), RaiseTo) for seed in range(100))
    assert 3 < bluffs < 50
    assert advise(view_of(felt)).move == Call()


def test_jobs_and_answers_cross_a_process_boundary():
    view = facing(BEST, 20)
    assert pickle.loads(pickle.dumps(advise(pickle.loads(pickle.dumps(view))))) == advise(view)


def test_the_fallback_needs_no_numpy():
    script = (
        "import pickle, sys; from door.bots.poker.jobs import fallback;"
        "fallback(pickle.load(sys.stdin.buffer)); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(facing(BEST, 20)), check=True)

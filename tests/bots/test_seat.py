from random import Random

import pytest

from door.bots.seat import ai_move, choose
from door.cards.card import parse_cards
from door.games.poker.moves import Bet, Call, Check, Fold, RaiseTo
from tests.poker.builders import BEST, MIDDLING, POKER, WORST, Felt, draw, holdem, stacked


def choice(felt, seed=0):
    return choose(POKER.view(felt.table, felt.actor.id).hand, Random(seed))


@pytest.mark.parametrize(
    "rules",
    [
        draw(),
        draw(limit="none", jokers=2, wild="2"),
        draw(min_discard=2, max_discard=3, raises=0),
        draw(ranking=("deuce_to_seven",), cycles=2, limit="fixed"),
        holdem(limit="pot"),
    ],
    ids=["draw", "wild", "bounded", "lowball", "holdem"],
)
def test_every_move_is_legal(rules):
    rng = Random(1)
    for players in (2, 3, 5, 8):
        felt = Felt(rules, *rng.choices([2, 15, 200], k=players)).deal(seed=rng.randbytes(8))
        while felt.actor:
            felt.play(choice(felt, rng.random()))
        assert not POKER.claim(felt.table).faults


@pytest.mark.parametrize("seed", range(5))
def test_it_folds_trash_to_a_big_bet(seed):
    felt = Felt(draw(), 200, 200).deal(stacked(MIDDLING, WORST))
    felt.play(Bet(20))
    assert choice(felt, seed) == Fold()


@pytest.mark.parametrize("seed", range(5))
def test_it_raises_a_monster(seed):
    felt = Felt(draw(), 200, 200).deal(stacked(MIDDLING, BEST))
    felt.play(Bet(20))
    assert choice(felt, seed) == RaiseTo(40)


def test_the_pot_odds_decide_a_weak_hand():
    for ante, bet, move in [(50, 1, Call()), (1, 20, Fold())]:
        felt = Felt(draw(ante=ante), 200, 200).deal(stacked(MIDDLING, WORST))
        felt.play(Bet(bet))
        assert choice(felt) == move


@pytest.mark.parametrize(
    ("hole", "thrown"),
    [(MIDDLING, "4c 3c"), ("As 9s 7s 4s Kd", "Kd"), ("9s 8h 7d 6c Kd", "Kd"), ("9s 8h 7d 6c 5d", "")],
)
def test_it_draws_to_its_best_cards(hole, thrown):
    felt = Felt(draw(), 200, 200).deal(stacked(hole, "Qs Qh Jd Tc 2h"))
    felt.play(Check(), Check())
    assert set(choice(felt).cards) == set(parse_cards(thrown))


async def test_the_table_takes_the_move_that_a_seat_returns():
    felt = Felt(draw(), 200).deal()
    while not felt.actor.is_ai:
        felt.play(Check())
    player, moves = POKER.needs(felt.table), felt.hand.moves
    felt.step(await ai_move(POKER.view(felt.table, player.id), player))
    assert felt.hand.moves == moves + 1

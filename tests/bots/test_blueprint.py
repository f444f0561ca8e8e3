from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from door.bots.poker import _blueprint
from door.bots.poker import _blueprint_cards as cards
from door.bots.poker._blueprint_tree import pseudo_harmonic
from door.bots.poker.values import judge_for, repeated
from door.cards.card import HIDDEN, parse_cards
from door.files import data_path
from door.games.poker import hand as engine
from door.games.poker.habits import Habits
from door.games.poker.moves import Call, Fold, RaiseTo
from door.games.poker.state import RULES_VERSION, Script, Setup
from door.games.poker.view import hand_view
from tests.poker.builders import PLAYERS, VARIANTS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

NO_LIMIT = VARIANTS["holdem"]
LIMIT = replace(NO_LIMIT, limit="fixed", max_bet=4, raises=3)
BIG = replace(NO_LIMIT, small_blind=50, big_blind=100, min_bet=100)
BOARD = "Kh 8d 3c 6s Qd"


def played(*moves, rules=NO_LIMIT, stacks=(200, 200), board=BOARD):
    """A number is a raise to it, and 0 a check or call."""
    holes = tuple(parse_cards(text) for text in ("2h 2d", "4h 4d", "5h 5d")[: len(stacks)])
    script = Script(holes, parse_cards(board))
    hand, _ = engine.begin(Setup(1, rules, tuple(PLAYERS[: len(stacks)]), b"", RULES_VERSION, script), stacks)
    for move in moves:
        engine.play(hand, hand.queue[0], RaiseTo(move) if move else Call())
    return hand


def mix_of(hand, holes):
    return _blueprint.strategy(hand_view(hand, hand.actor.player.id), holes, None)


def chance(move, hole, hand):
    mix = mix_of(hand, repeated(parse_cards(hole), 1))
    return dict(zip(mix.moves, mix.odds[:, 0], strict=True)).get(move, 0)


def odd_move(options, rng):
    if options.no_raise or rng.random() < 0.55:
        return Call()
    span = options.max_to - options.min_to
    return RaiseTo(options.min_to + rng.choice([0, 0, round(span * rng.random() ** 5), round(span * 0.02)]))


@pytest.mark.parametrize("hands", [40, pytest.param(2000, marks=pytest.mark.slow)])
def test_every_move_is_legal_however_the_hand_has_gone(hands):
    rng, asked, answered = Random(1), 0, 0
    for number in range(hands):
        rules = rng.choice([NO_LIMIT, LIMIT, replace(BIG, ante=10), replace(BIG, raises=3)])
        stacks = [round(rules.big_blind * 13 * 30 ** rng.random()) for _ in range(2)]
        hand, _ = engine.begin(
            Setup(number, rules, tuple(PLAYERS[:2]), rng.randbytes(8), RULES_VERSION), stacks
        )
        while hand.actor:
            mix, options = mix_of(hand, cards.HOLES[:, number % 97 :: 97]), engine.options(hand)
            asked, answered = asked + 1, answered + bool(mix)
            if mix:
                assert np.allclose(mix.odds.sum(0), 1) and mix.odds.min() >= 0
                assert options.call or Fold() not in mix.moves
                for move in mix.moves:
                    engine.play(hand.copy(), hand.queue[0], move)
            engine.play(hand, hand.queue[0], odd_move(options, rng))
    assert answered > 0.9 * asked


@pytest.mark.parametrize(
    "changes",
    [
        {"wild": "2"},
        {"jokers": 1},
        {"board_wild": True},
        {"ranking": ("short_deck",)},
        {"ranking": ("high", "eight_or_better")},
        {"aces": "low"},
        {"use_hole": 2},
        {"limit": "pot"},
        {"limit": "spread"},
        {"limit": "fixed", "max_bet": 2},
        {"raises": 1},
        {"ante": 1},
        {"small_blind": 2},
        {"min_bet": 10},
    ],
    ids=str,
)
def test_other_games_are_left_alone(changes):
    assert mix_of(played(rules=replace(NO_LIMIT, **changes)), cards.HOLES) is None


@pytest.mark.parametrize("stacks", [(200, 200, 200), (200, 20), (2000, 2000)])
def test_other_tables_are_left_alone(stacks):
    assert mix_of(played(stacks=stacks), cards.HOLES) is None


def test_the_seats_own_cards_are_not_needed():
    hand = played(4, 0, 0, 0, 0)
    view = hand_view(hand, hand.actor.player.id)
    blind = replace(view, seats=tuple(replace(seat, cards=(HIDDEN, HIDDEN)) for seat in view.seats))
    assert np.array_equal(_blueprint.strategy(blind, cards.HOLES, None).odds, mix_of(hand, cards.HOLES).odds)


def test_the_size_of_the_blinds_makes_no_difference():
    small, big = played(6, 0, 12), played(300, 0, 600, rules=BIG, stacks=(10_000, 50_000))
    assert np.allclose(mix_of(small, cards.HOLES).odds[:2], mix_of(big, cards.HOLES).odds[:2])


@pytest.mark.parametrize("stacks", [(50, 50), (130, 900), (200, 200), (700, 600)])
def test_an_open_jam_is_called_by_aces_and_not_by_rubbish(stacks):
    hand = played(min(stacks), stacks=stacks)
    assert chance(Call(), "As Ac", hand) > 0.99
    assert chance(Fold(), "Js 4c", hand) > 0.99


@pytest.mark.parametrize("bet", [2, 5, 12, 36, 100, 194])
def test_the_best_hand_is_never_folded(bet):
    assert chance(Fold(), "Ks Kc", played(6, 0, 0, 0, 0, 0, bet)) == 0


@pytest.mark.parametrize("bet", [12, 36, 100, 194])
def test_the_worst_hand_does_not_call_a_big_bet(bet):
    assert chance(Call(), "4s 2c", played(6, 0, 0, 0, 0, 0, bet)) < 0.02


def test_a_token_bet_does_not_win_a_big_pot():
    assert chance(Fold(), "As Jc", played(6, 18, 0, 32, 0, 0, 0, 0, 2)) < 0.1


def test_token_bets_do_not_make_the_pot_look_big():
    jam = played(4, 0, 2, 0, 2, 0, 192)
    assert chance(Fold(), "As 3s", jam) > 0.5


def test_the_mapping_of_a_bet():
    assert [pseudo_harmonic(0.5, size, 1) for size in (0.5, 0.75, 1)] == pytest.approx([1, 3 / 7, 0])


@pytest.mark.parametrize("board", ["2c 3c 4c 5c", "2c 2d 2h 2s", "Ac Kc 3d 4d", "2s 6d 7h Qc", "7c 8c 9c 7d"])
def test_the_quick_order_of_hands_is_the_true_one(board):
    showdowns = cards.Showdowns(parse_cards(board))
    holes, rivers = np.nonzero(showdowns.live)
    sevens = [cards.HOLES[:, holes], showdowns.rivers[rivers], repeated(parse_cards(board), len(holes))]
    values = judge_for(NO_LIMIT, ()).value("high", np.vstack(sevens))
    true, quick = (
        np.unique(each, return_inverse=True)[1] for each in (values, showdowns.places[holes, rivers])
    )
    assert np.array_equal(true, quick)


@pytest.mark.parametrize("shown", [0, 3, 4, 5])
def test_buckets_ignore_the_names_of_suits(shown):
    board = np.array(parse_cards("Kh 8h 3c 6s Qh")[:shown], int)
    holes, renamed = cards.HOLES[:, ~cards.HOLDS[board].any(0)], cards.RENAMED[9]
    buckets = cards.buckets_of(holes, tuple(board.tolist()))
    assert np.array_equal(buckets, cards.buckets_of(renamed[holes], tuple(renamed[board].tolist())))
    assert len(set(buckets.tolist())) > 15


def test_the_blueprints_are_small_enough_to_ship():
    assert 0 < sum(path.stat().st_size for path in data_path("blueprints").iterdir()) <= 10_000_000


@pytest.mark.parametrize(
    ("board", "hole"),
    [("Qs Js Ts 3c 7d", "As Ks"), ("As Ks Qs Js Ts", "7c 3d"), ("Ks 8s 3s 6c Qd", "As 9s"), (BOARD, "Qs Qh")],
)
@pytest.mark.parametrize("bet", [4, 40, 198])
def test_the_best_hands_never_fold(board, hole, bet):
    assert chance(Fold(), hole, played(0, 0, 0, 0, 0, 0, bet, board=board)) == 0


def test_it_steals_only_from_one_who_folds_too_much_and_only_with_nothing():
    hand = played(0, 0, 0, 0, 0, 0, 0, rules=LIMIT)
    holes = np.array([parse_cards(hole) for hole in ("Tc 9c", "Jc Td", "8h 7h")]).T

    def checks(folds, calls):
        habits = {PLAYERS[0].id: Habits(later=dict.fromkeys(("small", "medium"), (folds, calls, 0, 0)))}
        mix = _blueprint.strategy(hand_view(hand, hand.actor.player.id, habits=habits), holes, None)
        return mix.odds[mix.moves.index(Call())].tolist()

    usual = checks(0, 0)
    assert min(usual[:2]) > 0.2
    assert checks(20, 30) == usual
    assert checks(40, 10) == [0, 0, usual[2]]

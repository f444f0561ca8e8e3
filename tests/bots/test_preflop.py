from functools import cache
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from door.bots.poker import _openings, _shark, _short_stack, _tournament, jobs
from door.bots.poker._starting_hands import DEALT, matchups
from door.cards.card import parse_cards
from door.games.poker import hand as engine
from door.games.poker.habits import NO_HABITS, after_hand
from door.games.poker.moves import AllIn, Call, Fold, RaiseTo
from tests.bots.spots import HOLDEM, HOLES, KINDS, dealt, seen, share
from tests.poker.builders import VARIANTS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

LIMIT = replace(HOLDEM, limit="fixed", max_bet=200)
DEEP = [10_000] * 6
FOLD, OPEN = Fold(), RaiseTo(250)
ACES = np.array([parse_cards("As Ah")]).T


def mix_at(stacks, *moves, rules=HOLDEM, holes=HOLES, habits=None):
    view = seen(dealt(stacks, *moves, rules=rules), habits=habits)
    return _shark.strategy(view, holes, np.random.default_rng(0))


def plays(*spot, **settings):
    return 1 - share(mix_at(*spot, **settings), Fold)


@cache
def equilibrium(depth, ante=0):
    """How often the small blind jams and the big one calls, by regret matching, which the bot doesn't use."""
    meets, wins = matchups()
    showdown = (2 * wins - meets) * np.float32(depth + ante)
    regrets, totals = np.ones((2, 2, 169), np.float32), np.zeros((2, 169))
    for turn in range(400):
        for side in (0, 1):
            odds = regrets[:, 0] / regrets.sum(1)
            rival = odds[1 - side]
            if side:
                gain = showdown @ rival + (1 + ante) * (meets @ rival)
            else:
                gain = showdown @ rival + (1 + ante) * (1 - meets @ rival) + 0.5 + ante
            regrets[side] = np.maximum(1e-9, regrets[side] + [(1 - odds[side]) * gain, -odds[side] * gain])
            totals[side] += turn * odds[side]
    return totals @ DEALT / sum(range(400))


def test_the_yardstick_gives_the_known_equilibrium():
    assert equilibrium(10) == pytest.approx([0.585, 0.373], abs=12 / 1326)  # one kind of hand


@pytest.mark.parametrize(("depth", "ante"), [*((depth, 0) for depth in range(2, 16)), (6, 0.25), (15, 0.12)])
def test_heads_up_frequencies_are_the_equilibriums(depth, ante):
    rules, chips = replace(HOLDEM, ante=round(100 * ante)), round(100 * (depth + ante))
    stacks = [[chips, chips], [chips, 9000], [9000, chips]][depth % 3]
    found = [share(mix_at(stacks, rules=rules), RaiseTo), plays(stacks, AllIn(), rules=rules)]
    assert found == pytest.approx(equilibrium(depth, ante), abs=0.015)


@pytest.mark.slow
@pytest.mark.parametrize("depth", [2, 4, 7, 10, 15])
@pytest.mark.parametrize("tournament", [False, True])
def test_the_jobs_that_tables_ask_for_play_the_equilibrium(depth, tournament):
    def decide(view, seed):
        return (
            _tournament.decide("shark", view, seed, (9,), ())
            if tournament
            else jobs.decide("shark", view, seed)
        )

    hands = dealt([100 * depth] * 2), dealt([100 * depth] * 2, AllIn())
    found = [
        sum(DEALT[kind] for kind, holes in KINDS.items() if decide(seen(hand, holes[0]), kind) != FOLD)
        for hand in hands
    ]
    assert found == pytest.approx(equilibrium(depth), abs=0.03)


@pytest.mark.parametrize("depth", [6, 10, 15])
def test_a_small_raise_is_not_taken_for_a_jam(depth):
    """Raising any two cards and folding to a jam loses more to the jams than it steals."""
    mix = mix_at([100 * depth] * 2, RaiseTo(200))
    assert share(mix, Fold) < 0.4
    assert share(mix, RaiseTo) > 0.22
    assert share(mix, Fold) - 2 * share(mix, RaiseTo) < 0


def test_a_short_stack_attacks_a_limp_and_never_folds_to_it():
    mix = mix_at([1000] * 2, Call())
    assert 0.3 < share(mix, RaiseTo) < 0.6
    assert share(mix, Fold) == 0


def test_a_second_jam_takes_a_better_hand():
    assert plays([1000] * 3, AllIn(), AllIn()) + 0.05 < plays([1000] * 3, AllIn(), FOLD)


def test_a_deep_stack_only_calls_a_short_jam_with_deep_stacks_behind():
    mix = mix_at([10_000, 10_000, 800], AllIn())
    assert 0.12 < share(mix, Call) < 0.35
    assert share(mix, RaiseTo) == 0


@pytest.mark.parametrize("rules", [HOLDEM, LIMIT], ids=["no limit", "limit"])
@pytest.mark.parametrize("seats", [3, 6, 8])
def test_openings_widen_towards_the_button(rules, seats):
    mixes = [mix_at([10_000] * seats, *[FOLD] * gone, rules=rules) for gone in range(seats - 1)]
    shares = [share(mix, RaiseTo) for mix in mixes]
    assert all(np.diff(shares) > 0.01)
    assert shares[0] > 0.1
    assert 0.4 < shares[-2] < 0.5
    assert not any(share(mix, Call) for mix in mixes)


def test_an_opening_grows_with_limpers_and_widens_with_antes():
    assert mix_at(DEEP).moves[-1] == OPEN
    assert mix_at(DEEP, Call(), Call()).moves[-1] == RaiseTo(500)
    assert plays(DEEP, rules=replace(HOLDEM, ante=12)) > plays(DEEP) + 0.02


def test_the_big_blind_defends_by_the_raisers_place_and_size():
    early, late = plays(DEEP, OPEN, *[FOLD] * 4), plays(DEEP, *[FOLD] * 3, OPEN, FOLD)
    assert plays(DEEP, *[FOLD] * 3, RaiseTo(600), FOLD) < early < late
    assert late > 0.5


@pytest.mark.parametrize("gone", [0, 3])
def test_a_reraise_with_any_two_cards_gets_too_few_folds(gone):
    opens = mix_at(DEEP, *[FOLD] * gone).odds[-1]
    folds = mix_at(DEEP, *[FOLD] * gone, OPEN, *[FOLD] * (4 - gone), RaiseTo(900)).odds[0]
    assert folds @ opens / opens.sum() < 800 / (800 + 400)


def test_a_player_who_always_raises_is_played_back_at():
    moves, habits = (OPEN, FOLD), NO_HABITS
    for _ in range(40):
        habits = after_hand(habits, 2, HOLDEM, 6, dealt(DEEP, *moves).history)
    assert plays(DEEP, *moves, habits={2: habits}) > 2 * plays(DEEP, *moves)


@pytest.mark.parametrize(("stacks", "move", "raises"), [([1000] * 2, AllIn(), 29), (DEEP, OPEN, 13)])
def test_a_player_who_raises_and_folds_soundly_is_read_much_as_a_stranger_is(stacks, move, raises):
    first, habits = 1 if len(stacks) == 2 else 2, NO_HABITS
    next_seat = (first + 1) % len(stacks)
    hands = [(first, [move])] * raises + [(first, [FOLD]), (next_seat, [move, FOLD])] * (50 - raises)
    for seat, moves in hands:
        habits = after_hand(habits, seat, HOLDEM, len(stacks), dealt(stacks, *moves).history)
    assert plays(stacks, move, habits={first: habits}) == pytest.approx(plays(stacks, move), abs=0.01)


@pytest.mark.parametrize("expert", [_short_stack, _openings])
def test_other_games_are_left_to_the_common_method(expert):
    games = [rules for name, rules in VARIANTS.items() if name != "holdem"]
    for rules in (*games, replace(HOLDEM, wild="2"), replace(HOLDEM, big_blind=0, small_blind=0, ante=1)):
        hand = dealt([10 * rules.top_bet] * 3, rules=rules)
        if hand.actor:
            assert expert.strategy(seen(hand), HOLES, np.random.default_rng(0)) is None, rules.name


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 600), marks=pytest.mark.slow)], ids=["quick", "long"]
)
def test_every_move_is_legal_and_aces_never_fold(seeds):
    aces, asked = HOLES.T.tolist().index(sorted(ACES[:, 0].tolist())), 0
    for seed in seeds:
        rng = Random(seed)
        limit = rng.choice(["none", "none", "pot", "fixed", "spread"])
        rules = replace(
            LIMIT, limit=limit, ante=rng.choice([0, 0, 20]), raises=rng.choice([0, 1, 3, "unlimited"])
        )
        depths = rng.choice([[10, 60, 150, 400, 1100], [30, 900, 2500, 10_000], [10_000]])
        hand = dealt(rng.choices(depths, k=rng.randint(2, 8)), rules=rules)
        while hand.actor and not hand.street:
            view, options = seen(hand), engine.options(hand)
            if mix := _short_stack.strategy(view, HOLES, None) or _openings.strategy(view, HOLES, None):
                asked += 1
                assert np.allclose(mix.odds.sum(0), 1), seed
                assert mix.odds.min() >= 0, seed
                for move, odds in zip(mix.moves, mix.odds, strict=True):
                    engine.play(hand.copy(), hand.queue[0], move)
                    assert move != FOLD or odds[aces] < 0.001, seed
            raises = [] if options.no_raise else [RaiseTo(options.min_to), RaiseTo(options.max_to)]
            engine.play(hand, hand.queue[0], rng.choice([FOLD, FOLD, Call(), Call(), *raises]))
    assert asked > len(seeds)

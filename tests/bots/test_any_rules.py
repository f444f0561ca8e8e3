from random import Random

import pytest
from msgspec.structs import replace

from door.bots.poker.jobs import advise, decide, fallback
from door.cards.card import HIDDEN
from door.games.poker import hand as engine
from door.games.poker.rules import Rules, Street, capacity, faults
from door.games.poker.view import hand_view
from tests.bots.test_seat import view_of
from tests.poker.builders import POKER, VARIANTS, Felt
from tests.poker.random_rules import with_random_settings

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

LEVELS = ("easy", "normal", "shark")
RANKINGS = [
    *[("high",)] * 4,
    ("ace_to_five",),
    ("deuce_to_seven",),
    ("high", "eight_or_better"),
    ("deuce_to_seven", "high"),
    ("ace_to_five", "eight_or_better"),
]


def invented(rng):
    """A game that a sysop might write."""
    while True:
        kind = rng.choice(["up", "draw"])
        streets = tuple(
            Street(
                down=rng.choice([0, 0, 1, 2] if place else [0, 1, 2, 4, 5, 7]),
                up=rng.choice([0, 1, 2]) * (kind == "up"),
                board=rng.choice([0, 0, 1, 2]),
                draw=kind == "draw" and rng.random() < 0.5,
                bet=rng.choice(["small", "big", "none"]),
            )
            for place in range(rng.randint(1, 5))
        )
        extras = [
            {"use_hole": rng.randint(1, 4)},
            {"arms": ((1, 2), (2, 3))},
            {"board_wild": True},
            {"pay_on": "3", "extra_card_on": "4"},
            {"pair_to_open": "J"},
            {"pair_to_stay": "9"},
            {},
        ]
        rules = Rules(
            title="own", streets=streets, ante=1, ranking=rng.choice(RANKINGS), **rng.choice(extras)
        )
        if not any(faults(replace(rules, max_players=2))):
            return replace(rules, max_players=capacity(rules))


def play_out(rules, rng):
    stacks = rng.choices([2, 15, 200], k=rules.max_players - rules.min_ai)
    felt = Felt(rules, *stacks).deal(seed=rng.randbytes(8))
    while felt.actor:
        view = view_of(felt)
        advice = advise(view)
        assert 0 <= advice.chance <= 1
        move = decide(rng.choice(LEVELS), view, rng.getrandbits(64))
        for other in (advice.move, fallback(view)):
            engine.play(felt.hand.copy(), view.me, other)
        felt.play(move)
    felt.run_out()
    assert not POKER.claim(felt.table).faults


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 5), marks=pytest.mark.slow)], ids=["quick", "long"]
)
@pytest.mark.parametrize("name", VARIANTS)
def test_every_move_is_legal_under_any_settings(name, seeds):
    for seed in seeds:
        rng = Random(f"{name} {seed}")
        play_out(with_random_settings(VARIANTS[name], rng), rng)


@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 150), marks=pytest.mark.slow)], ids=["quick", "long"]
)
def test_every_move_is_legal_in_a_sysops_own_game(seeds):
    for seed in seeds:
        rng = Random(seed)
        play_out(with_random_settings(invented(rng), rng), rng)


@pytest.mark.parametrize("name", ["draw", "stud7", "holdem"])
def test_changing_the_hidden_cards_changes_no_decision(name):
    rng = Random(name)
    felt = Felt(VARIANTS[name], 200, 200, 200).deal(seed=b"peek")
    while felt.actor:
        hand, me = felt.hand, felt.actor.id
        twin = hand.copy()
        rivals = [seat for seat in twin.seats if seat.player.id != me]
        pool = [*twin.stub, *(card for seat in rivals for card in seat.hole if card not in seat.up)]
        rng.shuffle(pool)
        for seat in rivals:
            seat.hole = tuple(card if card in seat.up else pool.pop() for card in seat.hole)
        twin.stub, twin.setup = bytes(pool), replace(twin.setup, seed=b"other")
        assert twin.seats != hand.seats
        real, changed = hand_view(hand, me), hand_view(twin, me)
        assert all(HIDDEN in seat.cards for seat in real.seats if seat.player.id != me)
        for level in LEVELS:
            assert decide(level, real, 7) == decide(level, changed, 7)
        assert advise(real) == advise(changed)
        felt.play(felt.passive_move)

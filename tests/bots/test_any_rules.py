from random import Random

import pytest

from door.cards.card import parse_cards
from door.games.poker.moves import Check
from tests.bots.test_seat import choice
from tests.poker.builders import MIDDLING, POKER, VARIANTS, WORST, Felt, draw, stacked
from tests.poker.random_rules import with_random_settings


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 5), marks=pytest.mark.slow)], ids=["quick", "long"]
)
@pytest.mark.parametrize("name", VARIANTS)
def test_every_move_is_legal_under_any_settings(name, seeds):
    for seed in seeds:
        rng = Random(f"{name} {seed}")
        rules = with_random_settings(VARIANTS[name], rng)
        stacks = rng.choices([2, 15, 200], k=rules.max_players - rules.min_ai)
        felt = Felt(rules, *stacks).deal(seed=rng.randbytes(8))
        while felt.actor:
            felt.play(choice(felt, rng.random()))
        assert not POKER.claim(felt.table).faults


@pytest.mark.parametrize(("hole", "thrown"), [(WORST, WORST), (MIDDLING, "")])
def test_it_breaks_up_only_a_worthless_hand_to_meet_the_smallest_discard(hole, thrown):
    felt = Felt(draw(min_discard=5), 200, 200).deal(stacked(hole, "Qs Qh Jd Tc 2h"))
    felt.play(Check(), Check())
    assert set(choice(felt).cards) == set(parse_cards(thrown))

from random import Random

import pytest

from tests.poker.builders import VARIANTS
from tests.poker.random_rules import MeddledFelt, felt_for, with_random_settings


@pytest.mark.parametrize(
    "seeds", [range(3), pytest.param(range(3, 20), marks=pytest.mark.slow)], ids=["quick", "long"]
)
@pytest.mark.parametrize("name", VARIANTS)
def test_any_settings_at_any_moment_keep_every_invariant(name, seeds):
    for seed in seeds:
        rng = Random(f"{name} {seed}")
        felt = felt_for(MeddledFelt, with_random_settings(VARIANTS[name], rng), rng)
        assert felt.play_a_hand()
        for _ in range(2):
            if felt.out.closed:
                break
            felt.meddle()
            felt.play_a_hand()

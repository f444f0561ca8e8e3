from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from door.bots.poker.values import judge_for
from door.games.poker.strength import value_of
from tests.poker.builders import VARIANTS


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        *((name, {}) for name in ("draw", "stud7", "baseball", "crisscross", "omaha8", "lowball")),
        *((name, {}) for name in ("shortdeck", "badugi", "omaha5")),
        ("draw", {"ranking": ("ace_to_five",)}),
        ("draw", {"wild": "2 3 4 Js", "jokers": 2}),
        ("stud7", {"aces": "low"}),
        ("stud7", {"aces": "low", "wild": "2 3 4 5"}),
    ],
)
def test_hands_in_bulk_are_valued_as_the_table_values_them(name, settings):
    rules, rng = replace(VARIANTS[name], **settings), Random(name)
    own = rules.hole_cards
    deals = [tuple(rng.sample(rules.deck, own + rules.board_cards)) for _ in range(1500)]
    cards = np.array(deals).T
    for order in rules.ranking:
        values = judge_for(rules, ()).showdown(order, cards[:own], cards[own:])
        assert values.tolist() == [value_of(rules, order, deal[:own], deal[own:]) for deal in deals]

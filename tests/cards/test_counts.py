"""Every five-card hand of each deck, against the known counts."""

from collections import Counter
from itertools import combinations

import pytest

from door.cards.card import parse_wilds
from door.cards.deck import fresh_deck
from door.cards.naming import hand_name
from door.cards.ranking import Category, category, ranker

pytestmark = pytest.mark.slow

# Jokers, wild cards, aces low, and the counts from five of a kind down to high card.
DECKS = [
    (0, "", False, [0, 40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]),
    (0, "", True, [0, 36, 624, 3744, 5112, 9180, 54912, 123552, 1098240, 1303560]),
    (1, "", False, [13, 204, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]),
    (2, "", False, [78, 624, 9360, 9360, 11388, 34704, 232968, 123552, 1437936, 1302540]),
    (0, "2", False, [672, 2552, 31552, 12672, 14472, 62232, 355080, 95040, 1225008, 799680]),
    (1, "2", False, [1501, 4552, 51688, 15048, 18956, 84000, 458040, 95040, 1341180, 799680]),
]


@pytest.mark.parametrize(("jokers", "wilds", "aces_low", "expected"), DECKS)
def test_category_counts(jokers, wilds, aces_low, expected):
    values = Counter(map(ranker("high", parse_wilds(wilds), aces_low), combinations(fresh_deck(jokers), 5)))
    counts = Counter()
    for value, count in values.items():
        assert hand_name(value).islower()
        counts[category(value)] += count
    assert [counts[kind] for kind in reversed(Category)] == expected


def test_a_plain_deck_has_7462_different_hands():
    assert len(set(map(ranker("high"), combinations(fresh_deck(), 5)))) == 7462

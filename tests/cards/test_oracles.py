import random
from itertools import pairwise

import pytest

from door.cards.card import cards_text, parse_wilds
from door.cards.deck import fresh_deck
from door.cards.ranking import best_five, category, lead_rank, ranker
from tests.cards import oracle

HANDS_BY_SIZE = {1: 100, 2: 200, 3: 200, 4: 300, 5: 1500, 6: 200, 7: 500, 9: 40, 12: 12}


def sample_hands(deck, size):
    """Hands from the whole deck, and from parts of it that are rich in the rare hands."""
    rng = random.Random(size)
    for _ in range(HANDS_BY_SIZE[size]):
        start = rng.randrange(13)
        near = [card for card in deck if (card // 4 - start) % 13 < 6 or card >= 52]
        suits = rng.sample(range(4), 2)
        pools = [deck, near, near[:12], [card for card in deck if card % 4 == suits[0] or card >= 52]]
        pools += [[card for card in pool if card % 4 in suits or card >= 52] for pool in (deck, near)]
        yield rng.sample(rng.choice(pools), size)


def assert_same_order(rows, low=False):
    rows = sorted(rows, key=lambda row: row[0], reverse=low)
    assert len({row[0] for row in rows}) > 5
    for (value, score, hand), (next_value, next_score, next_hand) in pairwise(rows):
        agree = score == next_score if value == next_value else score < next_score
        assert agree, f"{cards_text(hand)} against {cards_text(next_hand)}"


@pytest.mark.parametrize("aces_low", [False, True])
@pytest.mark.parametrize(("wild_text", "jokers"), [("", 0), ("", 2), ("2", 1), ("3 9", 0), ("A Js Jh", 2)])
@pytest.mark.slow
def test_high_hands_agree_with_trying_every_substitution(wild_text, jokers, aces_low):
    wilds = parse_wilds(wild_text)
    rank = ranker("high", wilds, aces_low)
    rows_by_size = {}
    for size in HANDS_BY_SIZE:
        for hand in sample_hands(fresh_deck(jokers), size):
            value, score = rank(hand), oracle.high(hand, wilds, aces_low)
            assert value > 0
            assert (category(value), lead_rank(value)) == (score[0], (score[1][0] - 2) % 13), cards_text(hand)
            assert oracle.high(best_five(hand, rank), wilds, aces_low) == score
            rows_by_size.setdefault(min(size, 5), []).append((value, score, hand))
    for rows in rows_by_size.values():
        assert_same_order(rows)


@pytest.mark.parametrize("order", ["ace_to_five", "deuce_to_seven"])
def test_low_hands_agree_with_trying_every_five(order):
    rank, score = ranker(order), getattr(oracle, order)
    for sizes in [(1,), (2,), (3,), (4,), (5, 6, 7, 9, 12)]:
        rows = [
            (rank(hand), score(hand), hand) for size in sizes for hand in sample_hands(fresh_deck(), size)
        ]
        assert min(row[0] for row in rows) > 0
        assert_same_order(rows, low=True)


def test_eight_or_better_is_ace_to_five_with_a_qualifier():
    rank = ranker("eight_or_better")
    rows = []
    for size in HANDS_BY_SIZE:
        for hand in sample_hands(fresh_deck(), size):
            qualifies = len({card // 4 for card in hand if oracle.pips(card, True) <= 8}) >= 5
            assert (rank(hand) > 0) == qualifies, cards_text(hand)
            if qualifies:
                rows.append((rank(hand), oracle.ace_to_five(hand), hand))
    assert_same_order(rows, low=True)

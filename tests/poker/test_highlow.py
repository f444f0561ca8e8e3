"""High-low draw: its split, and how AIs draw to it."""

import pytest

from door.bots.discards import choose_discards
from door.bots.poker.shapes import usual_discards
from door.bots.poker.values import judge_for, repeated
from door.cards.card import parse_cards
from door.games.poker.pots import result_events
from door.games.poker.strength import name_of
from tests.poker.builders import ANN, BOB, VARIANTS
from tests.poker.test_variants import dealt, winnings

RULES = VARIANTS["highlow"]


@pytest.mark.parametrize(
    ("rival", "won"),
    [
        ("As 2h 3d 4c 8s", [(ANN, 1), (BOB, 1)]),
        ("Qs Qh Jd 4c 8s", [(ANN, 1), (BOB, 1)]),
        ("As 2s 3s 4s 5s", [(BOB, 1), (BOB, 1)]),
        ("As Ah 3d 4c 5s", [(BOB, 1), (BOB, 1)]),
    ],
    ids=["split", "no qualifier", "a straight flush is low too", "aces go both ways"],
)
def test_the_best_and_the_worst_hands_split_the_pot(rival, won):
    assert winnings(dealt("highlow", "Ks Kh 9c 7c 6d", rival)) == won


def test_a_paired_low_is_named_once_and_wins_as_a_low():
    assert name_of(RULES, parse_cards("Qs Qh Jd 4c 8s"), ()) == "pair of queens"
    assert name_of(RULES, parse_cards("As 2h 3d 4c 8s"), ()) == "ace high; 8-4-3-2-A low"
    felt = dealt("highlow", "Ks Kh 9c 7c 6d", "Qs Qh Jd 4c 8s")
    winnings(felt)
    names = [event.name for event in result_events(felt.table.last_hand)[-2:]]
    assert names == ["pair of kings", "pair of queens for low"]


@pytest.mark.parametrize(
    ("hole", "thrown"),
    [
        ("As 2h 4d 6c 9s", ""),
        ("As 2h 3d 7c Ks", "Ks"),
        ("As 2h 5d Jc Ks", "Jc Ks"),
        ("Ks Kh 2d 3c 5s", "2d 3c 5s"),
        ("2s 2h 3d 3c 5s", "5s"),
        ("2s 3s 4s 7s Ks", ""),
    ],
)
def test_ais_draw_to_either_half(hole, thrown):
    cards = parse_cards(hole)
    marks = usual_discards(judge_for(RULES, ()), repeated(cards, 1), repeated((), 1))[:, 0]
    simulated = {card for card, goes in zip(cards, marks, strict=True) if goes}
    assert simulated == set(choose_discards(RULES, cards, ())) == set(parse_cards(thrown))

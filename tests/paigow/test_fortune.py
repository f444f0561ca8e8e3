from collections import Counter

import pytest

from door.bots.paigow.census import HANDS, hand_classes
from door.bots.paigow.side_bets import fortune_counts, fortune_edge
from door.cards.card import parse_cards
from door.games.paigow.fortune import fortune_line, fortune_table
from door.games.paigow.hands import ACE, JOKER, QUEEN, high_card


@pytest.mark.parametrize(
    ("cards", "odds", "envy"),
    [
        ("As 2s 3s 4s 5s 6s 7s", 1000, 500),
        ("As Ks Qs Js O Kh Qh", 750, 250),
        ("As Ks Qs Js O 9s 8s", 500, 150),
        ("As Ad Ac Ah O 9s 8s", 250, 100),
        ("As Ks Qs Js Ts Kh Qd", 150, 50),
        ("5h 6h 7h 8h O Ks 2d", 50, 20),
        ("As Ad Ac O 9h 5s 2d", 25, 5),
        ("Ks Kd Kc O Ah 5s 2d", 5, 0),
        ("Ks Kd Kc 9s 7s 5s 2s", 4, 0),
        ("9s 9d 9c 8h 7s 6s 5d", 3, 0),
        ("9s 9d 8c 8h 7s 6s 5d", 2, 0),
        ("O Ad 8c 8h 3s 3d Jd", 1, 0),
    ],
)
def test_the_first_line_that_fits(cards, odds, envy):
    line = fortune_line(parse_cards(cards))
    assert (line.odds, line.envy) == (odds, envy)
    assert len(line.name) <= 22
    plain = fortune_line(parse_cards(cards), envy=False)
    assert (plain.odds, plain.envy) == (30 if odds == 25 else odds, 0)
    assert plain in fortune_table(False)


def test_the_joker_makes_no_trips_of_kings():
    assert fortune_line(parse_cards("Ks Kd O 9h 9s 4c 2d")) is None


@pytest.mark.slow
def test_the_exact_counts_and_edges():
    counts = fortune_counts()
    assert [counts[line.name] for line in fortune_table(True)] == [
        *(32, 72, 196, 1128, 26_020, 184_644, 307_472),
        *(4_188_528, 6_172_088, 7_672_500, 11_034_204, 2_862_000),
    ]
    edges = fortune_edge(counts, True), fortune_edge(counts, False), fortune_edge(counts, True, others=5)
    assert [f"{float(edge):.4%}" for edge in edges[:2]] == ["4.4292%", "3.4318%"]
    assert f"{float(edges[2]):.3%}" == "0.078%"


@pytest.mark.slow
def test_the_exact_counts_of_high_card_hands():
    counts = Counter()
    for seven, ways in hand_classes():
        counts[high_card(seven), JOKER in seven] += ways
    assert counts.total() == HANDS == 154_143_080
    assert [counts[QUEEN, False], counts[QUEEN, True]] == [2_719_500, 0]
    assert [counts[ACE, False], counts[ACE, True]] == [12_944_820, 1_485_960]

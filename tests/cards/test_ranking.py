from itertools import pairwise

import pytest

from door.cards import _high
from door.cards.card import HIDDEN, cards_text, parse_cards, parse_wilds
from door.cards.naming import hand_name
from door.cards.ranking import best_five, ranker, suit_tiebreak


def value(text, order="high", wilds="", aces_low=False):
    return ranker(order, parse_wilds(wilds), aces_low)(parse_cards(text))


def assert_descending(*hands, **rules):
    for better, worse in pairwise(hands):
        assert value(better, **rules) > value(worse, **rules), (better, worse)


def test_a_straight_on_the_board_splits():
    assert value("5c 6d 7h 8s 9c Ad Kh") == value("5c 6d 7h 8s 9c 2d 2h")


def test_the_wheel_is_the_lowest_straight():
    assert_descending("2c 3d 4h 5s 6c", "Ac 2d 3h 4s 5c", "Ac Ad Ah Ks Qc")


def test_the_wheel_is_the_best_ace_high_in_deuce_to_seven():
    hands = ("7c 5d 4h 3s 2c", "Kc Qd Jh Ts 8c", "Ac 2d 3h 4s 5c", "Ac 2d 3h 4s 6c", "2c 2d 3h 4s 5c")
    assert_descending(*hands, order="deuce_to_seven")


def test_five_of_a_kind_beats_a_straight_flush():
    assert_descending("2c 2d 2h 2s O", "As Ks Qs Js Ts")


def test_a_wild_card_in_a_flush_is_the_highest_missing_rank_and_ties_a_natural():
    assert value("Ah Kh 9h 4h O") == value("As Ks Qs 9s 4s")
    assert value("Ah Kh 9h 8h 4h O") == value("As Ks Qs 9s 8s")
    assert value("Qh 9h 7h 4h O", aces_low=True) == value("Ks Qs 9s 7s 4s", aces_low=True)


def test_a_low_ace_is_the_lowest_card_everywhere():
    assert_descending("2c 2d 3h 4s 6c", "Ac Ad Kh Qs Jc", "Kc Qd Jh Ts 2c", "Kc Qd Jh Ts Ac", aces_low=True)


@pytest.mark.parametrize(
    ("cards", "rules", "name"),
    [
        ("5c 6h 7d 9c 4d 2s Tc", {"wilds": "2"}, "straight, ten high"),
        ("O 9h 7c 8c Kc", {}, "pair of kings"),
        ("Ks Kd 9h 9s Ac", {}, "two pair, kings and nines"),
        ("6s 6d 6h 9s Ac", {}, "three of a kind, sixes"),
        ("Ac 2d 3h 4s 5c", {}, "straight, five high"),
        ("Ac 9c 3c 4c 5c", {}, "flush, ace high"),
        ("9s 9d 9h Ks Kc", {}, "full house, nines full of kings"),
        ("9s 9d 9h 9c", {}, "four of a kind, nines"),
        ("Ac 2c 3c 4c 5c", {}, "straight flush, five high"),
        ("As Ks Qs Js O", {}, "royal flush"),
        ("2c 2d 2h 2s O", {"wilds": "2"}, "five of a kind, aces"),
        ("As Ks Qs Js", {}, "ace high"),
        ("O", {}, "ace high"),
        ("2c 2d 2h 2s O", {"wilds": "2", "aces_low": True}, "five of a kind, kings"),
        ("As Ks Qs Js Ts", {"aces_low": True}, "flush, king high"),
        ("Ks Qs Js Ts O", {"aces_low": True}, "straight flush, king high"),
        ("As Ad 3c 3d 9h", {"aces_low": True}, "two pair, threes and aces"),
        ("As", {"aces_low": True}, "ace high"),
        ("8c 6d 4h 2s Ac Kd Kh", {"order": "eight_or_better"}, "8-6-4-2-A low"),
        ("8c 7d 6h 5s 4c", {"order": "eight_or_better"}, "8-7-6-5-4 low"),
        ("9c 4d 3h 2s Ac", {"order": "eight_or_better"}, "no low"),
        ("Ac 2c 3c 4c 5c", {"order": "ace_to_five"}, "5-4-3-2-A low"),
        ("Ac Ad 2c 2d 3c 3d 4h", {"order": "ace_to_five"}, "pair of aces"),
        ("Ac 7d", {"order": "ace_to_five"}, "7-A low"),
        ("Ac 2d 3h 4s 5c", {"order": "deuce_to_seven"}, "A-5-4-3-2 low"),
        ("Ac 2c 3c 4c 5c", {"order": "deuce_to_seven"}, "flush, ace high"),
        ("6c 2d 3h 4s 5c", {"order": "deuce_to_seven"}, "straight, six high"),
    ],
)
def test_names(cards, rules, name):
    assert hand_name(value(cards, **rules), rules.get("order", "high")) == name


def test_values_are_pinned_because_they_may_be_stored():
    assert value("Ks Kd 9h 9s Ac") == 0x2440_2000
    assert value("Ac 2c 3c 4c 5c", "ace_to_five") == 0x9FF8_4000


def test_ranking_survives_a_full_memory(monkeypatch):
    monkeypatch.setattr(_high, "_MAX_REMEMBERED", 2)
    _high._remembered_by_aces_low[False].clear()
    assert_descending("As Ad", "Ks Kd", "Qs Qd", "As Kd", "As Qd")
    assert len(_high._remembered_by_aces_low[False]) <= 2


@pytest.mark.parametrize(("order", "card"), [("high", HIDDEN), ("ace_to_five", 52), ("deuce_to_seven", 53)])
def test_a_card_without_a_place_in_the_order_is_an_error(order, card):
    with pytest.raises(ValueError, match="hidden card"):
        ranker(order)((0, card))


@pytest.mark.parametrize(
    ("cards", "order", "five"),
    [
        ("Tc 9d 8h 7s 6c Ts 2d", "high", "9d 8h 7s 6c Ts"),
        ("O Ac Kd Qh Js Tc", "high", "Ac Kd Qh Js Tc"),
        ("Kd 2c", "high", "Kd 2c"),
        ("Kd 8c 6d 4h 2s Ac Kh", "eight_or_better", "8c 6d 4h 2s Ac"),
        ("Kd 9c 6d 4h 2s", "eight_or_better", ""),
    ],
)
def test_best_five(cards, order, five):
    assert cards_text(best_five(parse_cards(cards), ranker(order))) == five


@pytest.mark.parametrize(
    ("winner", "loser", "wilds", "aces_low"),
    [
        ("As Kc 9c 5c 3c", "Ah Ks 9s 5s 3s", "", False),
        ("Ah Kc 9c 5c 3c", "Ad Ks 9s 5s 3s", "", False),
        ("Ad Kc 9c 5c 3c", "Ac Ks 9s 5s 3s", "", False),
        ("Ks Kc 9c 5c 3c", "Kh Kd 9s 5s 3s", "", False),
        ("As Kh 9c 5c 3c", "As Kd 9s 5s 3s", "", False),
        ("5s 4c 3c 2c Ac", "5h 4s 3s 2s As", "", False),
        ("Ks 9c 5c 3c Ac", "Kh 9s 5s 3s As", "", True),
        ("Kh 2c 9c 5c 3d", "Kd 2s 9s 5s 3s", "2", False),
        ("Ts 9c 8c 7c 6c", "O 9h 8s 7s 6s", "", False),
    ],
)
def test_ties_by_suit(winner, loser, wilds, aces_low):
    assert value(winner, "high", wilds, aces_low) == value(loser, "high", wilds, aces_low)
    won, lost = (suit_tiebreak(parse_cards(hand), parse_wilds(wilds), aces_low) for hand in (winner, loser))
    assert won > lost


def test_only_the_same_cards_tie_by_suit():
    five = parse_cards("Kh 2c 9c 5c 3d")
    wilds = parse_wilds("2")
    assert suit_tiebreak(five, wilds) == suit_tiebreak(five[::-1], wilds)
    assert suit_tiebreak(five, wilds) != suit_tiebreak(parse_cards("Kh 2d 9c 5c 3d"), wilds)

import random
from itertools import combinations

import pytest

from door.cards.card import parse_cards
from door.cards.deck import fresh_deck
from door.cards.ranking import ranker
from door.games.paigow.hands import ACE, QUEEN, high_card, high_name, high_value, is_foul, low_name, low_value
from tests.paigow.cards import setting


def value(text, wheel_second=True):
    return high_value(parse_cards(text), wheel_second)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("5h 6h 7h 8h O", "straight flush, nine high"),
        ("As Ad Ac O 5h", "four of a kind, aces"),
        ("As Ad Ac Ah O", "five aces"),
        ("Ks Kd Kc O 5h", "three of a kind, kings"),
        ("Ks Kd 5c 5h O", "two pair, kings and fives"),
        ("Ks Kd Kc As O", "full house, kings full of aces"),
        ("Ks Qs Js Ts O", "royal flush"),
        ("Ks 9d 5c 3h O", "ace high"),
        ("2s 3d 4c 5h O", "straight, ace to five"),
        ("As 2s 3s 4s 5s", "straight flush, ace to five"),
        ("Qs Kd Ac 2h 3h", "ace high"),
    ],
)
def test_names(cards, name):
    assert high_name(parse_cards(cards), True) == name


def test_a_joker_in_a_flush_is_the_highest_missing_rank():
    assert value("Ah Kh 7h 3h O") == value("As Ks Qs 7s 3s")
    assert value("Kh 9h 7h 3h O") == value("As Ks 9s 7s 3s")
    assert value("Ah 9h 7h 4h 2h O 3c") == value("As Ks 9s 7s 4s")


@pytest.mark.parametrize("last", "sd")
def test_the_wheel_is_second_or_last(last):
    ace, wheel, king, six = (
        f"{cards}{last}" for cards in ("As Ks Qs Js T", "As 2s 3s 4s 5", "Ks Qs Js Ts 9", "6s 5s 4s 3s 2")
    )
    assert value(ace) > value(wheel) > value(king)
    assert value(wheel, False) < value(six, False) == value(f"O 5s 4s 3s 2{last}", False)


def test_five_aces_beat_a_royal():
    assert value("As Ad Ac Ah O") > value("As Ks Qs Js Ts")


def test_low_hands():
    hands = [parse_cards(text) for text in ("3s 2s", "Ks Qd", "O 2d", "As Kd", "2s 2d", "Ks Kd", "O As")]
    values = list(map(low_value, hands))
    assert values == sorted(set(values))
    assert [low_name(hands[2]), low_name(hands[-1])] == ["ace-two", "pair of aces"]


@pytest.mark.parametrize(
    ("text", "foul"),
    [
        ("As Kd 5c 3h 2d / Ah Kc", False),
        ("As Qd Jc 9h 8d / O Kc", True),
        ("9s 9d 5c 3h 2d / 9h 9c", False),
        ("9s 9d Ac Kh Qd / Th Tc", True),
        ("As Kd Qc Jh 9d / 2h 2c", True),
        ("2s 3d 4c 5h 6d / Ah Ac", False),
    ],
)
def test_fouls(text, foul):
    assert is_foul(setting(text), True) is foul


def test_a_high_card_hand_has_no_pair_straight_or_flush():
    hands = ("Qs Jd 9c 7h 5d 3s 2c", "O Jd 9c 8h 4d 3s Kc", "Qs Jd Tc 9h 8d 3s 2c", "O Ad 9c 8h 4d 3s Kc")
    assert [high_card(parse_cards(text)) for text in hands] == [QUEEN, ACE, None, None]


def test_it_agrees_with_the_poker_ranker_and_seven_cards_are_their_best_five():
    rng, poker = random.Random(1), ranker("high")
    for _ in range(1500):
        five = tuple(rng.sample(range(rng.choice((0, 32)), 52), 5))
        assert high_value(five, False) == poker(five)
        seven = (52, *rng.sample(fresh_deck()[rng.choice((0, 28)) :], 6))
        assert high_value(seven, True) == max(high_value(each, True) for each in combinations(seven, 5))

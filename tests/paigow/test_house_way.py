import random

import pytest

from door.cards.card import parse_cards
from door.cards.deck import fresh_deck
from door.games.paigow.hands import high_name, is_foul, low_name
from door.games.paigow.house_way import house_way

ROWS = {
    "no pair": ("As Qd 9c 7h 5d 3s 2c", "queen-nine", "ace high"),
    "no pair, joker": ("O Kd Jc 8h 7d 3s 2c", "king-jack", "ace high"),
    "one pair": ("4s 4d Ac Jh 9d 7s 2c", "ace-jack", "pair of fours"),
    "two pair, high": ("Js Jd 3c 3h Ad 8s 6c", "pair of threes", "pair of jacks"),
    "two pair, tens and an ace": ("Ts Td 3c 3h Ad 8s 6c", "ace-eight", "two pair"),
    "two pair, joker for the ace": ("Ts Td 2c 2h O 8s 4c", "ace-eight", "two pair"),
    "two pair, sevens and a king": ("7s 7d 3c 3h Kd 9s 2c", "pair of threes", "pair of sevens"),
    "two pair, sixes and a king": ("6s 6d 3c 3h Kd 9s 2c", "king-nine", "two pair"),
    "two pair, sixes and a queen": ("6s 6d 3c 3h Qd 9s 2c", "pair of threes", "pair of sixes"),
    "three pair": ("9s 9d 5c 5h 2d 2s Ac", "pair of nines", "two pair"),
    "trips": ("Ks Kd Kc 9h 7d 4s 2c", "nine-seven", "three of a kind"),
    "three aces": ("As Ad Ac 9h 7d 4s 2c", "ace-nine", "pair of aces"),
    "two trips": ("9s 9d 9c 4h 4d 4s Ac", "pair of nines", "three of a kind, fours"),
    "long straight": ("3s 4d 5c 6h 7d 8s 9c", "nine-eight", "straight, seven"),
    "straight for the better front": ("Kh Qh 5h 6h 7h 8s 9c", "king-queen", "straight, nine"),
    "best hand behind": ("5h 6h 7h 8h O Ks Qd", "king-queen", "straight flush"),
    "straight, pair in front": ("5s 6d 7c 8h 9d 2s 2c", "pair of twos", "straight"),
    "straight through a pair": ("5s 6d 7c 8h 9d 9s Ac", "ace-nine", "straight"),
    "kings and an ace, better front": ("As Kd Kc Qh Jd Ts 3c", "ace-queen", "pair of kings"),
    "tens and an ace, same front": ("As Td Tc 9h 8d 7s 6c", "ace-ten", "straight"),
    "kings and an ace, pair in front": ("As Kd Kc 2h 3d 4s 5c", "pair of kings", "straight"),
    "nines and an ace": ("Ah Kh 9h 9c 4h 2h 7s", "nine-seven", "flush"),
    "straight with two pair": ("5s 6d 7c 8h 9d 9s 8c", "pair of eights", "pair of nines"),
    "flush with three pair": ("O Ah 9h 9c 5h 5c 2h", "pair of aces", "two pair"),
    "flush with a full house": ("O As Qs Qh Qd 7s 2s", "pair of aces", "three of a kind"),
    "straight with trips": ("5s 6d 7c 8h 9d 9s 9c", "pair of nines", "straight"),
    "straight that needs two of three aces": ("O As Ad Kc Qh Jd 5s", "ace-five", "straight"),
    "full house": ("4s 4d 4c Kh Kd 9s 2c", "pair of kings", "three of a kind"),
    "full house and a pair": ("Ks Kd Kc 9h 9d 2s 2c", "pair of nines", "full house"),
    "four jacks": ("Js Jd Jc Jh Ad 5s 2c", "pair of jacks", "pair of jacks"),
    "four tens and a king": ("Ts Td Tc Th Kd 5s 2c", "king-five", "four of a kind"),
    "four sevens": ("7s 7d 7c 7h Qd 5s 2c", "pair of sevens", "pair of sevens"),
    "four sixes": ("6s 6d 6c 6h 9d 5s 2c", "nine-five", "four of a kind"),
    "quads and a pair": ("As Ad Ac Ah 2d 2s 9c", "pair of twos", "four of a kind"),
    "quads and trips": ("2s 2d 2c 2h 9d 9s 9c", "pair of nines", "four of a kind"),
    "four aces keep the joker behind": ("As Ad Ac O Ks Qs Js", "pair of aces", "royal flush"),
    "five aces": ("As Ad Ac Ah O Qs Qd", "pair of aces", "full house"),
    "five aces and kings": ("As Ad Ac Ah O Ks Kd", "pair of kings", "five aces"),
}


@pytest.mark.parametrize("row", ROWS)
def test_each_row(row):
    text, low, high = ROWS[row]
    seven = parse_cards(text)
    setting = house_way(seven, True)
    assert low_name(setting.low) == low
    assert high_name(setting.high, True).startswith(high)
    assert house_way(seven[::-1], True) == setting


@pytest.mark.parametrize("hands", [7000, pytest.param(1_000_006, marks=pytest.mark.slow)])
def test_it_never_fouls_and_keeps_every_card(hands):
    rng, deck = random.Random(6), list(fresh_deck(1))
    for deal in range(hands // 7):
        rng.shuffle(deck)
        wheel_second = deal % 2 == 0
        for at in range(0, 49, 7):
            seven = tuple(deck[at : at + 7])
            setting = house_way(seven, wheel_second)
            assert (len(setting.high), len(setting.low)) == (5, 2)
            assert {*setting.high, *setting.low} == {*seven}
            assert not is_foul(setting, wheel_second), seven

import msgspec
import pytest

from door.cards.card import parse_cards
from door.games.video.gam import site_games
from door.games.video.paytable import PayLine, PayTable, why_nothing

GAMES = site_games(None)


def table_of(pays, wild_ranks=(), jokers=0):
    lines = (PayLine("Jacks", code, pay, pay * 5) for code, pay in pays.items())
    return PayTable("Odd", tuple(lines), wild_ranks, jokers)


def code_for(table, hand, units=5):
    line = table.line_for(parse_cards(hand), units)
    return None if line is None else table.lines[line].code


@pytest.mark.parametrize(
    ("game", "hand", "code"),
    [
        ("Jacks or Better", "Ah Kh Qh Jh Th", "RF"),
        ("Jacks or Better", "Ah 2h 3h 4h 5h", "SF"),
        ("Jacks or Better", "Kh Ac 2h 3h 4h", None),
        ("Jacks or Better", "Jh Jc 2h 3h 4h", "1P"),
        ("Jacks or Better", "Th Tc 2h 3h 4h", None),
        ("Jacks or Better - Bonus", "3c 3d 3h 3s 9c", "43"),
        ("Jacks or Better - Bonus", "5c 5d 5h 5s 9c", "4X"),
        ("Jacks or Better - Double Bonus", "Jc Jd 5h 5s 9c", "2P"),
        ("Joker Poker", "O Kd 5h 7s 9c", "1P"),
        ("Joker Poker", "O Qd 5h 7s 9c", None),
        ("Joker Poker", "O 5h 6h 7h 9h", "SF"),
        ("Joker Poker", "O 5h 5c 9s 9h", "FH"),
        ("Deuces Wild", "2c 2d 2h 2s Ac", "42"),
        ("Deuces Wild", "2c 2d 2h As Ac", "5X"),
        ("Deuces Wild", "2c Kh Qh Jh Th", "RFW"),
        ("Deuces Deluxe", "2h 3h 4h 5h 6h", "SFW"),
        ("Deuces Deluxe", "9c 9d 9h 9s 3c", "4N"),
        ("Deuces Deluxe", "9c 9d 9h 2s 3c", "4X"),
        ("7's Wild", "2c 2d 2h 2s Ac", "4X"),
        ("7's Wild", "7c 7d 7h 7s Ac", "47"),
        ("Deuces & Joker Wild", "2c 2d 2h 2s O", "02"),
        ("Deuces & Joker Wild", "2c 2d 2h O 5c", "5X"),
    ],
)
def test_a_hand_is_paid_its_best_line(game, hand, code):
    assert code_for(GAMES[game], hand) == code


def test_the_pay_decides_and_not_the_rank_of_the_hand():
    assert code_for(table_of({"FH": 2, "3X": 3}), "9c 9d 9h 4s 4c") == "3X"
    assert code_for(table_of({"3X": 3, "FH": 3}), "9c 9d 9h 4s 4c") == "FH"


def test_a_rank_with_its_own_line_is_not_paid_as_any_rank():
    assert code_for(table_of({"4X": 25, "49": 2}), "9c 9d 9h 9s 4c") == "49"
    assert code_for(table_of({"4X": 25, "49": 0}), "9c 9d 9h 9s 4c") is None


def test_another_wild_rank_stands_in_for_deuces_with_the_joker():
    assert code_for(table_of({"02": 9}, (5,), 1), "7c 7d 7h 7s O") == "02"
    assert code_for(table_of({"02": 9}, (0, 5), 1), "7c 7d 7h 7s O") is None


def test_the_bet_can_change_the_best_line():
    table = PayTable("Odd", (PayLine("Straight flush", "SF", 300, 1500), PayLine("Royal", "RF", 250, 4000)))
    assert [code_for(table, "Ah Kh Qh Jh Th", units) for units in (4, 5)] == ["SF", "RF"]
    assert [table.lines[table.top_line].pays(units) for units in (4, 5)] == [1000, 4000]


@pytest.mark.parametrize(
    ("game", "hand", "reason"),
    [
        ("Jacks or Better", "4c 4d 7h 9s Kc", "a pair of fours is below jacks or better"),
        ("Joker Poker", "O 4d 7h 9s Qc", "a pair of queens is below kings or better"),
        ("Deuces Wild", "Ac Ad 7h 9s Kc", "a pair pays nothing in this game"),
        ("Deuces Wild", "Ac Ad 7h 7s Kc", "two pair pays nothing in this game"),
        ("Jacks or Better", "4c 5d 7h 9s Kc", ""),
        ("Jacks or Better", "Kd 5d 7h 9s Kc", ""),
    ],
)
def test_a_surprising_zero_is_explained(game, hand, reason):
    assert why_nothing(GAMES[game], parse_cards(hand)) == reason


def test_a_stored_table_comes_back_equal():
    for table in GAMES.values():
        assert {msgspec.json.decode(msgspec.json.encode(table), type=PayTable)} == {table}

from decimal import Decimal
from pathlib import Path

import pytest

from door.errors import Refusal
from door.games.poker.phh.document import hands_in, history_of, to_toml
from tests.phh.test_round_trip import replayed

REAL_HANDS = Path(__file__).parents[3] / "shared" / "hands"
DEAL = "d dh p1 AsAh; d dh p2 KsKh; d dh p3 7c2d"
BOARD = "d db 3c8d9h; d db Jc; d db 4s"
ALL_IN = "p3 f; p1 cbr 100; p2 cc"
BLIND_DEAL = "d dh p1 ????; d dh p2 ????; d dh p3 ????"


def history(actions, seats=3, **fields):
    defaults = {
        "variant": "NT",
        "antes": [0] * seats,
        "blinds_or_straddles": [1, 2] + [0] * (seats - 2),
        "min_bet": 2,
        "starting_stacks": [100] * seats,
    }
    return to_toml(defaults | fields | {"actions": actions.split("; ")})


def stacks(actions, **fields):
    played = replayed(history(actions, **fields))
    assert played.finished
    return played.stacks


@pytest.mark.skipif(not REAL_HANDS.is_dir(), reason="the real hands are not beside the repository")
def test_real_hands_give_their_recorded_stacks():
    paths = list(REAL_HANDS.glob("*.phh"))
    assert paths
    for path in paths:
        played = replayed(path.read_text())
        assert played.stacks == list(played.history.finishing_stacks), path


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        (f"{DEAL}; {ALL_IN}; p1 sm -; p2 sm -; {BOARD}", [200, 0, 100]),
        (f"{BLIND_DEAL}; {ALL_IN}; p1 sm AsAh; p2 sm KsKh; {BOARD}", [200, 0, 100]),
        (f"{DEAL}; {ALL_IN}; {BOARD}; p2 sm KsKh; p1 sm", [0, 200, 100]),
        (f"{BLIND_DEAL}; {ALL_IN}; {BOARD}; p2 sm KsKh; p1 sm ????", [0, 200, 100]),
        (f"{DEAL}; ; # a pause; p3 f # quickly; p1 f; p2 sm KsKh", [99, 101, 100]),
    ],
)
def test_showing_and_mucking(actions, expected):
    assert stacks(actions) == expected


def test_heads_up_the_button_has_the_first_blind_and_ante():
    assert stacks("d dh p1 ????; d dh p2 ????; p2 f", seats=2, antes=[0, 5]) == [101, 99]


def test_play_starts_after_a_straddle():
    assert stacks(f"{DEAL}; p1 f; p2 f", blinds_or_straddles=[1, 2, 4]) == [99, 98, 103]


def test_a_blind_posted_to_enter_does_not_move_the_first_turn():
    assert stacks(f"{DEAL}; p3 cbr 6; p1 f; p2 f", blinds_or_straddles=[1, 2, -2]) == [99, 98, 103]


@pytest.mark.parametrize(("trimming", "expected"), [(True, [95, 95, 12]), (False, [89, 89, 24])])
def test_ante_trimming(trimming, expected):
    checks = "; ".join(f"{street}; p1 cc; p2 cc" for street in BOARD.split("; "))
    actions = f"d dh p1 KsKh; d dh p2 KdKc; d dh p3 AsAh; p1 cc; p2 cc; {checks}"
    fields = {"antes": [10, 10, 10], "starting_stacks": [99, 99, 4], "ante_trimming_status": trimming}
    assert stacks(actions, **fields) == expected


def test_fractional_stakes():
    fields = {"blinds_or_straddles": [0.25, 0.5, 0], "min_bet": 0.5}
    assert stacks(f"{DEAL}; p3 cbr 1.35; p1 f; p2 f", **fields) == [Decimal("99.75"), 99.5, Decimal("100.75")]


def test_a_pot_split_into_halves():
    actions = f"d dh p1 ????; d dh p2 AsKh; d dh p3 AdKc; p3 cbr 100; p1 f; p2 cc; {BOARD}"
    assert stacks(actions) == [99, 101, 100]
    assert stacks(actions, finishing_stacks=[99, 100.5, 100.5]) == [99, 100.5, 100.5]


def test_ten_players():
    actions = [f"d dh p{n} ????" for n in range(1, 11)] + [f"p{n} f" for n in (*range(3, 11), 1)]
    assert stacks("; ".join(actions), seats=10) == [99, 101] + [100] * 8


def test_fixed_limit_raises_are_not_capped():
    raises = "; ".join(f"p{2 - n % 2} cbr {4 + 2 * n}" for n in range(7))
    actions = f"d dh p1 ????; d dh p2 ????; {raises}; p1 f"
    assert stacks(actions, seats=2, variant="FT", small_bet=2, big_bet=4) == [86, 114]


def test_unknown_cards_are_named_by_discards_and_the_showdown():
    deal = "d dh p1 ??????????; d dh p2 ??????????; p2 cbr 100; p1 cc"
    draw = "p1 sd Kc??; p2 sd; d dh p1 ??2c; p1 sm 7c5d4h3s2c; p2 sm 8c6d4c3c2d"
    assert stacks(f"{deal}; {draw}", seats=2, variant="N2L1D") == [200, 0]


@pytest.mark.parametrize(
    ("actions", "behind"),
    [(f"{DEAL}; p3 cbr 6", [99, 98, 94]), (f"{DEAL}; {ALL_IN}; d db 3c8d9h", [0, 0, 100])],
)
def test_a_hand_that_stops_short_pays_nobody(actions, behind):
    played = replayed(history(actions))
    assert (played.finished, played.stacks) == (False, behind)


@pytest.mark.parametrize(
    ("actions", "fields", "reason"),
    [
        (f"{DEAL}; p1 f", {}, "action 4, 'p1 f': That is out of turn: p3 is to bet"),
        (f"{DEAL}; p3 cbr 3", {}, "action 4.*smallest raise is to 4"),
        (f"{DEAL}; p3 cbr lots", {}, "not an amount"),
        (f"{DEAL}; p4 f", {}, "p1 to p3"),
        (f"{DEAL}; p3 dances", {}, "no PHH action"),
        (f"{DEAL}; p3 pb", {}, "No bring-in"),
        (f"{DEAL}; p3 sm", {}, "not the showdown"),
        (f"{DEAL}; p3 f; p1 f; p2 cc", {}, "the hand is over"),
        (f"{DEAL}; p3 f; p1 f; p3 cc", {}, "the hand is over"),
        (f"{DEAL}; {BOARD}", {}, "more cards than are due"),
        (f"{DEAL}; p3 f; p1 cc; p2 cc; p1 cc", {}, "still to be dealt to the board"),
        (f"{DEAL}; {ALL_IN}; {BOARD}; p1 sm QsQh", {}, "p1 doesn't hold Qh"),
        ("d dh p1 AsAh; d dh p2 AsKh", {}, "As has been dealt already"),
        ("d dh p1 AsXx", {}, "'Xx' is not a card"),
        (DEAL, {"variant": "XX"}, "not one of FT, NT"),
        (DEAL, {"variant": "FT"}, "small_bet: FT needs"),
        (DEAL, {"variant": "pokerdoor"}, "_rules"),
        (DEAL, {"antes": [0]}, "antes: it lists 1"),
        (DEAL, {"antes": [0, -1, 0]}, "not an amount"),
        (DEAL, {"antes": True}, "antes"),
    ],
)
def test_a_broken_history_is_refused(actions, fields, reason):
    with pytest.raises(Refusal, match=reason):
        replayed(history(actions, **fields))


def test_any_name_survives_the_toml():
    names = ["O'Neil", 'Zoë "\\" 🂡', "plain"]
    assert history_of(hands_in(history(DEAL, players=names))[""]).players == tuple(names)

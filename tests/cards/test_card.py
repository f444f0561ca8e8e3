import pytest

from door.cards.card import (
    HIDDEN,
    card_text,
    cards_text,
    is_joker,
    parse_card,
    parse_cards,
    parse_wilds,
    rank_of,
    suit_of,
    wilds_text,
)
from door.cards.deck import fresh_deck
from door.errors import Refusal


def test_a_card_is_rank_times_four_plus_suit():
    assert [card_text(card) for card in (0, 1, 2, 33, 51, 52, 53, HIDDEN)] == [
        *("2c", "2d", "2h", "Td", "As", "O", "O", "??")
    ]
    assert (rank_of(33), suit_of(33)) == (8, 1)
    assert [card for card in range(55) if is_joker(card)] == [52, 53]


@pytest.mark.parametrize("text", ["Td", "tD", "10d", "1d", "DT", "d10", "D1", " td ", "10♦"])
def test_every_notation(text):
    assert parse_card(text) == 33


@pytest.mark.parametrize("text", ["", "A", "s", "10", "0d", "11d", "5x", "AsKs", "??", "OO", "A s"])
def test_not_a_card(text):
    assert parse_card(text) is None


@pytest.mark.parametrize("sep", [" ", ",", ", ", "", "\t"])
def test_a_deck_reads_back(sep):
    assert parse_cards(cards_text(fresh_deck(2), sep)) == fresh_deck(2)


def test_notations_mix_and_repeats_are_kept():
    assert cards_text(parse_cards("S10d1o10hSA,as 1c")) == "Ts Td O Th As As Tc"
    assert parse_cards(" , ") == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ks 9h 5x", "^'5x' is not a card"),
        ("Ks9h5x", "^'5x' in 'Ks9h5x' is not a card"),
        ("O O O", "two at most"),
        ("\x1b[2J", r"^'\\x1b\[2J' is not"),
        ("x" * 999, r"^'x{20}\.\.\.' is not"),
    ],
)
def test_a_bad_card_is_named(text, message):
    with pytest.raises(Refusal, match=message):
        parse_cards(text)


@pytest.mark.parametrize(
    ("text", "count", "words"),
    [
        ("", 0, "nothing"),
        ("2", 4, "twos"),
        ("Deuces", 4, "twos"),
        ("2s", 1, "2s"),
        ("10", 4, "tens"),
        ("2 Jh Js", 6, "twos and Js Jh"),
        ("9,3 6 9c", 12, "threes, sixes and nines"),
        ("AcAdAhAs", 4, "aces"),
    ],
)
def test_wilds(text, count, words):
    wilds = parse_wilds(text)
    assert (len(wilds), wilds_text(wilds)) == (count, words)
    assert not wilds or parse_wilds(words) == wilds


@pytest.mark.parametrize(("text", "message"), [("2 Jx", "'Jx'"), ("11", "'11'"), ("O", "always wild")])
def test_a_bad_wild_is_named(text, message):
    with pytest.raises(Refusal, match=message):
        parse_wilds(text)

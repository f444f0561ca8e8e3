import pytest

from door.cards.card import parse_cards
from door.errors import Refusal
from door.games.video.gam import site_games
from door.games.video.log import is_log, log_line, read_line

GAMES = site_games(None)
JACKS = "+10 +23 +03 +31 +45 +02 +07 +36 +18 +50 +10 +23 +36 +18 +50 3 of a Kind"


def test_a_line_is_read_and_written():
    hand, table = read_line(JACKS), GAMES["Jacks or Better"]
    assert (hand.dealt, hand.held, hand.drawn) == tuple(map(parse_cards, ("JcJd4c6h7s", "JcJd", "Jh6dQs")))
    line = table.lines[table.line_for(hand.final, 5)]
    assert log_line(table, hand.dealt, hand.spare, hand.final, line) == JACKS


def test_wild_cards_have_a_minus():
    dealt, spare = parse_cards("O 2c As 3c 9d"), parse_cards("2s 4c 5c 6c 7c")
    text = log_line(GAMES["Deuces & Joker Wild"], dealt, spare, dealt, None)
    assert text == "-53 -01 +52 +02 +21 -40 +03 +04 +05 +06 -53 -01 +52 +02 +21"
    assert read_line(text) == (dealt, spare, dealt, set(parse_cards("O 2c 2s")), "")


@pytest.mark.parametrize(("old", "new"), [(" +", "+"), (" ", "\t"), (" ", "  "), ("+0", "+"), ("+", "")])
def test_spacing_and_padding_do_not_matter(old, new):
    assert read_line(JACKS.replace(old, new))[:3] == read_line(JACKS)[:3]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("+50 3", "3", "has 14 before '3 of a Kind'"),
        ("+50 3", "+50 +11 3", "has more"),
        ("+31", "+54", "54 is not a card"),
        ("+31", "+3l", "has 3 before"),
        ("+31", "+03", "4c is there twice"),
        ("+50 3", "+51 3", "Final card 5 is Ks"),
    ],
)
def test_a_bad_line_is_refused(old, new, reason):
    with pytest.raises(Refusal, match=reason):
        read_line(JACKS.replace(old, new))


def test_a_log_is_known_by_its_content():
    assert is_log(f"junk\n{JACKS}\n")
    assert not is_log("antes = [\n+1, +1, +1, +1, +1]")

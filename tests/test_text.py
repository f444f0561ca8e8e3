import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door.text import MAX_MARKS, clean

FAMILY = "👨\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
DIRECTION_CLASSES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@pytest.mark.parametrize("text", ["", " bet  100 ", "[b]{0}%s", "Zoë ♠ 你好", "שלום", FAMILY, SCOTLAND])
def test_ordinary_text_is_untouched(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    "unsafe",
    [
        *("\x1b[2J", "\x1b[1;31m", "\x9b31m", "\x1bc", "\x1b(0", "\x1b]0;title\x07", "\x1bPdata\x1b\\"),
        *("\r\n", "\x00", "\x07", "\x08", "\x7f", "\x85", "\u2028", "\ufeff"),
        *("\u202e", "\u2066", "\u200f", "\ue000", "\udc80"),
    ],
    ids=ascii,
)
def test_what_could_disturb_a_screen_is_removed_whole(unsafe):
    assert clean(f"nice{unsafe} hand") == "nice hand"


def test_a_tab_still_separates_words():
    assert clean("bet\t100") == "bet 100"


def test_accents_are_bounded_even_when_control_characters_space_them_out():
    assert clean("e" + "\u0301\x00" * 50 + "x") == "e" + "\u0301" * MAX_MARKS + "x"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.sampled_from("\x1b\x9b[]0;m\x07\u202e\u2067\u0301\u200d") | st.characters()))
def test_cleaned_text_is_safe_and_stays_as_it_is(text):
    cleaned = clean(text)
    assert not {unicodedata.category(char) for char in cleaned} & {"Cc", "Cs", "Co", "Zl", "Zp"}
    assert not {unicodedata.bidirectional(char) for char in cleaned} & DIRECTION_CLASSES
    assert clean(cleaned) == cleaned

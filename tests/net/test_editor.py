from types import SimpleNamespace

import pyte
import pytest

from door.net.editor import HISTORY_LINES, LineEditor
from door.net.input_row import InputRow
from door.net.keys import Key


def typed(*keys, editor=None):
    editor = editor or LineEditor()
    for key in keys:
        if isinstance(key, str):
            editor.insert(key, 80, "utf-8")
        elif key is Key.ENTER:
            editor.take()
        else:
            editor.press(key)
    return editor


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (["bt", Key.LEFT, "e", Key.END, " 5"], "bet 5"),
        (["xbet", Key.HOME, Key.BACKSPACE, Key.DELETE], "bet"),
        (["raise to 50 ", Key.KILL_WORD], "raise to "),
        (["abc", Key.LEFT, Key.KILL_TO_START], "c"),
        (["abc", Key.HOME, Key.RIGHT, Key.KILL_TO_END], "a"),
        (["allin", Key.INTERRUPT], ""),
        (["ae\u0301👨\u200d👩\u200d👧", Key.BACKSPACE, Key.BACKSPACE], "a"),
        (["one", Key.ENTER, "two", Key.ENTER, Key.UP, Key.UP, Key.UP], "one"),
        (["one", Key.ENTER, "two", Key.ENTER, "two", Key.ENTER, " ", Key.ENTER, Key.UP, Key.UP], "one"),
        (["one", Key.ENTER, "draft", Key.UP, Key.DOWN, Key.DOWN], "draft"),
    ],
)
def test_editing_and_history(keys, line):
    assert typed(*keys).take() == line


def test_history_is_bounded():
    keys = [key for number in range(HISTORY_LINES + 1) for key in (str(number), Key.ENTER)]
    assert typed(*keys, *[Key.UP] * (HISTORY_LINES + 1)).text == "1"


@pytest.mark.parametrize("command", ["password", " /PASSWORD", "/poker password", "poker 3 password"])
def test_a_password_command_is_masked_and_not_remembered(command):
    editor = typed("who", Key.ENTER, f"{command} old new")
    assert editor.visible()[0] == f"{command} *** ***"
    assert typed(Key.ENTER, Key.UP, editor=editor).text == "who"


def test_a_line_with_a_bots_token_is_not_remembered():
    assert typed("who", Key.ENTER, f"/token revoke bot_{'0f' * 16}", Key.ENTER, Key.UP).text == "who"


def test_a_secret_is_neither_shown_nor_remembered_nor_left_for_the_next_prompt():
    editor = typed("who", Key.ENTER)
    editor.begin(secret=True)
    assert typed(Key.UP, "sesame", editor=editor).visible() == ("", 0)
    assert editor.take() == "sesame"
    typed("sesa", editor=editor).begin(secret=False)
    assert editor.text == ""
    assert typed(Key.UP, editor=editor).text == "who"


@pytest.mark.parametrize(
    ("candidates", "line"), [(["bob"], "msg bob "), (["bobby", "Bobo"], "msg bob"), (["bob", "bea"], "msg b")]
)
def test_completion_goes_as_far_as_the_candidates_agree(candidates, line):
    editor = typed("msg b")
    assert editor.complete(candidates, 80) == (line != "msg b")
    assert editor.text == line


@pytest.mark.parametrize("ansi", [True, False])
def test_a_long_line_stays_on_one_row_with_the_cursor_in_its_place(ansi):
    row = InputRow(SimpleNamespace(columns=20, ansi=ansi, charset="ascii", echoes=True))
    row.prompt = "> "
    screen = pyte.Screen(20, 2)
    stream = pyte.Stream(screen)
    editor = LineEditor()
    for key in [*"abcdefghijklmnopqrstuvwxyz0123456789", *[Key.LEFT] * 15, *[Key.BACKSPACE] * 20]:
        text, cursor = typed(key, editor=editor).visible()
        stream.feed(row.draw(text, cursor))
        before, after = screen.display[0][2 : screen.cursor.x], screen.display[0][screen.cursor.x :]
        assert before and text[:cursor].endswith(before)
        assert text[cursor:].startswith(after.rstrip())
        assert screen.cursor.y == 0

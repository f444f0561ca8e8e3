"""The echo: a prompt and the line being typed, on one row that scrolls sideways. Pure.

Terminals disagree on the width of emoji, so the cursor is never moved by counting columns:
it is placed by returning to the margin and writing what comes before it.
"""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from wcwidth import iter_graphemes

from door.net.charsets import columns_of, transliterate
from door.text import ESCAPE_SEQUENCE

_MIN_TYPING_COLUMNS = 8
_CLEAR_TO_END = "\x1b[K"


class Screen(Protocol):
    columns: int
    ansi: bool
    charset: str
    echoes: bool


class _Row(NamedTuple):
    before_cursor: str = ""
    after_cursor: str = ""
    width: int = 0


_BLANK = _Row()


class InputRow:
    """Each method returns what to send, and assumes that it is sent."""

    def __init__(self, screen: Screen) -> None:
        self.prompt = ""
        self._screen = screen
        self._shown = _BLANK
        self._scroll = 0
        # Every incoming line redraws the row, nearly always unchanged.
        self._layout = _BLANK
        self._layout_of: tuple[object, ...] = ()

    def draw(self, text: str, cursor: int) -> str:
        screen = self._screen
        layout_of = (self.prompt, text, cursor, screen.columns, screen.charset, screen.ansi, screen.echoes)
        if layout_of != self._layout_of:
            self._layout, self._layout_of = self._lay_out(text, cursor), layout_of
        old, new = self._shown, self._layout
        self._shown = new
        if old is _BLANK and not new.after_cursor:
            return new.before_cursor
        if old == new:
            return ""
        if not old.after_cursor and not new.after_cursor:
            if new.before_cursor.startswith(old.before_cursor):
                return new.before_cursor[len(old.before_cursor) :]
            if old.before_cursor[:-1] == new.before_cursor and old.before_cursor.isascii():
                return "\b \b"
        excess = min(old.width, screen.columns - 1) - new.width
        padding = "" if screen.ansi else " " * excess
        echo = "\r" + new.before_cursor + new.after_cursor + (_CLEAR_TO_END if screen.ansi else padding)
        return echo + "\r" + new.before_cursor if new.after_cursor or padding else echo

    def forget(self) -> None:
        """Something else has cleared the row."""
        self._shown = _BLANK

    def erase(self, next_line: str = "") -> str:
        """Make way for a line of output."""
        width = self._shown.width
        if not width:
            return ""
        self._shown = _BLANK
        if self._screen.ansi:
            return "\r" + _CLEAR_TO_END
        if next_line.isascii() and next_line.isprintable() and len(next_line) >= width:
            return "\r"
        return "\r" + " " * min(width, self._screen.columns - 1) + "\r"

    def finish(self, text: str) -> str:
        """Leave the whole line on the screen, and go to a new row."""
        if self._screen.echoes:
            whole = self.prompt + text
            if columns_of(self._as_shown(whole)) < self._screen.columns:
                self._scroll = 0
                echo = self.draw(text, len(text)) + "\r\n"
            else:
                echo = self.erase() + whole + "\r\n"
        else:
            # The client's own echo of Enter left the prompt behind, unless the line was typed ahead of it.
            echo = "\r" if self._shown.width else self.prompt + "\r\n"
        self._shown = _BLANK
        self._scroll = 0
        return echo

    def _as_shown(self, text: str) -> str:
        return transliterate(ESCAPE_SEQUENCE.sub("", text), self._screen.charset)

    def _lay_out(self, text: str, cursor: int) -> _Row:
        prompt = self.prompt
        prompt_width = columns_of(self._as_shown(prompt))
        if not self._screen.echoes:
            return _Row(prompt, "", prompt_width)
        # Some terminals wrap as soon as the last column is written.
        usable = self._screen.columns - 1
        if prompt_width > usable - _MIN_TYPING_COLUMNS:
            prompt = self._tail(self._as_shown(prompt), usable - _MIN_TYPING_COLUMNS)
            prompt_width = columns_of(prompt)
        room = usable - prompt_width
        if columns_of(self._as_shown(text)) <= room:
            self._scroll = 0
        elif 0 < self._scroll >= cursor or columns_of(self._as_shown(text[self._scroll : cursor])) > room:
            # Half a row at a time, so that most keys still echo as one character.
            self._scroll = cursor - len(self._tail(text[:cursor], room // 2))
        before = self._as_shown(text[self._scroll : cursor])
        after = self._as_shown(
            "".join(self._fitting(iter_graphemes(text[cursor:]), room - columns_of(before)))
        )
        return _Row(prompt + before, after, prompt_width + columns_of(before) + columns_of(after))

    def _tail(self, text: str, columns: int) -> str:
        return "".join(reversed(self._fitting(reversed(list(iter_graphemes(text))), columns)))

    def _fitting(self, graphemes: Iterable[str], columns: int) -> list[str]:
        kept = []
        for grapheme in graphemes:
            columns -= columns_of(self._as_shown(grapheme))
            if columns < 0:
                break
            kept.append(grapheme)
        return kept

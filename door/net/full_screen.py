"""A picture above scrolling lines. Pure: each method returns what to send, and assumes that it is sent.

The lines and the input row share a scrolling region, so they work as they do without a picture. Of the
picture, only the cells that have changed are sent.
"""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Protocol

from door.cells import RESET
from door.net._repaint import Picture, repaint
from door.net.charsets import is_syncterm, transliterate
from door.net.wrapping import wrapped

__all__ = ["BACKLOG_LINES", "Edit", "Frame", "FullScreen", "Picture", "Screen"]

BACKLOG_LINES = 200
_LAST_LINES = 8  # kept in sight when the alternate screen goes
_MOUSE = {True: "\x1b[?1000h", False: "\x1b[?1000l"}
_MOUSE_IN_DIGITS = {True: "\x1b[?1006h", False: "\x1b[?1006l"}


class Edit(NamedTuple):
    """Replaces the line being typed."""

    text: str
    enter: bool = False
    then: str = ""  # what the next line starts as


class Frame(Protocol):
    def draw(self, typed: str) -> Picture:
        """Asked before each write, so it should be quick when nothing has changed."""

    def click(self, column: int, row: int, typed: str) -> Edit | None: ...

    def press(self, key: str, typed: str) -> Edit | None:
        """What a character, or Enter as a CR, does in place of its usual job."""


class Screen(Protocol):
    term: str
    columns: int
    rows: int
    charset: str


@lru_cache(maxsize=1024)
def _wrapped(line: str, charset: str, columns: int) -> tuple[str, ...]:
    """Remembered, as a line usually goes to a whole table or channel at once."""
    return tuple(wrapped(transliterate(line, charset), columns - 1))


class FullScreen:
    def __init__(self, frame: Frame, screen: Screen, *, own_page: bool) -> None:
        self.frame = frame
        self._screen = screen
        self._own_page = own_page  # the alternate screen, which gives the caller's own back on leaving
        self._backlog: deque[str] = deque(maxlen=BACKLOG_LINES)
        self._unsent: list[str] = []
        self._shown: Picture | None = None
        self._height = 0  # of the picture
        self._deletes_lines = False  # to scroll
        self._backlog_rows = ("", 0, 0)  # in this character set and at this width
        self._layout: tuple[object, ...] = ()
        self._mouse = self._mouse_used = False
        self._rows_back = 0
        self._scrolled = False

    @property
    def text_rows(self) -> int:
        return max(1, self._screen.rows - 1 - self._height)

    def open(self) -> str:
        return "\x1b[?1049h" if self._own_page else ""

    def close(self) -> str:
        """Leaves the terminal as it was, with any last words on it."""
        mouse = _MOUSE[False] * self._mouse + _MOUSE_IN_DIGITS[False] * self._mouse_used
        leave = "\x1b[?1049l" if self._own_page else f"\x1b[{self._screen.rows}H"
        last = list(self._backlog)[-max(_LAST_LINES, len(self._unsent)) :] if self._own_page else self._unsent
        return f"{RESET}{mouse}\x1b[r{leave}\r\x1b[K{self._text(self._rows_of(last))}"

    def add(self, text: str) -> None:
        lines = text.split("\n")
        self._backlog += lines
        self._unsent += lines
        self._backlog_rows = ("", 0, 0)
        if self._rows_back:
            self._rows_back += len(self._rows_of(lines))

    def scroll(self, pages: float) -> None:
        """Keys can come in floods, so nothing is drawn until `update`, and the backlog is measured once."""
        fit = self._screen.charset, self._screen.columns
        if self._backlog_rows[:2] != fit:
            self._backlog_rows = (*fit, len(self._rows_of(self._backlog)))
        most = max(0, self._backlog_rows[2] - self.text_rows)
        rows_back = max(0, min(most, self._rows_back + round(pages * max(3, self.text_rows - 1))))
        self._scrolled |= rows_back != self._rows_back
        self._rows_back = rows_back

    def scroll_to_end(self) -> None:
        self._scrolled |= self._rows_back > 0
        self._rows_back = 0

    def redraw(self) -> None:
        self._layout = ()

    def update(self, typed: str) -> str:
        """Unless it is empty, this leaves the cursor at the start of a blank input row."""
        screen = self._screen
        picture = self.frame.draw(typed)
        height, clickable = len(picture.rows), picture.clickable
        text = ""
        layout = (screen.columns, screen.rows, screen.charset, screen.term, height)
        if layout != self._layout:
            self._layout, self._scrolled = layout, True
            self._shown, self._height = None, height
            self._deletes_lines = height > 0 and is_syncterm(screen.term)
            text = f"{RESET}\x1b[r\x1b[2J\x1b[{height + 1};{screen.rows}r"
        if self._scrolled:
            text += self._page()
        elif self._unsent and not self._rows_back:
            text += "\r\x1b[K" + self._scrolled_in(self._rows_of(self._unsent))
        self._unsent, self._scrolled = [], False
        if picture is not self._shown:
            if changes := repaint(self._shown, picture, screen.charset):
                text += f"{changes}{RESET}\x1b[{screen.rows}H\x1b[K"
            self._shown = picture
        if clickable != self._mouse:
            modes = _MOUSE_IN_DIGITS[True] * (not self._mouse_used) + _MOUSE[clickable]
            text = modes + (text or "\r\x1b[K")
            self._mouse, self._mouse_used = clickable, True
        return text

    def _rows_of(self, lines: Iterable[str]) -> list[str]:
        charset, columns = self._screen.charset, self._screen.columns
        rows: list[str] = []
        for line in lines:
            rows += (line,) if len(line) < columns and line.isascii() else _wrapped(line, charset, columns)
        return rows

    @staticmethod
    def _text(rows: list[str]) -> str:
        return "\r\n".join(rows) + "\r\n" if rows else ""

    def _scrolled_in(self, rows: list[str]) -> str:
        """From the start of a blank input row, and back to it."""
        if not self._deletes_lines:
            return self._text(rows)
        # SyncTERM's window keeps stale text when a line feed scrolls a region below row 1, but not when
        # the region's top line is deleted. Without its count, that sequence can start ANSI music.
        make_room = f"\x1b[{self._height + 1}H\x1b[1M\x1b[{self._screen.rows - 1}H"
        return self._text([make_room + row for row in rows])

    def _page(self) -> str:
        """Lines not yet sent scroll past even if they don't fit, for whoever keeps a capture."""
        count = max(self.text_rows, 0 if self._rows_back else len(self._rows_of(self._unsent)))
        # Each line takes a row at least, so no earlier one can be in sight.
        rows = self._rows_of(list(self._backlog)[-count - self._rows_back :])
        end = max(min(count, len(rows)), len(rows) - self._rows_back)
        page = rows[max(0, end - count) : end]
        start = max(self._height + 1, self._screen.rows - len(page))
        fitting = max(0, self._screen.rows - start)
        text = self._text(page[:fitting]) + self._scrolled_in(page[fitting:])
        return f"\x1b[{self._height + 1}H\x1b[J\x1b[{start}H{text}{RESET}"

"""A picture above scrolling lines. Pure: each method returns what to send, and assumes that it is sent.

The lines and the input row share a scrolling region, so they work as they do without a picture. Of the
picture, only the cells that have changed are sent.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from door.cells import NO_INK, RESET, Row, blank_row, inked
from door.net.charsets import is_syncterm, transliterate
from door.net.wrapping import wrapped

BACKLOG_LINES = 200
_LAST_LINES = 8  # kept in sight when the alternate screen goes
_CHEAPER_THAN_A_JUMP = 3
_MOUSE = {True: "\x1b[?1000h", False: "\x1b[?1000l"}
_MOUSE_IN_DIGITS = {True: "\x1b[?1006h", False: "\x1b[?1006l"}


class Edit(NamedTuple):
    """Replaces the line being typed."""

    text: str
    enter: bool = False
    then: str = ""  # what the next line starts as


class Picture(NamedTuple):
    rows: list[Row]
    clickable: bool = False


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


class FullScreen:
    def __init__(self, frame: Frame, screen: Screen, *, own_page: bool) -> None:
        self.frame = frame
        self._screen = screen
        self._own_page = own_page  # the alternate screen, which gives the caller's own back on leaving
        self._backlog: deque[str] = deque(maxlen=BACKLOG_LINES)
        self._unsent: list[str] = []
        self._shown: list[Row] = []
        self._layout: tuple[object, ...] = ()
        self._mouse = self._mouse_used = False
        self._rows_back = 0
        self._scrolled = False

    @property
    def text_rows(self) -> int:
        return max(1, self._screen.rows - 1 - len(self._shown))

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
        if self._rows_back:
            self._rows_back += len(self._rows_of(lines))

    def scroll(self, pages: float) -> None:
        most = max(0, len(self._rows_of(list(self._backlog))) - self.text_rows)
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
        rows, clickable = self.frame.draw(typed)
        text = ""
        layout = (screen.columns, screen.rows, screen.charset, screen.term, len(rows))
        if layout != self._layout:
            self._layout, self._scrolled = layout, True
            self._shown = [blank_row(len(row.chars)) for row in rows]
            text = f"{RESET}\x1b[r\x1b[2J\x1b[{len(rows) + 1};{screen.rows}r"
        if self._scrolled:
            text += self._page()
        elif self._unsent and not self._rows_back:
            text += "\r\x1b[K" + self._scrolled_in(self._rows_of(self._unsent))
        self._unsent, self._scrolled = [], False
        if changes := self._changes(rows):
            text += f"{changes}{RESET}\x1b[{screen.rows}H\x1b[K"
        if clickable != self._mouse:
            modes = _MOUSE_IN_DIGITS[True] * (not self._mouse_used) + _MOUSE[clickable]
            text = modes + (text or "\r\x1b[K")
            self._mouse, self._mouse_used = clickable, True
        return text

    def _rows_of(self, lines: list[str]) -> list[str]:
        screen = self._screen
        return [
            row for line in lines for row in wrapped(transliterate(line, screen.charset), screen.columns - 1)
        ]

    @staticmethod
    def _text(rows: list[str]) -> str:
        return "".join([f"{row}\r\n" for row in rows])

    def _scrolled_in(self, rows: list[str]) -> str:
        """From the start of a blank input row, and back to it."""
        if not (self._shown and is_syncterm(self._screen.term)):
            return self._text(rows)
        # SyncTERM's window keeps stale text when a line feed scrolls a region below row 1, but not when
        # the region's top line is deleted. Without its count, that sequence can start ANSI music.
        make_room = f"\x1b[{len(self._shown) + 1}H\x1b[1M\x1b[{self._screen.rows - 1}H"
        return self._text([make_room + row for row in rows])

    def _page(self) -> str:
        """Lines not yet sent scroll past even if they don't fit, for whoever keeps a capture."""
        rows = self._rows_of(list(self._backlog))
        count = max(self.text_rows, 0 if self._rows_back else len(self._rows_of(self._unsent)))
        end = max(min(count, len(rows)), len(rows) - self._rows_back)
        page = rows[max(0, end - count) : end]
        start = max(len(self._shown) + 1, self._screen.rows - len(page))
        fitting = max(0, self._screen.rows - start)
        text = self._text(page[:fitting]) + self._scrolled_in(page[fitting:])
        return f"\x1b[{len(self._shown) + 1}H\x1b[J\x1b[{start}H{text}{RESET}"

    def _changes(self, rows: list[Row]) -> str:
        parts = []
        ink = NO_INK
        for y, (old, new) in enumerate(zip(self._shown, rows, strict=True)):
            if old is new or old == new:
                continue
            cells = new if self._screen.charset == "utf-8" else self._narrowed(new)
            at = -1
            for start, end in _runs(old, new):
                text, ink = inked(cells, start, end, ink)
                gap = start - at
                jump = f"{y + 1};{start + 1}H" if at < 0 else f"{gap}C" if gap > 1 else "C"
                parts.append(f"\x1b[{jump}{text}")
                at = end
        self._shown = rows
        return "".join(parts)

    def _narrowed(self, row: Row) -> Row:
        """One character a cell, whatever stands in for those that the terminal lacks."""
        return Row([transliterate(char, self._screen.charset)[:1] or " " for char in row.chars], row.inks)


def _runs(old: Row, new: Row) -> Iterator[tuple[int, int]]:
    start = end = -1
    for x, (char, ink) in enumerate(zip(new.chars, new.inks, strict=True)):
        was = old.inks[x]
        if char == old.chars[x] and (ink == was or (char == " " and ink[1] == was[1])):
            continue
        if start >= 0 and x > end and not _bridges(new, end, x):
            yield start, end
            start = -1
        if start < 0:
            start = x - (char == "")
        end = x + 1
    if start >= 0:
        yield start, end


def _bridges(row: Row, start: int, end: int) -> bool:
    """Whether to write these unchanged cells again, as that is shorter than a jump over them."""
    ink = row.inks[start - 1]
    return end - start <= _CHEAPER_THAN_A_JUMP and all(
        row.inks[x] == ink or (row.chars[x] == " " and row.inks[x][1] == ink[1]) for x in range(start, end)
    )

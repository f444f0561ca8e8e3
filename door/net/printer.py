"""A terminal's output: lines, the bell, the picture and the row being typed, in one write at a time."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

from door.net._paste import MODE, marks_pastes
from door.net._probe import QUESTIONS
from door.net.charsets import encode, is_emulator, transliterate
from door.net.full_screen import BACKLOG_LINES, Frame, FullScreen
from door.net.input_row import InputRow
from door.net.link import Link
from door.net.wrapping import wrapped
from door.text import ESCAPE_SEQUENCE

PROMPT = "> "
_RETURN = ["\r"]


class Screen(Protocol):
    term: str
    columns: int
    rows: int
    ansi: bool
    charset: str
    echoes: bool


@lru_cache(maxsize=64)
def _fitted(text: str, charset: str, width: int) -> str:
    """Remembered, as a line usually goes to a whole table or channel at once."""
    lines = transliterate(text, charset).split("\n")
    return "\n".join([row for line in lines for row in wrapped(line, width)])


class Printer:
    def __init__(
        self, link: Link, screen: Screen, typed: Callable[[], tuple[str, int]], sent: Callable[[], None]
    ) -> None:
        """`typed` gives the visible line and its cursor, and `sent` is told after each write."""
        self.row = InputRow(screen)
        self.full: FullScreen | None = None
        self.prompting = False
        self.closed = False
        self._link = link
        self._screen = screen
        self.typed = typed
        self._sent = sent
        self._loop = asyncio.get_running_loop()
        self._output: list[str] = []
        self._flush_due = False
        self._pastes_marked = False
        self._unsure: deque[str] | None = None  # lines sent while the character set is in question

    def write_line(self, text: str) -> None:
        if self.closed:
            return
        screen = self._screen
        if "\r" in text:
            text = text.replace("\r\n", "\n")
        if self.full:
            self.full.add(text)
        else:
            if self._unsure is not None:
                self._unsure.append(text)
            if screen.ansi and len(text) * 2 >= screen.columns:
                text = _fitted(text, screen.charset, screen.columns - 1)
            text = text.replace("\n", "\r\n")
            self._output.append(f"{self.row.erase(text)}{text}\r\n")
        self.refresh()

    def ask(self) -> None:
        self._send()
        self._link.write(QUESTIONS)
        self.row.forget()
        self._unsure = deque(maxlen=BACKLOG_LINES)

    def settle(self, *, garbled: bool) -> None:
        """The question is closed. A picture is redrawn unasked, but garbled lines must be written again."""
        lines, self._unsure = self._unsure or (), None
        if garbled and not self.full:
            self._output.append("\x1b[2J\x1b[H")
            self.row.forget()
            for line in lines:
                self.write_line(line)

    def ring(self) -> None:
        if "\a" not in self._output:
            self._output.append("\a")
            self.refresh()

    def finish_line(self) -> None:
        """Enter was pressed."""
        typed = self.typed()[0]
        if self.full is None:
            self._output.append(self.row.finish(typed))
            return
        # Rows are few here, and chat and moves come back as lines of their own.
        self.full.scroll_to_end()
        if self.row.prompt != PROMPT:
            self.full.add(self.row.prompt + typed)

    def show(self, frame: Frame | None) -> None:
        if self.closed:
            return
        if self.full and frame:
            self.full.frame = frame
        elif frame:
            self.full = FullScreen(frame, self._screen, own_page=is_emulator(self._screen.term))
            self._screen.ansi = True
            self._output.append(self.row.erase() + self.full.open())
        elif self.full:
            self._output.append(self.full.close())
            self.full = None
            self.row.forget()
            self._send()  # now, while escape sequences still get through
        self.refresh()

    def close(self) -> None:
        self._mark_pastes(False)
        self.show(None)
        self.closed = True
        self._output.append(self.row.erase())
        self._send()

    def refresh(self) -> None:
        """All that one pass of the event loop changes goes out together."""
        if not self._flush_due:
            self._flush_due = True
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_due = False
        if self.closed:
            return
        screen, output = self._screen, self._output
        # A client that edits its own line would show the marks.
        if self.prompting and (screen.echoes or self._pastes_marked):
            self._mark_pastes(screen.echoes and marks_pastes(screen.term))
        text, cursor = self.typed()
        if self.full and (update := self.full.update(text)):
            output.append(update)
            self.row.forget()
        if self.prompting or self.full:
            output.append(self.row.draw(text, cursor))
        if output != _RETURN:  # That alone shows nothing, so it waits to share a packet with the reply.
            self._send()
            self._sent()

    def _mark_pastes(self, marked: bool) -> None:
        """On a plain screen too, as this draws nothing."""
        if marked != self._pastes_marked:
            self._pastes_marked = marked
            self._link.write(MODE[marked])

    def _send(self) -> None:
        text = "".join(self._output)
        self._output.clear()
        if not self._screen.ansi and "\x1b" in text:
            text = ESCAPE_SEQUENCE.sub("", text)
        if text:
            self._link.write(text.encode() if text.isascii() else encode(text, self._screen.charset))

"""A caller's screen and keyboard, the same over every transport.

Input waits as raw bytes and is edited only while `read_line` asks for a line, never past that line's
end. So what is typed ahead is echoed, or hidden, by the rules of the prompt that it answers.
"""

import asyncio
import re
from collections.abc import Callable
from typing import Protocol

from door.clock import Clock
from door.net.charsets import detect_charset, encode, is_emulator, transliterate, understands_ansi
from door.net.editor import LineEditor
from door.net.full_screen import Frame, FullScreen
from door.net.input_row import InputRow
from door.net.keys import Click, Key, KeyDecoder
from door.net.link import Link
from door.net.throttle import Throttle
from door.net.wrapping import wrapped
from door.settings.model import Limits
from door.text import ESCAPE_SEQUENCE, clean

PROMPT = "> "
TYPE_AHEAD_BYTES = 4096
_COMPLETIONS_PER_PACKET = 8  # More tabs than this are a paste.
_CANDIDATES_LISTED = 40
_LINE_END = re.compile(rb"[\r\n]")
# A client that echoes for itself would not show what these did to the line.
_NEED_ECHO = frozenset({Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT, Key.HOME, Key.END})
_PAGES = {Key.PAGE_UP: 1, Key.PAGE_DOWN: -1, Key.WHEEL_UP: 0.34, Key.WHEEL_DOWN: -0.34}


class Hangup(Exception):
    """The caller has gone, or was disconnected."""


class Rules(Protocol):
    @property
    def limits(self) -> Limits:
        """Read at each use, because a sysop can change them."""

    @property
    def clock(self) -> Clock: ...


class Terminal:
    def __init__(self, link: Link, rules: Rules, transport: str, address: str) -> None:
        self.transport = transport
        self.address = address
        self.term = ""
        self.columns = 80
        self.rows = 24
        self.ansi = False
        self.charset = "ascii"
        self.echoes = False  # True if we echo each key; false if the client edits its own line.
        self.claimed_name: str | None = None
        self.verified = False
        self.completer: Callable[[str], list[str]] | None = None

        self._link = link
        self._rules = rules
        self._loop = asyncio.get_running_loop()
        self._closed = False

        self._input = bytearray()
        self._input_ended = False
        self._last_line_counts = False
        self._wakeup = asyncio.Event()
        self._keys = KeyDecoder()
        self._editor = LineEditor()
        self._throttle = Throttle(rules.clock, rules.limits.input_burst, rules.limits.input_per_second)
        self._told_of_throttle = False
        self._line: str | None = None  # Kept here so that a cancelled read loses nothing.
        self._line_due_at = 0.0

        self._row = InputRow(self)
        self._full: FullScreen | None = None
        self._prompting = False
        self._output: list[str] = []
        self._flush_due = False

    async def read_line(self, prompt: str = PROMPT, *, secret: bool = False) -> str:
        """The next line, cleaned. One task reads at a time, and it may be cancelled."""
        if self._editor.secret and not secret:
            self._line = None
        self._editor.begin(secret=secret)
        self._row.prompt = prompt
        self._link.hide_input(secret)
        if self._line is None:
            self._line = await self._edit_line()
            self._line_due_at = self._charge_line()
        if self._line_due_at:
            await self._wait_until(self._line_due_at)
        if self._closed:
            raise Hangup
        line, self._line = self._line, None
        return line

    def write_line(self, text: str) -> None:
        if self._closed:
            return
        if "\n" in text:
            text = text.replace("\r\n", "\n")
        if self._full:
            self._full.add(text)
        else:
            if self.ansi and len(text) * 2 >= self.columns:
                lines = transliterate(text, self.charset).split("\n")
                text = "\n".join([row for line in lines for row in wrapped(line, self.columns - 1)])
            text = text.replace("\n", "\r\n")
            self._output.append(f"{self._row.erase(text)}{text}\r\n")
        self.refresh()

    def ring(self) -> None:
        if "\a" not in self._output:
            self._output.append("\a")
            self.refresh()

    def show(self, frame: Frame | None) -> None:
        """Keep a picture above the lines, or stop doing so."""
        if self._closed:
            return
        if self._full and frame:
            self._full.frame = frame
        elif frame:
            self._full = FullScreen(frame, self, own_page=is_emulator(self.term))
            self.ansi = True
            self._output.append(self._row.erase() + self._full.open())
        elif self._full:
            self._output.append(self._full.close())
            self._full = None
            self._row.forget()
            self._send()  # now, while escape sequences still get through
        self.refresh()

    @property
    def closed(self) -> bool:
        return self._closed

    @property
    def text_rows(self) -> int:
        """How many rows of lines are in sight."""
        return self._full.text_rows if self._full else self.rows - 1

    def close(self) -> None:
        """Hang up once the output is sent. Lines typed ahead are dropped: a kicked caller acts no more."""
        if self._closed:
            return
        self.show(None)
        self._closed = True
        self._output.append(self._row.erase())
        self._send()
        self._input.clear()
        self._wakeup.set()
        self._link.close()

    # What a link reports.

    def receive(self, data: bytes) -> None:
        if self._closed or not data:
            return
        self._input += data
        if len(self._input) > TYPE_AHEAD_BYTES:
            self._link.hold_input(True)
        self._wakeup.set()

    def end_input(self, *, orderly: bool) -> None:
        if not self._input_ended:
            self._input_ended = True
            # A script may lack its last newline, but half of a typed `bet 100` must not be played.
            self._last_line_counts = orderly and not self.echoes
            self._wakeup.set()

    def identify(self, term: str) -> None:
        self.term = clean(term).strip().lower()[:40]
        self.ansi = understands_ansi(self.term)
        self.charset = detect_charset(self.term)

    def resize(self, columns: int, rows: int) -> None:
        self.columns = min(columns, 1000) if columns >= 20 else 80
        self.rows = min(rows, 1000) if rows >= 2 else 24
        self.refresh()

    # Input.

    async def _edit_line(self) -> str:
        self._prompting = True
        try:
            while not self._closed:
                self.refresh()
                if self._input:
                    line = self._apply(self._next_keys())
                    if line is not None:
                        return line
                elif not self._input_ended:
                    self._wakeup.clear()
                    await self._wakeup.wait()
                elif self._last_line_counts and (self._editor.text or self._editor.too_long):
                    self._input += b"\n"
                else:
                    break
            raise Hangup
        finally:
            self._prompting = False

    def _next_keys(self) -> list[Key | Click | str]:
        line_end = _LINE_END.search(self._input)
        size = line_end.end() if line_end else len(self._input)
        data = bytes(self._input[:size])
        del self._input[:size]
        if len(self._input) <= TYPE_AHEAD_BYTES:
            self._link.hold_input(False)
        return self._keys.feed(data, self.charset)

    def _apply(self, keys: list[Key | Click | str]) -> str | None:
        editor = self._editor
        limit_bytes = self._rules.limits.line_bytes
        completions = _COMPLETIONS_PER_PACKET if self.echoes and not editor.secret else 0
        for key in keys:
            if isinstance(key, str):
                editor.insert(key, limit_bytes, self.charset)
            elif isinstance(key, Click):
                edit = self._full and not editor.secret and self._full.frame.click(*key, editor.text)
                if edit:
                    editor.retype(edit.text)
                    if edit.enter:
                        return self._enter(limit_bytes)
            elif self._full and key in _PAGES:
                self._full.scroll(_PAGES[key])
            elif self._full and key is Key.REDRAW:
                self._full.redraw()
            elif key is Key.ENTER:
                return self._enter(limit_bytes)
            elif key is Key.TAB and self.completer and completions:
                completions -= 1
                self._complete(self.completer(editor.text[: editor.cursor]), limit_bytes)
            elif key is Key.TAB:
                editor.insert(" ", limit_bytes, self.charset)
            elif key in (Key.INTERRUPT, Key.END_OF_FILE) and not (editor.text or editor.too_long):
                self._input.clear()
                self.end_input(orderly=False)
                raise Hangup
            elif self.echoes or key not in _NEED_ECHO:
                editor.press(key)
        return None

    def _enter(self, limit_bytes: int) -> str | None:
        typed = self._editor.visible()[0]
        if not self._full:
            self._output.append(self._row.finish(typed))
        else:
            # Rows are few here, and chat and moves come back as lines of their own.
            self._full.scroll_to_end()
            if self._row.prompt != PROMPT:
                self._full.add(self._row.prompt + typed)
        too_long = self._editor.too_long
        line = self._editor.take()
        if too_long:
            self.write_line(f"That line was too long and was discarded: the limit is {limit_bytes:,} bytes.")
            return None
        return line

    def _complete(self, candidates: list[str], limit_bytes: int) -> None:
        if candidates and not self._editor.complete(candidates, limit_bytes):
            unlisted = len(candidates) - _CANDIDATES_LISTED
            more = f"  and {unlisted} more" if unlisted > 0 else ""
            self.write_line("  ".join(candidates[:_CANDIDATES_LISTED]) + more)

    def _charge_line(self) -> float:
        """When the line just read may be handed out; 0 for at once."""
        limits = self._rules.limits
        self._throttle.burst, self._throttle.per_second = limits.input_burst, limits.input_per_second
        delay_s = self._throttle.delay_s()
        if not delay_s:
            return 0.0
        if not self._told_of_throttle:
            self._told_of_throttle = True
            self.write_line(
                f"Slowing your input: the limit is a burst of {limits.input_burst} lines, "
                f"then {limits.input_per_second} a second. Nothing is dropped."
            )
        return self._rules.clock.now() + delay_s

    async def _wait_until(self, when: float) -> None:
        def release() -> None:
            self._line_due_at = 0.0
            self._wakeup.set()

        timer = self._rules.clock.call_at(when, release)
        try:
            while self._line_due_at and not self._closed:
                self._wakeup.clear()
                await self._wakeup.wait()
        finally:
            timer.cancel()

    # Output.

    def refresh(self) -> None:
        """Bring the screen up to date, in one write for all that this pass of the event loop changes."""
        if not self._flush_due:
            self._flush_due = True
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_due = False
        if self._closed:
            return
        if self._full and (update := self._full.update(self._editor.visible()[0])):
            self._output.append(update)
            self._row.forget()
        if self._prompting or self._full:
            self._output.append(self._row.draw(*self._editor.visible()))
        self._send()
        limit_bytes = self._rules.limits.output_bytes
        if self._link.queued_bytes() > limit_bytes:
            self.write_line(f"Hanging up: your unread output is over the limit of {limit_bytes:,} bytes.")
            self.close()

    def _send(self) -> None:
        text = "".join(self._output)
        self._output.clear()
        if not self.ansi and "\x1b" in text:
            text = ESCAPE_SEQUENCE.sub("", text)
        if text:
            self._link.write(encode(text, self.charset))

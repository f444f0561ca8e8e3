"""A caller's screen and keyboard, the same over every transport.

Input waits as raw bytes and is edited only while `read_line` asks for a line, never past that line's
end. So what is typed ahead is echoed, or hidden, by the rules of the prompt that it answers.
"""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from typing import Protocol

from door._budget import Budget
from door.boards.caller import BoardCaller
from door.clock import Clock
from door.errors import Hangup as Hangup
from door.net._paced_printer import PacedPrinter
from door.net._paste import Paste
from door.net._probe import Answers, Probe
from door.net.charsets import detect_charset, is_syncterm, understands_ansi
from door.net.editor import LineEditor
from door.net.full_screen import Edit
from door.net.keys import Click, Key, KeyDecoder
from door.net.link import Link
from door.net.printer import PROMPT
from door.settings.model import Limits
from door.text import clean
from door.throttle import Throttle

TYPE_AHEAD_BYTES = 4096
_COMPLETIONS_PER_PACKET = 8  # More tabs than this are a paste.
_CANDIDATES_LISTED = 40
_LINE_END = re.compile(rb"\r[\n\0]?|\n")
_CONTROL = re.compile(rb"[\x00-\x1f\x7f]")
_BYTES_AT_ONCE = 128
# A client that echoes for itself would not show what these did to the line.
_NEED_ECHO = frozenset({Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT, Key.HOME, Key.END})
_PAGES = {Key.PAGE_UP: 1, Key.PAGE_DOWN: -1, Key.WHEEL_UP: 0.34, Key.WHEEL_DOWN: -0.34}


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
        self.given_term = ""  # as the link named it, before the terminal was asked
        self.columns = 80
        self.rows = 24
        self.ansi = False
        self.charset = "ascii"
        self.own_charset = "ascii"  # whatever its caller has chosen
        self.on_answers: Callable[[], None] | None = None
        self.echoes = False  # True if we echo each key; false if the client edits its own line.
        self.claimed_name: str | None = None
        self.verified = False
        self.count_as_guest: Callable[[], None] = lambda: None  # who come under limits of their own
        self.personal_code = ""  # of one who became a guest on this call. Only its hash is stored.
        self.offered_password = ""
        self.vouched: BoardCaller | None = None  # by a trusted board, in place of a login
        self.destination = ""  # a game or table to go straight to
        self.ends_at: float | None = None  # when the board wants its caller back
        self.welcomed = False  # the first screen has been sent already
        self.completer: Callable[[str], list[str]] | None = None

        self._link = link
        self._rules = rules
        self._closed = False
        self._lost = False  # The line is dead, so nobody waits for an answer.
        self.budget = Budget(rules, lambda: self._lost or self.closed, lambda text: self.write_line(text))
        self._probe: Probe | None = None

        self._input = bytearray()
        self._input_ended = False
        self._last_line_counts = False
        self._wakeup = asyncio.Event()
        self._keys = KeyDecoder()
        self.expect_dos_text = self._keys.expect_dos_text
        self._pending: deque[Key | Click | str] = deque()
        self._completions = _COMPLETIONS_PER_PACKET
        self._mid_packet = False
        self._editor = self._line_editor = LineEditor()  # The first is another during the paste question.
        self._prompt = PROMPT
        self._pasted: list[str] = []  # lines that wait for a yes
        self._approved: deque[str] = deque()
        self._throttle = Throttle(rules.clock, rules.limits.input_burst, rules.limits.input_per_second)
        self._told_of_throttle = False
        self._line: str | None = None  # Kept here so that a cancelled read loses nothing.
        self._line_due_at = 0.0

        self._printer = printer = PacedPrinter(
            link, self, self._editor.visible, self._check_backlog, self.budget, rules.clock
        )
        self.write_line = printer.write_line
        self.ring = printer.ring
        self.show = printer.show  # keeps a picture above the lines, or stops doing so
        self.refresh = printer.refresh

    async def read_line(self, prompt: str = PROMPT, *, secret: bool = False) -> str:
        """The next line, cleaned. One task reads at a time, and it may be cancelled."""
        self._prompt = prompt
        self._ask_about([] if secret else self._pasted)
        if self._editor.secret and not secret:
            self._line = None
        self._editor.begin(secret=secret)
        self._link.hide_input(secret)
        if self._line is None:
            self._line = await self._edit_line()
            self._line_due_at = self._charge_line()
        if self._line_due_at:
            await self._wait_until(self._line_due_at)
        if self._closed or self._lost:
            raise Hangup
        line, self._line = self._line, None
        return line

    def ask_about_itself(self) -> None:
        """The type, character set and size are corrected if and when it answers."""
        if self.ansi and not self._closed:
            self._probe = Probe()
            self._printer.ask()

    def retype(self, text: str) -> None:
        """Replace the line being typed."""
        self._line_editor.retype(text)
        self.refresh()

    @property
    def closed(self) -> bool:
        return self._closed

    @property
    def text_rows(self) -> int:
        """How many rows of lines are in sight."""
        return self._printer.full.text_rows if self._printer.full else self.rows - 1

    def close(self) -> None:
        """Hang up once the output is sent. Lines typed ahead are dropped: a kicked caller acts no more."""
        if self._closed:
            return
        self._closed = True
        self._printer.close()
        self._input.clear()
        self._wakeup.set()
        self._link.close()

    # What a link reports.

    def receive(self, data: bytes) -> None:
        if self._closed or not data:
            return
        if self._probe and (answers := self._probe.feed(data)):
            self._take_answers(answers)
        elif self._probe and self._probe.given_up:
            self._probe = None
            self._printer.settle(garbled=False)
        self._input += data
        if len(self._input) > TYPE_AHEAD_BYTES:
            self._link.hold_input(True)
        self._wakeup.set()

    def end_input(self, *, orderly: bool) -> None:
        """After an orderly end what was typed ahead is still answered. After any other it is dropped."""
        if not orderly:
            self._lost = True
            self._wakeup.set()
        if not self._input_ended:
            self._input_ended = True
            # A script may lack its last newline, but half of a typed `bet 100` must not be played.
            self._last_line_counts = orderly and not self.echoes
            self._wakeup.set()

    def identify(self, term: str) -> None:
        self.term = self.given_term = clean(term).strip().lower()[:40]
        self.ansi = understands_ansi(self.term)
        self.charset = self.own_charset = detect_charset(self.term)

    def resize(self, columns: int, rows: int) -> None:
        self.columns = min(columns, 1000) if columns >= 20 else 80
        self.rows = min(rows, 1000) if rows >= 2 else 24
        self._printer.repainting = True
        self.refresh()

    def _take_answers(self, answers: Answers) -> None:
        self._probe = None
        before = self.term, self.own_charset, self.columns, self.rows
        sent_in = self.charset
        if answers.syncterm and not is_syncterm(self.term):
            self.term, self.own_charset = "syncterm", "cp437"
        if answers.utf8:
            self.own_charset = "utf-8"
        elif self.own_charset == "utf-8":  # A board that translates expects CP437.
            self.own_charset = "cp437" if self.vouched else "ascii"
        self.resize(answers.columns, answers.rows)
        if (self.term, self.own_charset, self.columns, self.rows) != before:
            self.charset = self.own_charset
            if self.on_answers:
                self.on_answers()
        self._printer.settle(garbled=sent_in not in ("ascii", self.charset))

    # Input.

    async def _edit_line(self) -> str:
        self._printer.prompting = True
        try:
            while not (self._closed or self._lost):
                if self._approved or self._pending or self._input:
                    await self.budget.pause()
                self.refresh()
                if self._approved:
                    if (line := self._enter_approved()) is not None:
                        return line
                elif self._pending or self._input:
                    self._pending += () if self._pending else self._next_keys()
                    line = self._apply()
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
            self._printer.prompting = False

    def _next_keys(self) -> list[Key | Click | str]:
        if not self._mid_packet:
            self._completions = _COMPLETIONS_PER_PACKET
        # Cut before a control character, so that no character is split.
        cut = _CONTROL.search(self._input, _BYTES_AT_ONCE)
        size = cut.start() if cut else len(self._input)
        line_end = _LINE_END.search(self._input, 0, size + 1)
        size = line_end.end() if line_end else size
        self._mid_packet = not line_end and size < len(self._input)
        data = bytes(self._input[:size])
        del self._input[:size]
        if len(self._input) <= TYPE_AHEAD_BYTES:
            self._link.hold_input(False)
        self._keys.gathers_pastes = self.echoes
        self._keys.del_is_delete = is_syncterm(self.term)
        return self._keys.feed(data, self.charset)

    def _apply(self) -> str | None:
        """Edit as far as the end of a line, or of a slice of time. A key or a click can end a line too."""
        editor = self._editor
        limit_bytes = self._rules.limits.line_bytes
        completes = self.echoes and not (editor.secret or self._pasted)
        first = True
        while self._pending and (first or not self.budget.slice_is_over):
            first = False
            key = self._pending.popleft()
            if isinstance(key, Paste):
                self._take_paste(key, limit_bytes)
                return None
            if self._pasted and key in (Key.ENTER, Key.INTERRUPT, Key.END_OF_FILE):
                self._take_answer(entered=key is Key.ENTER)
                return None
            if edit := self._shortcut(key):
                if isinstance(key, str) and key[1:]:
                    self._pending.appendleft(key[1:])
                editor.retype(edit.text)
                if edit.enter:
                    line = self._enter(limit_bytes)
                    editor.retype(edit.then)
                    return line
            elif isinstance(key, str):
                editor.insert(key, limit_bytes, self.charset)
            elif isinstance(key, Click):
                continue
            elif self._printer.full and key in _PAGES:
                self._printer.full.scroll(_PAGES[key])
                self._printer.repainting = True
            elif self._printer.full and key is Key.REDRAW:
                self._printer.full.redraw()
                self._printer.repainting = True
            elif key is Key.ENTER:
                return self._enter(limit_bytes)
            elif key is Key.TAB and self.completer and completes and self._completions:
                self._completions -= 1
                self._complete(self.completer(editor.text[: editor.cursor]), limit_bytes)
            elif key is Key.TAB:
                editor.insert(" ", limit_bytes, self.charset)
            elif key in (Key.INTERRUPT, Key.END_OF_FILE) and not (editor.text or editor.too_long):
                self._input.clear()
                self._pending.clear()
                self.end_input(orderly=False)
                raise Hangup
            elif self.echoes or key not in _NEED_ECHO:
                editor.press(key)
        return None

    def _take_paste(self, paste: Paste, limit_bytes: int) -> None:
        lines = paste.lines()
        if refusal := paste.refusal(secret=self._editor.secret):
            self.write_line(refusal)
        elif len(lines) > 1:
            self._ask_about(lines)
        elif lines:
            self._editor.insert(lines[0], limit_bytes, self.charset)

    def _ask_about(self, lines: list[str]) -> None:
        """With none, go back to the line that was being typed. They aren't shown: one may be a password."""
        self._pasted = lines
        self._editor = LineEditor() if lines else self._line_editor
        self._printer.typed = self._editor.visible
        self._printer.row.prompt = f"Run the {len(lines)} pasted lines? [y/N] " if lines else self._prompt

    def _take_answer(self, *, entered: bool) -> None:
        self._printer.finish_line()
        if entered and self._editor.take().strip().lower() in ("y", "yes"):
            self._approved += self._pasted
        else:
            self.write_line("The paste was dropped.")
        self._ask_about([])

    def _enter_approved(self) -> str | None:
        limit_bytes = self._rules.limits.line_bytes
        self._editor.insert(self._approved.popleft(), limit_bytes, self.charset)
        return self._enter(limit_bytes)

    def _shortcut(self, key: Key | Click | str) -> Edit | None:
        if self._printer.full is None or self._printer.row.prompt != PROMPT or self._editor.too_long:
            return None
        if isinstance(key, Click):
            return self._printer.full.frame.click(*key, self._editor.text)
        char = "\r" if key is Key.ENTER else key[0] if isinstance(key, str) else ""
        return self._printer.full.frame.press(char, self._editor.text) if char else None

    def _enter(self, limit_bytes: int) -> str | None:
        self._printer.finish_line()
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
            while self._line_due_at and not (self._closed or self._lost):
                self._wakeup.clear()
                await self._wakeup.wait()
        finally:
            timer.cancel()

    def _check_backlog(self) -> None:
        queued_bytes = self._link.queued_bytes()
        if queued_bytes and queued_bytes > (limit_bytes := self._rules.limits.output_bytes):
            self.write_line(f"Hanging up: your unread output is over the limit of {limit_bytes:,} bytes.")
            self.close()

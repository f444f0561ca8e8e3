"""Asks a terminal who it is, whether it reads UTF-8, and its size, as a board seldom passes these on. Pure.

Nothing waits for the answers, and a terminal that gives none is left with its cursor's row blank.
"""

import re
from typing import NamedTuple

QUESTIONS = (
    "\x1b[c"
    "\rä\x1b[6n\r\x1b[K"  # two bytes, which move the cursor by one column only in UTF-8
    "\x1b[s\x1b[999B\x1b[999C\x1b[6n\x1b[u"
).encode()

_CTERM = b"\x1b[=67;84;101;114;109;"  # "CTerm", SyncTERM's emulator
# The second must be a size that we can draw on, which also tells it from Shift-F3.
_POSITIONS = re.compile(rb"\x1b\[\d{1,4};([123])R.*?\x1b\[(\d{1,4});([2-9]\d|[1-9]\d{2,3})R", re.DOTALL)
_MOST_BYTES = 1024  # of typing ahead of the answers


class Answers(NamedTuple):
    syncterm: bool
    utf8: bool
    columns: int
    rows: int


class Probe:
    """It only listens: the answers stay in the input, where they are no keys."""

    def __init__(self) -> None:
        self._heard = b""

    @property
    def given_up(self) -> bool:
        return len(self._heard) >= _MOST_BYTES

    def feed(self, data: bytes) -> Answers | None:
        self._heard = (self._heard + data)[:_MOST_BYTES]
        if found := _POSITIONS.search(self._heard):
            return Answers(_CTERM in self._heard, found[1] == b"2", int(found[3]), int(found[2]))
        return None

"""Reads an .ans file into cells, so that it shows alike on any terminal and can upset none."""

import re

from door.cells import NO_INK, Ink, Row, blank_row

MOST_ROWS = 200
_SAUCE_BYTES = 128
_TOKEN = re.compile(r"\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[^[]?|(.)", re.DOTALL)
# The PC drew these for control codes. The rest have no glyph that every character set can send.
_GLYPHS = {"\x03": "♥", "\x04": "♦", "\x05": "♣", "\x06": "♠", "\x10": "►", "\x11": "◄", "\0": " "}


def read_art(raw: bytes) -> list[Row]:
    width = 80
    if (sauce := raw[-_SAUCE_BYTES:]).startswith(b"SAUCE") and len(sauce) == _SAUCE_BYTES:
        width = min(int.from_bytes(sauce[96:98], "little"), 255) or width
        comments = len(b"COMNT") + 64 * sauce[104] if sauce[104] else 0
        raw = raw[: -_SAUCE_BYTES - comments]
    raw = raw.partition(b"\x1a")[0]
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp437")
    pen = _Pen(width)
    for parameters, command, char in _TOKEN.findall(text):
        if command:
            pen.obey(command, [int(part[:4]) if part.isdigit() else 0 for part in parameters.split(";")])
        elif char:
            pen.write(_GLYPHS.get(char, char))
    return pen.rows


class _Pen:
    def __init__(self, width: int) -> None:
        self.rows: list[Row] = []
        self._width = width
        self._x = self._y = 0
        self._saved = (0, 0)
        self._bold = False
        self._colours: Ink = NO_INK

    def write(self, char: str) -> None:
        if char in "\r\n":
            self._x, self._y = 0, self._y + (char == "\n")
        elif char == "\t":
            self._x += 8 - self._x % 8
        elif char.isprintable() or char.isspace():
            if self._x >= self._width:
                self._x, self._y = 0, self._y + 1
            if self._y < MOST_ROWS:
                self.rows += [blank_row(self._width) for _ in range(self._y + 1 - len(self.rows))]
                text, ground = self._colours
                chars, inks = self.rows[self._y]
                chars[self._x] = char if char.isprintable() else " "
                inks[self._x] = (f"1;{text or 37}" if self._bold else text, ground)
            self._x += 1

    def obey(self, command: str, numbers: list[int]) -> None:
        steps = numbers[0] or 1
        match command:
            case "m":
                self._restyle(numbers)
            case "A" | "B":
                self._y = max(0, self._y + (steps if command == "B" else -steps))
            case "C":
                self._x = min(self._width, self._x + steps)
            case "D":
                self._x = max(0, self._x - steps)
            case "H" | "f":
                self._y, self._x = steps - 1, min(self._width, [*numbers, 1][1] or 1) - 1
            case "s":
                self._saved = (self._x, self._y)
            case "u":
                self._x, self._y = self._saved
            case "J" if numbers[0] == 2:
                self.rows, self._x, self._y = [], 0, 0

    def _restyle(self, numbers: list[int]) -> None:
        text, ground = self._colours
        while numbers:
            code, *numbers = numbers
            parameters = str(code)
            if code in (38, 48):
                length = 2 if numbers[:1] == [5] else 4
                parameters, numbers = ";".join(map(str, [code, *numbers[:length]])), numbers[length:]
            if code in (0, 1, 22):
                self._bold = code == 1
                text, ground = (text, ground) if code else NO_INK
            elif code // 10 in (3, 9):
                text = "" if code == 39 else parameters
            elif code // 10 in (4, 10):
                ground = "" if code == 49 else parameters
        self._colours = (text, ground)

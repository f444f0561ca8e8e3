"""Reads an .ans file into cells, so that it shows alike on any terminal and can upset none."""

import re

from door.cells import NO_INK, Ink, Row, blank_row

MOST_ROWS = 200
_SAUCE_BYTES = 128
_TOKEN = re.compile(r"\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[^[]?|(.)", re.DOTALL)
# The PC drew these for control codes. A space holds the place of each code that acts and draws nothing.
_GLYPHS = {chr(code): glyph for code, glyph in enumerate(" ☺☻♥♦♣♠    ♂  ♫☼►◄↕‼¶§▬↨↑↓  ∟↔▲▼") if glyph != " "}
_GLYPHS |= {"\0": " ", "\x7f": "⌂"}
_SWITCHES = {1: "bold", 5: "blink", 6: "blink", 7: "reverse", 8: "hidden"}
_SWITCHES_OFF = {22: "bold", 25: "blink", 27: "reverse", 28: "hidden"}
_ICE_MODES = ("?33", "=33")
_BLINKING = ("5;", "1;5;")


def read_art(raw: bytes) -> list[Row]:
    width, ice = 80, False
    if (sauce := raw[-_SAUCE_BYTES:]).startswith(b"SAUCE") and len(sauce) == _SAUCE_BYTES:
        width = min(int.from_bytes(sauce[96:98], "little"), 255) or width
        ice = bool(sauce[105] & 1)
        comments = len(b"COMNT") + 64 * sauce[104] if sauce[104] else 0
        raw = raw[: -_SAUCE_BYTES - comments]
    raw = raw.partition(b"\x1a")[0]
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp437")
    style = _Style(ice)
    pen = _Pen(width, style)
    for parameters, command, char in _TOKEN.findall(text):
        if char:
            pen.write(_GLYPHS.get(char, char))
        elif parameters in _ICE_MODES and command in "hl":
            style.ice = command == "h"
        elif command and not parameters.startswith(tuple("<=>?")):
            pen.obey(command, [int(part[:4]) if part.isdigit() else 0 for part in parameters.split(";")])
    return [_with_blink_ended(row) for row in pen.rows]


def _with_blink_ended(row: Row) -> Row:
    """A change of colour alone would leave the rest of the row blinking."""
    if not any(text.startswith(_BLINKING) for text, _ in row.inks):
        return row
    inks = [
        (text if text.startswith(_BLINKING) or not text else f"{text};25", ground)
        for text, ground in row.inks
    ]
    return Row(row.chars, inks)


class _Style:
    """Colours and attributes, as the PC combined them."""

    def __init__(self, ice: bool) -> None:
        self.ice = ice  # iCE colours: blink means a bright background
        self.switches: set[str] = set()
        self._colours: Ink = NO_INK

    def ink(self) -> Ink:
        text, ground = self._colours
        if "reverse" in self.switches:
            text, ground = _shifted(ground or "40", -10), _shifted(text or "37", 10)
        if "blink" in self.switches and not self.ice:
            text = f"5;{text or 37}"
        elif "blink" in self.switches and len(dark := ground or "40") == 2:
            ground = f"{dark};{_shifted(dark, 60)}"  # A terminal without bright ones keeps the dark.
        return f"1;{text or 37}" if "bold" in self.switches else text, ground

    def change(self, numbers: list[int]) -> None:
        text, ground = self._colours
        while numbers:
            code, *numbers = numbers
            parameters = str(code)
            if code in (38, 48):
                length = 2 if numbers[:1] == [5] else 4
                parameters, numbers = ";".join(map(str, [code, *numbers[:length]])), numbers[length:]
            if code == 0:
                self.switches.clear()
                text, ground = NO_INK
            elif code in _SWITCHES:
                self.switches.add(_SWITCHES[code])
            elif code in _SWITCHES_OFF:
                self.switches.discard(_SWITCHES_OFF[code])
            elif code // 10 in (3, 9):
                text = "" if code == 39 else parameters
            elif code // 10 in (4, 10):
                ground = "" if code == 49 else parameters
        self._colours = (text, ground)


def _shifted(colour: str, by: int) -> str:
    code, separator, rest = colour.partition(";")
    return f"{int(code) + by}{separator}{rest}"


class _Pen:
    def __init__(self, width: int, style: _Style) -> None:
        self.rows: list[Row] = []
        self._width = width
        self._style = style
        self._x = self._y = 0
        self._saved = (0, 0)

    def write(self, char: str) -> None:
        if char in "\r\n":
            self._x, self._y = 0, self._y + (char == "\n")
        elif char == "\t":
            self.obey("C", [8 - self._x % self._width % 8])
        elif char == "\b":
            self.obey("D", [1])
        elif char == "\f":
            self.obey("J", [2])
        elif char.isprintable() or char.isspace():
            self._wrap()
            shown = char.isprintable() and "hidden" not in self._style.switches
            self._fill(self._x, self._x + 1, char if shown else " ")
            self._x += 1

    def obey(self, command: str, numbers: list[int]) -> None:
        steps, last = numbers[0] or 1, self._width - 1
        if command in "ABCDs":
            self._wrap()
        match command:
            case "m":
                self._style.change(numbers)
            case "A" | "B":
                self._y = max(0, self._y + (steps if command == "B" else -steps))
            case "C":
                self._x = min(last, self._x + steps)
            case "D":
                self._x = max(0, self._x - steps)
            case "E" | "F":
                self._x, self._y = 0, max(0, self._y + (steps if command == "E" else -steps))
            case "G":
                self._x = min(last, steps - 1)
            case "H" | "f":
                self._y, self._x = steps - 1, min(self._width, [*numbers, 1][1] or 1) - 1
            case "s":
                self._saved = (self._x, self._y)
            case "u":
                self._x, self._y = self._saved
            case "J" if numbers[0] == 2:
                self.rows, self._x, self._y = [], 0, 0
            case "K":
                self._fill(
                    0 if numbers[0] else self._x,
                    min(self._x, last) + 1 if numbers[0] == 1 else self._width,
                    " ",
                )

    def _wrap(self) -> None:
        """The PC wrapped a full row at once. This waits, so that a line end there adds no blank row."""
        if self._x >= self._width:
            self._x, self._y = 0, self._y + 1

    def _fill(self, start: int, end: int, char: str) -> None:
        if self._y < MOST_ROWS:
            self.rows += [blank_row(self._width) for _ in range(self._y + 1 - len(self.rows))]
            chars, inks = self.rows[self._y]
            chars[start:end] = [char] * (end - start)
            inks[start:end] = [self._style.ink()] * (end - start)

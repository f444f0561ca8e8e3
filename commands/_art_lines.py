"""Art's cells as lines for one terminal, with each character kept in its column."""

import re

from door.cells import Row, as_lines
from door.net.charsets import transliterate
from door.net.wrapping import NO_WRAP, WRAP
from door.screen.ansi_art import _GLYPHS

_PC_CODES = {glyph: code for code, glyph in _GLYPHS.items() if glyph != " " and code != "\x7f"}
_LOOKALIKES = dict(zip("☺☻♂♫☼↕‼¶§▬↨↑↓∟↔▲▼⌂♥♦♣♠", "@@od*|!PS=|^vL-^v^hdcs", strict=True))
_BRIGHT_GROUND = re.compile(r"(?:4[0-7];)?10([0-7])")


def art_lines(rows: list[Row], columns: int, charset: str, *, syncterm: bool) -> str:
    fitted = [
        Row(
            [_glyph(char, charset, syncterm) for char in chars[:columns]],
            [(text, _from_palette(ground) if syncterm else ground) for text, ground in inks[:columns]],
        )
        for chars, inks in rows
    ]
    # Some terminals wrap as soon as the last column is written, which would add a blank row.
    return "\n".join(
        f"{NO_WRAP}{line}{WRAP}" if _reaches(row, columns) else line
        for row, line in zip(fitted, as_lines(fitted), strict=True)
    )


def _reaches(row: Row, columns: int) -> bool:
    return len(row.chars) == columns and (row.chars[-1] != " " or bool(row.inks[-1][1]))


def _glyph(char: str, charset: str, syncterm: bool) -> str:
    if charset == "utf-8":
        return char
    if syncterm and charset == "cp437" and char in _PC_CODES:  # Others may swallow or obey them.
        return _PC_CODES[char]
    nearest = transliterate(_LOOKALIKES.get(char, char), charset)
    return nearest[:1] or " "


def _from_palette(ground: str) -> str:
    """The same colour by number, which doesn't depend on whether SyncTERM is in iCE mode."""
    bright = _BRIGHT_GROUND.fullmatch(ground)
    return f"48;5;{8 + int(bright[1])}" if bright else ground

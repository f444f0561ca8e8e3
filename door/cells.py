"""A picture in character cells: what the screens draw, and what a terminal is sent."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

RESET = "\x1b[m"

Ink = tuple[str, str]  # SGR parameters for the foreground and the background; empty is the terminal's own
NO_INK: Ink = ("", "")


class Row(NamedTuple):
    chars: list[str]  # a wide character is followed by an empty cell
    inks: list[Ink]


def blank_row(width: int, ink: Ink = NO_INK) -> Row:
    return Row([" "] * width, [ink] * width)


@lru_cache(maxsize=2048)
def change_ink(old: Ink, new: Ink) -> str:
    """The shortest safe way. Old terminals can turn bold or reverse off only by a reset."""
    if old == new:
        return ""
    dropped = any(was and not part for was, part in zip(old, new, strict=True))
    if dropped or (old[0].startswith("1") and not new[0].startswith("1")):
        return f"\x1b[{';'.join(('0', *filter(None, new)))}m"
    return f"\x1b[{';'.join(part for was, part in zip(old, new, strict=True) if part != was)}m"


def inked(row: Row, start: int, end: int, ink: Ink) -> tuple[str, Ink]:
    """Some cells as text, for a terminal that is using `ink`; and the ink that it is left with."""
    parts = []
    for char, wanted in zip(row.chars[start:end], row.inks[start:end], strict=True):
        if wanted != ink and (char != " " or wanted[1] != ink[1]):
            parts.append(change_ink(ink, wanted))
            ink = wanted
        parts.append(char)
    return "".join(parts), ink


def as_lines(rows: list[Row]) -> Iterator[str]:
    for row in rows:
        end = len(row.chars)
        while end and row.chars[end - 1] == " " and not row.inks[end - 1][1]:
            end -= 1
        text, ink = inked(row, 0, end, NO_INK)
        yield text if ink == NO_INK else text + RESET

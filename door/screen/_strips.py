"""What the frame adds to any table's picture: a glance at another table, a lesson and a guest's code."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache

from door.cells import Row
from door.screen import marks
from door.screen.canvas import Canvas
from door.screen.look import Look
from door.screen.themes import Paint

_TITLE_CELLS = 10  # kept for the main table's name
_TUTOR = "Tutor:"


def _cells(text: str) -> int:
    return len(text) + len(marks.cards_in(text))


def with_glance(bar: Row, numbers: Sequence[int], glance: str, look: Look) -> tuple[Row, range]:
    """The title bar with the first of these tables over its right end, and the columns that it takes.

    A narrow screen loses the words first, then the middle of the glance, and the clock last.
    """
    width, parts = len(bar.chars), glance.split(", ")
    others = f" (and {', '.join(map(str, numbers[1:]))})" * (len(numbers) > 1)
    ends = ", ".join(parts[:1] + parts[1:][-1:])
    whole, short = f"Your turn at table {numbers[0]}{others}", f"Turn at {numbers[0]}"
    choices = [f" {whole}: {glance} ", f" {short}: {glance} ", f" {short}: {ends} "]
    choices += [f" {short}: {re.sub(' on [^,]*', '', ends)} ", f" {short}: {parts[-1]} "]
    text = next((each for each in choices if _cells(each) <= width - _TITLE_CELLS), choices[-1])
    canvas = Canvas(width, 1, look)
    canvas.rows = [Row(list(bar.chars), list(bar.inks))]
    x = start = max(0, width - _cells(text))
    for char in text:
        if card := marks.cards_in(char):
            canvas.card(x, 0, card[0], 2, 1)
            x += 2
        else:
            x = canvas.put(x, 0, char.translate(marks.PLAIN), Paint.INK, Paint.GOLD)
    return canvas.rows[0], range(start, width)


@lru_cache(maxsize=128)
def lesson_rows(lessons: tuple[str, ...], width: int, height: int, look: Look) -> list[Row]:
    """The newest lessons that fit whole, or else the start of the last."""
    lines: list[str] = []
    for first in range(len(lessons)):
        lines = textwrap.wrap(" ".join([_TUTOR, *lessons[first:]]), width - 2)
        if len(lines) <= height:
            break
    canvas = Canvas(width, height, look, Paint.PLATE)
    for y, line in enumerate(lines):
        canvas.put(1, y, line)
    canvas.put(1, 0, _TUTOR * bool(lines), Paint.GOLD)
    return canvas.rows


def code_row(code: str, width: int, look: Look) -> Row:
    """It stays on the screen, so it is still there when the line has dropped."""
    canvas = Canvas(width, 1, look, Paint.PLATE)
    canvas.put(canvas.put(1, 0, "To come back, give this as your name: "), 0, code, Paint.GOLD)
    return canvas.rows[0]

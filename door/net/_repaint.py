"""What turns one picture on a terminal into the next. It is worked out once for all who need it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from door.cells import NO_INK, Ink, Row, blank_row, inked
from door.net.charsets import transliterate

_CHEAPER_THAN_A_JUMP = 3
_STRETCH = 26
_PICTURES_KEPT = 128
_ROWS_KEPT = 512


class Picture(NamedTuple):
    """Terminals may share it, and pictures may share rows, so neither is ever changed."""

    rows: list[Row]
    clickable: bool = False
    indents: Sequence[int] = ()  # the column where each row starts, if not the first


class _Change(NamedTuple):
    start: int
    text: str
    ink: Ink  # that it leaves the terminal with


# By identity. Each entry holds what its key names, which keeps those ids from being reused.
_pictures: dict[tuple[int, int, str], tuple[str, Picture | None, Picture]] = {}
_rows: dict[tuple[int, int, Ink, str], tuple[_Change | None, Row | None, Row]] = {}


def repaint(old: Picture | None, new: Picture, charset: str) -> str:
    """`old` is as tall as `new`, or None for a blank screen."""
    key = id(old), id(new), charset
    if (known := _pictures.get(key)) is None:
        if len(_pictures) >= _PICTURES_KEPT:
            _pictures.clear()
        known = _pictures[key] = _picture_change(old, new, charset), old, new
    return known[0]


def _picture_change(old: Picture | None, new: Picture, charset: str) -> str:
    if len(_rows) >= _ROWS_KEPT:
        _rows.clear()
    parts, ink = [], NO_INK
    indents = new.indents or [0] * len(new.rows)
    old_indents = (old.indents or [0] * len(old.rows)) if old else indents
    olds: Sequence[Row | None] = old.rows if old else [None] * len(new.rows)
    for y, (was, row, old_indent, indent) in enumerate(
        zip(olds, new.rows, old_indents, indents, strict=True)
    ):
        if was is row and old_indent == indent:
            continue
        if was and (old_indent != indent or len(was.chars) != len(row.chars)):
            width = max(old_indent + len(was.chars), indent + len(row.chars))
            was, row, indent = _padded(was, old_indent, width), _padded(row, indent, width), 0
        key = id(was), id(row), ink, charset
        if (known := _rows.get(key)) is None:
            known = _rows[key] = _row_change(was or blank_row(len(row.chars)), row, ink, charset), was, row
        if change := known[0]:
            parts.append(f"\x1b[{y + 1};{indent + change.start + 1}H{change.text}")
            ink = change.ink
    return "".join(parts)


def _padded(row: Row, indent: int, width: int) -> Row:
    left, right = blank_row(indent), blank_row(width - indent - len(row.chars))
    return Row(left.chars + row.chars + right.chars, left.inks + row.inks + right.inks)


def _row_change(old: Row, new: Row, ink: Ink, charset: str) -> _Change | None:
    if old == new or not (runs := list(_runs(old, new))):
        return None
    cells = new if charset == "utf-8" else _narrowed(new, charset)
    parts, at = [], runs[0][0]
    for start, end in runs:
        text, ink = inked(cells, start, end, ink)
        gap = start - at
        parts += [f"\x1b[{gap}C" if gap > 1 else "\x1b[C" * gap, text]
        at = end
    return _Change(runs[0][0], "".join(parts), ink)


def _narrowed(row: Row, charset: str) -> Row:
    """One character a cell, whatever stands in for those that the terminal lacks."""
    return Row(
        [char if " " <= char <= "~" and len(char) == 1 else _stand_in(char, charset) for char in row.chars],
        row.inks,
    )


def _stand_in(char: str, charset: str) -> str:
    return transliterate(char, charset)[:1] or " "


def _differences(old: Row, new: Row) -> list[int]:
    """Most of a row is as it was, and lists are compared far faster than cells."""
    found = []
    for start in range(0, len(new.chars), _STRETCH):
        cut = slice(start, start + _STRETCH)
        stretch = new.chars[cut], new.inks[cut]
        if stretch != (was := (old.chars[cut], old.inks[cut])):
            found += [
                x
                for x, (char, ink, old_char, old_ink) in enumerate(zip(*stretch, *was, strict=True), start)
                if char != old_char or (ink != old_ink and (char != " " or ink[1] != old_ink[1]))
            ]
    return found


def _runs(old: Row, new: Row) -> Iterator[tuple[int, int]]:
    start = end = -1
    for x in _differences(old, new):
        if start >= 0 and x > end and not _bridges(new, end, x):
            yield start, end
            start = -1
        if start < 0:
            start = x - (new.chars[x] == "")
        end = x + 1
    if start >= 0:
        yield start, end


def _bridges(row: Row, start: int, end: int) -> bool:
    """Whether to write these unchanged cells again, as that is shorter than a jump over them."""
    ink = row.inks[start - 1]
    return end - start <= _CHEAPER_THAN_A_JUMP and all(
        row.inks[x] == ink or (row.chars[x] == " " and row.inks[x][1] == ink[1]) for x in range(start, end)
    )

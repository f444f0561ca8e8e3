"""Breaking coloured lines between words, short of the last column."""

import re

from wcwidth import iter_graphemes

from door.net.charsets import columns_of

_COLOUR = re.compile(r"(\x1b\[[0-9;]*m)")
_INDENT = "  "
NO_WRAP, WRAP = "\x1b[?7l", "\x1b[?7h"  # around a line that is meant to fill its row


def wrapped(line: str, width: int) -> list[str]:
    if line.startswith(NO_WRAP) or _width(line) <= width:
        return [line]
    rows: list[str] = []
    row, used = "", 0
    for gap, word in re.findall(r"( *)([^ ]+)", line):
        size = _width(word)
        if used + len(gap) + size <= width:
            row, used = row + gap + word, used + len(gap) + size
        elif size <= width - len(_INDENT):
            rows.append(row)
            row, used = _INDENT + word, len(_INDENT) + size
        else:
            for piece in _pieces(gap[:1] + word):
                size = _width(piece)
                if used + size > width:
                    rows.append(row)
                    row, used = "", 0
                row, used = row + piece, used + size
    return [*rows, row]


def _pieces(word: str) -> list[str]:
    parts = _COLOUR.split(word)
    return [
        piece for place, part in enumerate(parts) for piece in ([part] if place % 2 else iter_graphemes(part))
    ]


def _width(text: str) -> int:
    return columns_of(_COLOUR.sub("", text) if "\x1b" in text else text)

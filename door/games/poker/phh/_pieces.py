"""A long file of hands, parsed a piece at a time, so that a fault in its first hand is told at once."""

import re
from collections.abc import Iterator

from door.errors import Refusal
from door.games.poker.phh.document import Fields, hands_in

MOST_HAND_KB = 256  # A hand has about one.
MOST_KEY_PARTS = 32

_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_HEADING = re.compile(rf"^[ \t]*+\[{_PART}\][ \t]*+(?:#.*)?$", re.MULTILINE)
# tomllib takes time and memory by the square of a key's parts.
_DEEP_KEY = re.compile(rf"(?:\.{_PART}){{{MOST_KEY_PARTS}}}")


def each_hand(text: str) -> Iterator[tuple[str, Fields]]:
    """Each heading, with its fields. A refusal may follow some hands."""
    text = text.replace("\xa0", " ")
    start = lines = 0
    for end in _ends(text):
        piece = text[start:end]
        if deep := _DEEP_KEY.search(piece):
            line = lines + piece.count("\n", 0, deep.start()) + 1
            raise Refusal(f"The key on line {line} has more than the limit of {MOST_KEY_PARTS} parts.")
        try:
            hands = hands_in(piece)
        except Refusal as refusal:
            raise Refusal(_further_on(str(refusal), lines)) from None
        yield from hands.items()
        start, lines = end, lines + piece.count("\n")


def _ends(text: str) -> Iterator[int]:
    most = MOST_HAND_KB * 1024
    start = 0
    while len(text) - start > most:
        last_line_end = text.rfind("\n", start, start + most) + 1
        headings = [heading.start() for heading in _HEADING.finditer(text, start, last_line_end)]
        if len(headings) < 2:
            line = text.count("\n", 0, start) + 1
            raise Refusal(f"The hand at line {line} is larger than the limit of {MOST_HAND_KB} KB.")
        yield (start := headings[-1])
    yield len(text)


def _further_on(message: str, lines: int) -> str:
    return re.sub(r"(?<=\(at line )[0-9]+", lambda line: str(int(line[0]) + lines), message)

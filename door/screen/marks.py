"""Markup for lines of text.

Cards and styles are written as private-use characters, so a line is an ordinary string until `str.translate`
paints it for one terminal. What callers type is cleaned of these characters, so it can't forge them.
"""

import re
from collections.abc import Iterable
from enum import StrEnum

from door.cards.card import HIDDEN, card_text

_FIRST_CARD = 0xE100


class Style(StrEnum):
    END = "\ue000"
    QUIET = "\ue001"
    HEADING = "\ue002"
    NAME = "\ue003"
    TURN = "\ue004"
    WIN = "\ue005"
    WARNING = "\ue006"
    COMMAND = "\ue007"
    MENTION = "\ue008"
    PRIVATE = "\ue009"
    ACTION = "\ue00a"
    DRAWN = "\ue00b"  # stands alone: a colour screen draws this line's cards beneath it


_END = Style.END.value
_STYLES = re.compile(f"[{''.join(Style)}]")


def styled(style: Style, text: object) -> str:
    return style + f"{text}{_END}"  # Formatting a member of an enum is slow.


def card(number: int) -> str:
    return chr(_FIRST_CARD + number)


def cards(numbers: Iterable[int]) -> str:
    return " ".join(map(card, numbers))


def cards_in(line: str) -> list[int]:
    return [number for char in line if 0 <= (number := ord(char) - _FIRST_CARD) <= HIDDEN]


# `str.translate` raises and catches an exception for each character that its table lacks.
_ASCII = {code: chr(code) for code in range(128)}
PLAIN: dict[int, str] = (
    _ASCII
    | {ord(style): "" for style in Style}
    | {ord(card(number)): card_text(number) for number in range(HIDDEN + 1)}
)


def plain(text: str) -> str:
    """Most lines have styles and no cards, which is the quicker case."""
    text = _STYLES.sub("", text)
    return text if text.isascii() else text.translate(PLAIN)

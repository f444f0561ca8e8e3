"""The welcome screen, in our own art."""

from functools import lru_cache

from door.cards.card import parse_cards
from door.screen.canvas import Canvas
from door.screen.look import Look
from door.screen.themes import Paint

_LETTERS = {
    "P": ("█▀▀▄", "█▄▄▀", "█   "),
    "O": ("▄▀▀▄", "█  █", "▀▄▄▀"),
    "K": ("█ ▄▀", "██  ", "█ ▀▄"),
    "E": ("█▀▀▀", "█▀▀ ", "█▄▄▄"),
    "R": ("█▀▀▄", "█▄▄▀", "█ ▀▄"),
    "D": ("█▀▀▄", "█  █", "█▄▄▀"),
}
_NAME = "POKERDOOR"
_HAND = parse_cards("Ts Jh Qc Kd As")
_WIDEST = 71


@lru_cache(maxsize=32)
def welcome_art(columns: int, look: Look) -> str:
    width = min(columns - 1, _WIDEST)
    middle = width // 2
    large = look.blocks and width >= 5 * len(_NAME) + 10
    canvas = Canvas(width, 14 if large else 11, look)
    canvas.felt()
    if large:
        for place, letter in enumerate(_NAME):
            for row, strokes in enumerate(_LETTERS[letter]):
                paint = Paint.TEXT if place < len("POKER") else Paint.GOLD
                canvas.put(middle - 22 + 5 * place, 2 + row, strokes, paint)
    else:
        canvas.centre(middle, 2, " ".join(_NAME), Paint.GOLD)
    canvas.cards(middle, 6 if large else 4, _HAND, (7, 5) if large else (5, 3), width - 8)
    canvas.centre(middle, 12 if large else 8, "Pull up a chair.", Paint.TEXT)
    return canvas.lines()

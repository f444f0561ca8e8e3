"""Drawing in character cells: text, felt and cards. Whatever falls outside is cut off."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from wcwidth import iter_graphemes, wcswidth

from door.cards.card import HIDDEN, is_joker
from door.cells import Row, as_lines, blank_row
from door.screen.look import Look, _palette
from door.screen.themes import Paint


def cells_of(text: str) -> list[str]:
    return list(text if text.isascii() else _wide_cells(text))


@lru_cache(maxsize=1024)
def _wide_cells(text: str) -> tuple[str, ...]:
    cells: list[str] = []
    for grapheme in iter_graphemes(text):
        cells += [grapheme, ""][: max(0, wcswidth(grapheme))]
    return tuple(cells)


def clipped(text: str, width: int) -> str:
    cells = text if text.isascii() else _wide_cells(text)
    if len(cells) <= max(0, width):
        return text
    return "".join(cells[: max(0, width - (cells[max(0, width)] == ""))])


class Canvas:
    def __init__(self, width: int, height: int, look: Look, ground: Paint = Paint.NONE) -> None:
        self.width = width
        self.look = look
        self._foregrounds, self._backgrounds = _palette(look)
        self.rows = [blank_row(width, ("", self._backgrounds[ground])) for _ in range(height)]

    def put(self, x: int, y: int, text: str, paint: Paint = Paint.TEXT, ground: Paint | None = None) -> int:
        """Write over what is there, keeping its background unless given one. Returns the next column."""
        x = x if x > 0 else 0
        cells: Sequence[str] = text if text.isascii() else _wide_cells(text)
        if (end := x + len(cells)) > self.width:
            cells = cells_of(clipped(text, self.width - x))
            end = x + len(cells)
        if cells and 0 <= y < len(self.rows):
            chars, inks = self.rows[y]
            chars[x:end] = cells
            foreground = self._foregrounds[paint]
            if ground:
                inks[x:end] = [(foreground, self._backgrounds[ground])] * len(cells)
            elif (under := inks[x:end]).count(under[0]) == len(under):
                inks[x:end] = [(foreground, under[0][1])] * len(cells)
            else:
                inks[x:end] = [(foreground, background) for _, background in under]
        return end

    def centre(
        self, x: int, y: int, text: str, paint: Paint = Paint.TEXT, ground: Paint | None = None
    ) -> int:
        return self.put(x - len(cells_of(text)) // 2, y, text, paint, ground)

    def right(self, x: int, y: int, text: str, paint: Paint = Paint.TEXT, ground: Paint | None = None) -> int:
        """End just before column `x`. Returns the first column."""
        start = x - len(cells_of(text))
        self.put(start, y, text, paint, ground)
        return start

    def fill(self, x: int, y: int, width: int, height: int, ground: Paint) -> None:
        for row in range(y, y + height):
            self.put(x, row, " " * width, Paint.NONE, ground)

    def felt(self) -> None:
        """Cover the canvas with an oval table."""
        self.rows = [Row(list(c), list(i)) for c, i in _oval(self.width, len(self.rows), self.look)]

    def card(
        self, x: int, y: int, card: int, width: int, height: int, *, marked: bool = False, faded: bool = False
    ) -> None:
        look = self.look
        if card == HIDDEN:
            for row in range(y, y + height):
                self.put(x, row, look.glyph("░", "#") * width, Paint.WEAVE, Paint.BACK)
            return
        paint, face = look.suit_paint(card), Paint.GOLD if marked else Paint.DIM if faded else Paint.FACE
        self.fill(x, y, width, height, face)
        index = look.corner(card)
        if width > 2 and index[0] == "T":
            index = f"10{index[1]}"
        self.put(x, y, index, paint, face)
        if height >= 3:
            pip = "JOKER" if is_joker(card) and width >= 5 else look.suit(card)
            self.centre(x + width // 2, y + height // 2, pip, paint, face)
            self.right(x + width, y + height - 1, index if width >= 5 else index[:-1], paint, face)

    def cards(
        self,
        middle: int,
        y: int,
        cards: Sequence[int],
        size: tuple[int, int],
        room: int,
        slots: int = 0,
        marked: Collection[int] = (),
    ) -> None:
        """A centred row, squeezed into `room` columns. With `slots` for those to come, no card will move."""
        places = spread(middle, max(slots, len(cards)), size[0], room)
        for card, (x, width) in zip(cards, places, strict=False):
            self.card(x, y, card, width, size[1], marked=card in marked)

    def lines(self) -> str:
        return "\n".join(as_lines(self.rows))


def spread(middle: int, count: int, widest: int, room: int) -> Iterator[tuple[int, int]]:
    step = max(2, min(widest + 1, (room + 1) // max(1, count)))
    width = max(2, step - 1)
    start = middle - (step * (count - 1) + width) // 2
    return ((start + place * step, width) for place in range(count))


@lru_cache(maxsize=64)
def _oval(width: int, height: int, look: Look) -> list[Row]:
    def paint_at(x: int, y: float) -> Paint:
        for paint, inset_x, inset_y in ((Paint.FELT, 2, 0.5), (Paint.RAIL, 0, 0)):
            across = abs(x + 0.5 - width / 2) / (width / 2 - inset_x)
            down = abs(y - height / 2) / (height / 2 - inset_y)
            if across**7 + down**4 <= 1:
                return paint
        return Paint.NONE

    rows = [blank_row(width) for _ in range(height)]
    for y, (chars, inks) in enumerate(rows):
        for x in range(width):
            upper, lower = paint_at(x, y + 0.25), paint_at(x, y + 0.75)
            if look.colours == 2:
                chars[x] = look.glyph("·", ".") if Paint.RAIL in (upper, lower) else " "
            elif upper == lower or not look.blocks:
                inks[x] = look.ink(Paint.NONE, Paint.RAIL if Paint.RAIL in (upper, lower) else upper)
            elif upper == Paint.RAIL:
                chars[x], inks[x] = "▀", look.ink(upper, lower)
            else:
                chars[x], inks[x] = "▄", look.ink(lower, upper)
    return rows

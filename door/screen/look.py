"""How things are drawn for one terminal and one caller's taste."""

from functools import lru_cache
from typing import NamedTuple

from door.cards.card import HIDDEN, RANKS, SUITS, is_joker, rank_of, suit_of
from door.cells import NO_INK, RESET, Ink, change_ink
from door.screen import marks, themes
from door.screen.themes import Paint

_FOUR_COLOURS = (Paint.GREEN, Paint.BLUE, Paint.RED, Paint.INK)
_TWO_COLOURS = (Paint.INK, Paint.RED, Paint.RED, Paint.INK)


class Look(NamedTuple):
    colours: int = 256  # or 16, or 2
    bright: bool = True  # whether the bright colours have codes of their own
    blocks: bool = True  # whether there are block and line characters
    symbols: bool = True  # for suits, in place of letters
    theme: str = "green"
    back: str = "red"
    fourcolour: bool = False

    def ink(self, text: Paint, ground: Paint = Paint.NONE) -> Ink:
        foregrounds, backgrounds = _palette(self)
        return foregrounds[text], backgrounds[ground]

    def glyph(self, drawn: str, plain: str) -> str:
        return drawn if self.blocks else plain

    def suit(self, card: int) -> str:
        return "*" if is_joker(card) else ("♣♦♥♠" if self.symbols else SUITS)[suit_of(card)]

    def corner(self, card: int) -> str:
        """Two columns, as in a card's corner."""
        return ("O" if is_joker(card) else RANKS[rank_of(card)]) + self.suit(card)

    def suit_paint(self, card: int) -> Paint:
        if is_joker(card):
            return Paint.BLUE
        return (_FOUR_COLOURS if self.fourcolour else _TWO_COLOURS)[suit_of(card)]


@lru_cache(maxsize=256)
def _palette(look: Look) -> tuple[dict[Paint, str], dict[Paint, str]]:
    foregrounds, backgrounds = dict.fromkeys(Paint, ""), dict.fromkeys(Paint, "")
    if look.colours == 2:
        return (
            foregrounds | dict.fromkeys(themes.MONO_BOLD, "1"),
            backgrounds | dict.fromkeys(themes.MONO_REVERSED, "7"),
        )
    colours = themes.COMMON | themes.THEMES[look.theme] | themes.BACKS[look.back]
    for paint, (rich, basic) in colours.items():
        if look.colours == 256 and look.bright and rich < 16:
            code = 30 + rich if rich < 8 else 82 + rich
            foregrounds[paint], backgrounds[paint] = str(code), str(code + 10)
        elif look.colours == 256:
            foregrounds[paint], backgrounds[paint] = f"38;5;{rich}", f"48;5;{rich}"
        else:
            foregrounds[paint], backgrounds[paint] = f"{'1;' * (basic > 7)}3{basic % 8}", f"4{basic % 8}"
    return foregrounds, backgrounds


@lru_cache(maxsize=256)
def line_paints(look: Look) -> dict[int, str]:
    """For `str.translate`: a line's marks as colours and small cards."""
    styles = themes.MONO_STYLES if look.colours == 2 else themes.STYLES
    paints = marks.PLAIN | {ord(style): f"\x1b[{code}m" for style, code in styles.items()}
    paints[ord(marks.Style.END)] = RESET
    for card in range(HIDDEN):
        ink = change_ink(NO_INK, look.ink(look.suit_paint(card), Paint.FACE))
        paints[ord(marks.card(card))] = f"{ink}{look.corner(card)}{RESET}"
    return paints

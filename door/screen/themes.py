"""The colours of each theme, by what they are for."""

from enum import Enum, auto

from door.screen.marks import Style


class Paint(Enum):
    __hash__ = object.__hash__  # Enum's own is written in Python, and each stroke looks two up.

    NONE = auto()  # the terminal's own
    FELT = auto()
    PRINT = auto()  # faint lettering on the felt
    RAIL = auto()
    BAR = auto()
    PLATE = auto()
    TEXT = auto()
    DIM = auto()
    GOLD = auto()
    ALARM = auto()
    INK = auto()  # dark lettering, on gold or on a card
    FACE = auto()
    BACK = auto()
    WEAVE = auto()
    RED = auto()
    BLUE = auto()
    GREEN = auto()


Colour = tuple[int, int]  # of 256, and of 16. The commonest are among the first 16, whose codes are short.

COMMON: dict[Paint, Colour] = {
    Paint.RAIL: (94, 3),
    Paint.BAR: (236, 4),
    Paint.PLATE: (0, 0),
    Paint.TEXT: (15, 15),
    Paint.DIM: (248, 7),
    Paint.GOLD: (11, 11),
    Paint.ALARM: (203, 9),
    Paint.INK: (0, 0),
    Paint.FACE: (15, 7),
    Paint.RED: (160, 1),
    Paint.BLUE: (26, 4),
    Paint.GREEN: (28, 2),
}
THEMES: dict[str, dict[Paint, Colour]] = {
    "green": {Paint.FELT: (22, 2), Paint.PRINT: (71, 0)},
    "blue": {Paint.FELT: (18, 4), Paint.PRINT: (68, 12), Paint.RAIL: (60, 6)},
    "red": {Paint.FELT: (52, 1), Paint.PRINT: (131, 0), Paint.RAIL: (137, 3)},
    "slate": {Paint.FELT: (238, 0), Paint.PRINT: (245, 8), Paint.RAIL: (30, 6)},
}
BACKS: dict[str, dict[Paint, Colour]] = {
    "red": {Paint.BACK: (124, 1), Paint.WEAVE: (217, 9)},
    "blue": {Paint.BACK: (25, 4), Paint.WEAVE: (153, 12)},
    "green": {Paint.BACK: (29, 6), Paint.WEAVE: (158, 14)},
    "purple": {Paint.BACK: (90, 5), Paint.WEAVE: (219, 13)},
}

# Lines of text lie on the terminal's own background, light or dark, so they keep to its palette.
STYLES = {
    Style.QUIET: "36",
    Style.HEADING: "1",
    Style.NAME: "1;36",
    Style.TURN: "1;33",
    Style.WIN: "1;32",
    Style.WARNING: "1;31",
    Style.COMMAND: "1",
    Style.MENTION: "1;33",
    Style.PRIVATE: "1;35",
    Style.ACTION: "35",
}
MONO_STYLES = {style: "1" if code.startswith("1") else "0" for style, code in STYLES.items()} | {
    Style.MENTION: "1;4"
}
MONO_BOLD = (Paint.GOLD, Paint.ALARM)
MONO_REVERSED = (Paint.FACE, Paint.GOLD, Paint.BAR)

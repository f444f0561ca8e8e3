"""What a terminal type can show, and the nearest thing to what it can't."""

import unicodedata
from functools import lru_cache

from wcwidth import wcswidth

_NO_ANSI = ("dumb", "unknown", "network", "vt52")
_SYNCTERM = ("syncterm", "cterm")
_CP437 = (*_SYNCTERM, "netrunner", "ansi", "pcansi", "pc-ansi", "scoansi")
_UTF8 = (
    *("xterm", "screen", "tmux", "rxvt", "linux", "putty", "alacritty", "kitty", "foot", "wezterm"),
    *("ghostty", "konsole", "gnome", "vte", "iterm", "mintty", "st-", "ms-terminal", "mudlet"),
)

# The PC drew these for control codes, so Python's codec has no place for them.
_CP437_SUITS = dict(zip("♥♦♣♠♡♢♧♤", "\x03\x04\x05\x06" * 2, strict=True))

_CONTROLS_AS_SPACES = dict.fromkeys(range(32), " ")

_LOOKALIKES = {
    char: plain
    for chars, plain in (
        *zip("♥♦♣♠♡♢♧♤", "hdcshdcs", strict=True),
        *zip("╭╮╰╯━┃", "┌┐└┘─│", strict=True),
        *zip("øØłŁđĐðÐ\u0131", "oOlLdDdDi", strict=True),
        *zip("ßæÆœŒþÞ", ("ss", "ae", "AE", "oe", "OE", "th", "Th"), strict=True),
        *zip("€£±°¿¡÷", ("EUR", "GBP", "+/-", "o", "?", "!", "/"), strict=True),
        ("\u2018\u2019\u201a\u2032\u00b4", "'"),
        ("“”„", '"'),
        ("\u2010\u2011\u2013—\u2212─", "-"),
        ("═", "="),
        ("│║", "|"),
        ("•·●★", "*"),
        ("«←◀◄\u2039", "<"),
        ("»→▶►\u203a", ">"),
        ("\u00d7", "x"),
        ("\u2044", "/"),
    )
    for char in chars
}


def understands_ansi(term: str) -> bool:
    return bool(term) and not term.startswith(_NO_ANSI)


def is_emulator(term: str) -> bool:
    """A terminal in a window, with 256 colours, a mouse and an alternate screen."""
    return term.startswith(_UTF8) and not term.startswith(("linux", "mudlet"))


def is_syncterm(term: str) -> bool:
    return term.startswith(_SYNCTERM)


def columns_of(text: str) -> int:
    if text.isascii():
        return len(text)
    # CP437's suits are control codes that take a column.
    return wcswidth(text.translate(_CONTROLS_AS_SPACES))


def detect_charset(term: str) -> str:
    if term.startswith(_UTF8) or "utf" in term:
        return "utf-8"
    return "cp437" if term.startswith(_CP437) else "ascii"


def transliterate(text: str, charset: str) -> str:
    """The text as a terminal with this character set will show it."""
    if charset == "utf-8" or text.isascii():
        return text
    return "".join([_nearest(char, charset) for char in unicodedata.normalize("NFC", text)])


def encode(text: str, charset: str) -> bytes:
    if text.isascii():
        return text.encode()
    return text.encode(errors="replace") if charset == "utf-8" else _narrowed(text, charset)


@lru_cache(maxsize=16)
def _narrowed(text: str, charset: str) -> bytes:
    """Remembered, as a crowd is sent the same."""
    return transliterate(text, charset).encode(charset, "replace")


@lru_cache(maxsize=4096)
def _nearest(char: str, charset: str) -> str:
    if char.encode(charset, "ignore"):
        return char
    if charset == "cp437" and char in _CP437_SUITS:
        return _CP437_SUITS[char]
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return ""
    simpler = _LOOKALIKES.get(char) or unicodedata.normalize("NFKD", char)
    if simpler != char:
        return "".join(_nearest(part, charset) for part in simpler)
    if "\u2500" <= char <= "\u257f":  # box drawing
        return "+"
    return "#" if "\u2580" <= char <= "\u25a0" else "?"  # blocks and shades

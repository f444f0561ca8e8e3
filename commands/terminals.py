"""What a terminal can show: by its type, and then by what its caller has chosen."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from door.net.charsets import is_emulator, is_syncterm, understands_ansi
from door.screen.look import Look

if TYPE_CHECKING:  # A door paints its first screen before it loads these.
    from door.net.terminal import Terminal
    from door.settings.preferences import Client, Preferences

_FEWEST_ROWS = 16
_FEWEST_COLUMNS = 40


class Screen(Protocol):
    @property
    def term(self) -> str: ...
    @property
    def charset(self) -> str: ...
    @property
    def ansi(self) -> bool: ...
    @property
    def columns(self) -> int: ...


class Fit(NamedTuple):
    level: str
    look: Look
    mouse: bool


def detected_look(terminal: Screen) -> Look:
    term, charset = terminal.term, terminal.charset
    rich = "256" in term or is_emulator(term)
    return Look(
        colours=256 if rich else 2 if term.startswith("vt") else 16,
        bright=is_emulator(term),
        blocks=charset != "ascii",
        # Other terminals may swallow CP437's suits, as they are control codes.
        symbols=charset == "utf-8" or (charset == "cp437" and is_syncterm(term)),
    )


def fit_to(terminal: "Terminal", preferences: "Preferences", client: "Client") -> Fit:
    """Also sets the terminal's character set."""
    term = terminal.term
    level: str = client.screen
    if level == "auto":
        roomy = terminal.rows >= _FEWEST_ROWS and terminal.columns >= _FEWEST_COLUMNS
        level = "plain" if not understands_ansi(term) else "full" if roomy else "colour"
    if level == "full" and not terminal.echoes:
        level = "colour"
    terminal.charset = terminal.own_charset if client.charset == "auto" else client.charset
    look = detected_look(terminal)
    symbols = look.symbols if client.suits == "auto" else client.suits == "symbols" and look.blocks
    look = look._replace(symbols=symbols, back=preferences.back, fourcolour=preferences.fourcolour)
    look = look._replace(colours=2) if preferences.theme == "mono" else look._replace(theme=preferences.theme)
    clicks = is_emulator(term) or is_syncterm(term)
    return Fit(level, look, clicks if client.mouse == "auto" else client.mouse == "on")

"""Bracketed paste: the terminal marks what is pasted, so that it isn't taken for keys."""

from door.net.charsets import is_emulator, is_syncterm
from door.text import clean

MODE = {True: b"\x1b[?2004h", False: b"\x1b[?2004l"}
MOST_CHARACTERS = 65_536  # the longest line that a sysop can allow
MOST_LINES = 100


class Paste(str):
    """All that came between the marks, cut short just past the limit."""

    def lines(self) -> list[str]:
        """Without the blank ones, as Enter alone can be a move."""
        return [line for line in map(clean, self.split("\n")) if line.strip()]

    def refusal(self, *, secret: bool) -> str | None:
        lines = len(self.lines())
        if len(self) > MOST_CHARACTERS or lines > MOST_LINES:
            return (
                f"That paste was dropped: the limit is {MOST_LINES} lines and {MOST_CHARACTERS:,} characters."
            )
        if secret and lines > 1:
            return "That paste was dropped: it has several lines, and a password is one."
        return None


def marks_pastes(term: str) -> bool:
    return is_emulator(term) or is_syncterm(term) or term.startswith("linux")

"""The first screen: our own art, or the sysop's."""

import logging
from functools import lru_cache
from pathlib import Path

from commands._art_lines import art_lines
from commands.terminals import Screen, detected_look
from door.net.charsets import is_syncterm
from door.screen.ansi_art import read_art
from door.screen.welcome import welcome_art

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # A door has no log yet, and standard error may be its caller's.

ART_FILES = ("welcome.ans", "WELCOME.ANS")
MOST_ART_BYTES = 256 * 1024


def welcome_screen(state: Path, screen: Screen) -> str:
    """Empty if there is none for this screen."""
    for path in (state / name for name in ART_FILES):
        try:
            return _sysops_art(
                path, path.stat().st_mtime_ns, screen.columns, screen.charset, is_syncterm(screen.term)
            )
        except FileNotFoundError:
            continue
        except OSError as error:
            log.warning("can't read %s: %s", path, error.strerror)
    return welcome_art(screen.columns, detected_look(screen)) if screen.ansi else ""


@lru_cache(maxsize=8)
def _sysops_art(path: Path, changed_ns: int, columns: int, charset: str, syncterm: bool) -> str:
    with path.open("rb") as file:
        rows = read_art(file.read(MOST_ART_BYTES))
        if file.read(1):
            log.warning(
                "%s is larger than the limit of %d KB. The rest is left out.", path, MOST_ART_BYTES >> 10
            )
    return art_lines(rows, columns, charset, syncterm=syncterm)

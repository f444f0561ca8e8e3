"""The first screen: our own art, or the sysop's."""

import logging
from functools import lru_cache
from pathlib import Path

from commands.terminals import detected_look
from door.cells import Row, as_lines
from door.net.terminal import Terminal
from door.screen.ansi_art import read_art
from door.screen.welcome import welcome_art
from door.services.node import Node

log = logging.getLogger(__name__)

ART_FILES = ("welcome.ans", "WELCOME.ANS")
MOST_ART_BYTES = 256 * 1024


def show_welcome(node: Node, terminal: Terminal) -> None:
    for path in (node.state / name for name in ART_FILES):
        try:
            terminal.write_line(_sysops_art(path, path.stat().st_mtime_ns, terminal.columns))
        except FileNotFoundError:
            continue
        except OSError as error:
            log.warning("can't read %s: %s", path, error.strerror)
            continue
        return
    if terminal.ansi:
        terminal.write_line(welcome_art(terminal.columns, detected_look(terminal)))


@lru_cache(maxsize=8)
def _sysops_art(path: Path, changed_ns: int, columns: int) -> str:
    with path.open("rb") as file:
        rows = read_art(file.read(MOST_ART_BYTES))
    return "\n".join(as_lines([Row(chars[: columns - 1], inks[: columns - 1]) for chars, inks in rows]))

"""The `terminal.ini` that Synchronet keeps in a node's folder, from logon on."""

import re
from pathlib import Path
from typing import NamedTuple

from door.boards.caller import board_text
from door.boards.drop_file import MOST_BYTES


class Described(NamedTuple):
    size: tuple[int, int] | None = None  # columns and rows
    term: str = ""
    chars: str = ""  # cp437, utf-8, us-ascii or cbm-ascii


def read_terminal_ini(folder: Path) -> Described:
    """It is only a hint, so whatever is missing or unreadable is left out."""
    try:
        with (folder / "terminal.ini").open("rb") as file:
            text = board_text(file.read(MOST_BYTES)).lower()
    except OSError:
        return Described()
    # It has no section, which configparser would need.
    values = dict(re.findall(r"^[ \t]*(\w+)[ \t]*=[ \t]*(\S+)", text, re.MULTILINE))
    columns, rows = (values.get(key, "") for key in ("cols", "rows"))
    known = all(re.fullmatch("[1-9][0-9]{0,3}", each) for each in (columns, rows))
    size = (int(columns), int(rows)) if known else None
    return Described(size, values.get("desc", ""), values.get("chars", ""))

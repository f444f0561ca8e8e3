"""What the door's first screen hands to its node."""

from pathlib import Path
from typing import NamedTuple

from door.boards.drop_file import Drop
from door.net.handover import Line


class Screen(NamedTuple):
    term: str
    charset: str
    ansi: bool
    columns: int
    rows: int
    utf8_keys: bool = False


class Launch(NamedTuple):
    drop: Drop
    line: Line
    screen: Screen
    ends_at: float
    game: str
    state: Path
    config: Path | None
    database: str | None

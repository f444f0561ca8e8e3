"""Who is here, as lines of text."""

from collections.abc import Sequence
from typing import NamedTuple

from door.screen.marks import Style, styled
from door.words import duration

WIDTH = 79
_HEADINGS = ("Name", "Via", "Node", "On", "Idle", "Tables", "")
_WIDEST = (20, 6, 14, 4, 4, 11, 5)  # with the indent and the gaps, this fills less than a line


class WhoRow(NamedTuple):
    name: str
    transport: str
    node: str
    online_s: float
    idle_s: float
    tables: Sequence[int]
    away: bool
    guest_of: int | None = None  # the number of their table, or minus that of their tournament


def idle_text(seconds: float) -> str:
    """Seconds would be false precision: other nodes report activity only now and then."""
    return duration(seconds) if seconds >= 60 else "-"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def who_text(rows: Sequence[WhoRow], columns: int = WIDTH) -> str:
    grid = [_HEADINGS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    shown = list(range(len(widths)))
    for spare in (_HEADINGS.index("Via"), _HEADINGS.index("On")):
        if sum(widths[place] + 2 for place in shown) > columns:
            shown.remove(spare)
    lines = []
    for number, cells in enumerate(grid):
        name, *rest = (cells[place].ljust(widths[place]) for place in shown)
        details = "  ".join(rest).rstrip()
        line = (
            f"{styled(Style.NAME, name)}  {details}" if number else styled(Style.QUIET, f"{name}  {details}")
        )
        lines.append(f"  {line}")
    return "\n".join(lines)


def _cells(row: WhoRow) -> tuple[str, ...]:
    cells = (
        row.name,
        row.transport,
        row.node,
        duration(row.online_s),
        idle_text(row.idle_s),
        _invited_to(row.guest_of)
        if row.guest_of
        else _tables(row.tables, _WIDEST[_HEADINGS.index("Tables")]),
        "guest" if row.guest_of else "away" * row.away,
    )
    return tuple(map(shortened, cells, _WIDEST))


def _invited_to(number: int) -> str:
    return str(number) if number > 0 else f"T{-number}"


def _tables(numbers: Sequence[int], most: int) -> str:
    """Whole numbers only, as half of one would name another table."""
    for kept in range(len(numbers), 0, -1):
        text = ",".join(map(str, numbers[:kept])) + "+" * (kept < len(numbers))
        if len(text) <= most:
            return text
    return "-"

"""DOOR32.SYS, DOOR.SYS and DORINFOn.DEF."""

import codecs
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from door.boards.caller import BoardCaller, board_text
from door.errors import SetupError
from door.text import clean

MOST_BYTES = 64 * 1024
SAME_LAUNCH_S = 5  # A file older than the newest by more than this is an earlier caller's.
_NAMES = "DOOR32.SYS, DOOR.SYS or DORINFOn.DEF"
_TELNET_LINK = 2
_BIRTH_DATE, _FIGURES_AND_FLAGS = 32, range(37, 50)  # lines of the long DOOR.SYS
_IS_ANSI = {"GR": True, "RIP": True, "NG": False, "7E": False}


class Drop(NamedTuple):
    path: Path
    caller: BoardCaller
    minutes: int
    ansi: bool
    node: int
    rows: int | None = None
    socket: int | None = None  # an inherited handle


class _Lines:
    """A fault never quotes its line, which in a shifted DOOR.SYS could be the password."""

    def __init__(self, path: Path) -> None:
        self.path = path
        raw = _read(path)
        wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = raw.decode("utf-16", "replace") if wide else board_text(raw)
        text = text.partition("\x1a")[0].rstrip("\0\r\n\t ")
        self._lines = re.split(r"\r*\n|\r", text) if text else []

    def __len__(self) -> int:
        return len(self._lines)

    def fault(self, line: int, problem: str) -> SetupError:
        return SetupError(f"{self.path}, line {line}: {problem}.")

    def require(self, count: int, expected: str) -> None:
        if len(self) < count:
            raise self.fault(len(self) + 1, f"missing; this kind of drop file has {expected} lines")

    def text(self, line: int) -> str:
        return " ".join(clean(self._lines[line - 1]).split())

    def name(self, *lines: int) -> str:
        """The first that isn't blank."""
        for line in lines:
            if name := self.text(line):
                return name
        raise self.fault(lines[0], "expected the caller's name, but it is blank")

    def number(self, line: int, what: str, *, signed: bool = False) -> int:
        if not re.fullmatch(rf"{'-?' * signed}[0-9]{{1,10}}", self.text(line)):
            raise self.fault(line, f"expected {what}, as a whole number")
        return int(self.text(line))


def _door32(lines: _Lines, board: str) -> Drop:
    lines.require(11, "11")
    link = lines.number(1, "the kind of link")
    if link > _TELNET_LINK:
        raise lines.fault(1, "expected the kind of link: 0 local, 1 serial or 2 telnet")
    handle = lines.number(2, "the socket handle", signed=True)
    number = lines.number(5, "the user number") or None
    caller = BoardCaller(
        board, lines.name(7, 6), lines.text(6), number, lines.number(8, "the security level")
    )
    return Drop(
        lines.path,
        caller,
        minutes=lines.number(9, "the minutes left", signed=True),
        ansi=lines.number(10, "the emulation") > 0,
        node=lines.number(11, "the node"),
        socket=handle if link == _TELNET_LINK and handle >= 0 else None,
    )


def _is_long_form(lines: _Lines) -> bool:
    """Notes may follow the short form, and hold a number or a date, so no one line decides."""
    fits = {
        line: bool(re.fullmatch("[0-9/:.-]*[0-9]|[YyNn]", lines.text(line)))
        for line in (_BIRTH_DATE, *_FIGURES_AND_FLAGS)
        if line <= len(lines) and lines.text(line)
    }
    fitting = sum(fits.values())
    return fitting > len(fits) / 2 and (fitting > 1 or fits.get(_BIRTH_DATE, False))


def _door_sys(lines: _Lines, board: str) -> Drop:
    long_form = _is_long_form(lines)
    lines.require(36 if long_form else 31, "31 or 52")
    node = lines.number(4, "the node")
    alias = lines.name(36, 10) if long_form else lines.name(10)
    security = lines.number(15, "the security level")
    minutes = lines.number(19, "the minutes left", signed=True)
    ansi = _IS_ANSI.get(lines.text(20).upper())
    if ansi is None:
        raise lines.fault(20, "expected the graphics mode: GR, NG or 7E")
    rows = (lines.number(21, "the screen's rows") or None) if lines.text(21) else None
    caller = BoardCaller(board, alias, lines.text(10), lines.number(26, "the user number") or None, security)
    return Drop(lines.path, caller, minutes, ansi, node, rows)


def _dorinfo(lines: _Lines, board: str) -> Drop:
    lines.require(12, "12 or 13")
    first, last = lines.name(7, 8), lines.text(8)
    # ENiGMA writes a name's first word twice and drops the rest. RBBS writes NLN for "no last name".
    place = lines.text(9) if lines.text(7) == last else None
    alias = first if last.casefold() in ("", "nln", first.casefold()) else f"{first} {last}"
    ansi = lines.number(10, "the graphics mode") > 0
    caller = BoardCaller(board, alias, security=lines.number(11, "the security level"), place=place)
    mark = lines.path.stem[len("DORINFO") :] or "1"
    node = int(mark, 10 if mark.isdigit() else 36)
    return Drop(lines.path, caller, lines.number(12, "the minutes left", signed=True), ansi, node)


# The most telling first.
_FORMATS: dict[str, Callable[[_Lines, str], Drop]] = {
    r"door32\.sys": _door32,
    r"door\.sys": _door_sys,
    r"dorinfo([0-9]{0,5}|[a-z])\.def": _dorinfo,
}


def read_drop_file(path: Path, board: str) -> Drop:
    """`path` is the file, in any letter case, or its folder."""
    try:
        path = _newest_in(path) if path.is_dir() else _in_any_case(path)
        pattern = _format_of(path)
        if pattern is None:
            path.stat()
            raise SetupError(f"{path}: a drop file's name is {_NAMES}.")
        return _FORMATS[pattern](_Lines(path), board)
    except OSError as error:
        raise SetupError(f"Can't read the drop file {path}: {(error.strerror or '').lower()}.") from None


def _format_of(path: Path) -> str | None:
    return next((pattern for pattern in _FORMATS if re.fullmatch(pattern, path.name.lower())), None)


def _in_any_case(path: Path) -> Path:
    if path.exists():
        return path
    return next((each for each in path.parent.iterdir() if each.name.lower() == path.name.lower()), path)


def _newest_in(folder: Path) -> Path:
    written = {path: path.stat().st_mtime for path in sorted(folder.iterdir()) if _format_of(path)}
    fresh = [path for path, at in written.items() if at >= max(written.values()) - SAME_LAUNCH_S]
    for pattern in _FORMATS:
        found = [path for path in fresh if _format_of(path) == pattern]
        if len({_read(path) for path in found}) > 1:
            raise SetupError(f"{folder} holds {' and '.join(path.name for path in found)}. Name one of them.")
        if found:
            return found[0]
    raise SetupError(f"{folder} holds no drop file: {_NAMES}.")


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        raw = file.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise SetupError(f"{path} is over {MOST_BYTES // 1024} KB, so it is no drop file.")
    return raw

"""`pokerdoor door`, as far as the first screen. Keep its imports light: the caller is waiting."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from commands.cli._launch import Launch, Screen
from commands.greeting import welcome_screen
from door.boards._terminal_ini import read_terminal_ini
from door.boards.drop_file import Drop, read_drop_file
from door.errors import SetupError
from door.files import database_url, state_folder
from door.net.charsets import detect_charset, encode
from door.net.handover import Line, dialled_line, socket_line, standard_line
from door.settings.tags import DEFAULT_TAG, TAG_RULE, is_tag
from door.text import ESCAPE_SEQUENCE, clean

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_STDERR = 2
_HIGHEST_PORT = 65535


def run_door(
    path: Path,
    board: str | None,
    game: str | None,
    stdio: bool,
    state: Path | None,
    config: Path | None,
    database: str | None,
    connect: str | None = None,
) -> int:
    """Returns the exit status."""
    began = time.time()
    board = DEFAULT_TAG if board is None else board
    line = None
    with ExitStack() as held:
        held.enter_context(_stopping_quietly())
        try:
            # The line comes as early as it can, so that the caller is told of any mistake.
            line = None if connect is None else _dial(connect, stdio)
            drop = read_drop_file(path, board.upper())
            line = line or held.enter_context(_open_line(drop, stdio))
            if not is_tag(board):
                raise SetupError(f"--board needs a tag of {TAG_RULE}.")
            folder = state_folder(state, create=True)
            screen = _screen_of(drop, line)
            if drop.minutes <= 0:
                unread = _paint(line, screen, "You have no time left on the board.")
            elif unread := _paint(
                line, screen, welcome_screen(folder, screen) or "POKERDOOR. Pull up a chair."
            ):
                from commands.cli.door_node import serve_launch

                ends_at = began + drop.minutes * 60
                unread = serve_launch(
                    Launch(
                        drop, line, screen, ends_at, clean(game or ""), folder, config, database_url(database)
                    )
                )
        except SetupError as mistake:
            faults = str(mistake).split("\n")
            for fault in faults:
                with suppress(OSError):
                    os.write(_STDERR, f"pokerdoor: {fault}\r\n".encode(errors="replace"))
            if line or connect is None:
                # A signal ends the wait, and the status stands.
                with suppress(OSError, SystemExit):
                    _linger(line or held.enter_context(standard_line()), faults)
            return 1
        if unread:
            _linger(line, [])
    return 0


def _linger(line: Line, faults: list[str]) -> None:
    from door.net._linger import linger

    if line.shows(_STDERR):
        faults = []
    # A database's address is no business of the caller's.
    told = ["The database can't be used." if "://" in fault else fault for fault in faults]
    with _stopping_quietly():  # again, since the node took the signals over
        linger(line, encode("".join(f"pokerdoor: {fault}\r\n" for fault in told), "ascii"))


@contextmanager
def _stopping_quietly() -> Iterator[None]:
    """Until the node handles these signals there is nothing to save, and afterwards nothing to stop."""
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: sys.exit(0))
    try:
        yield
    finally:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)


def _dial(port: str, stdio: bool) -> Line:
    if stdio:
        raise SetupError("Give either --connect or --stdio.")
    if not (port.isdecimal() and len(port) <= 5 and 0 < int(port) <= _HIGHEST_PORT):
        raise SetupError(
            f"--connect needs a port from 1 to {_HIGHEST_PORT}. ENiGMA gives one only with io: socket."
        )
    try:
        return dialled_line(int(port))
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise SetupError(f"Can't connect to the board at {Line.address}:{port}: {cause}.") from None


def _open_line(drop: Drop, stdio: bool) -> AbstractContextManager[Line]:
    if drop.socket is not None and not stdio:
        try:
            return nullcontext(socket_line(drop.socket))
        except (OSError, OverflowError, TypeError):
            if drop.socket > _STDERR:  # The first three are standard I/O, whatever the link is called.
                raise SetupError(
                    f"{drop.path}, line 2: handle {drop.socket} is not a socket that the door inherited. "
                    "If the board uses standard I/O, add --stdio."
                ) from None
    return standard_line()


def _screen_of(drop: Drop, line: Line) -> Screen:
    described = read_terminal_ini(drop.path.parent)
    term = "ansi" if drop.ansi else "dumb"
    # Synchronet takes CP437 from a door whatever its caller has, and translates it.
    if drop.ansi and detect_charset(described.term) == "cp437":
        term = described.term
    charset = "ascii" if described.chars.endswith("ascii") else detect_charset(term)
    columns, rows = line.size() or described.size or (80, 24)
    columns = columns if columns >= 20 else 80
    return Screen(term, charset, drop.ansi, columns, drop.rows or rows, described.chars == "utf-8")


def _paint(line: Line, screen: Screen, text: str) -> bool:
    """False if the caller has gone already."""
    text = text if screen.ansi else ESCAPE_SEQUENCE.sub("", text)
    try:
        line.write(encode(f"{text}\n".replace("\n", "\r\n"), screen.charset))
    except OSError:
        return False
    return True

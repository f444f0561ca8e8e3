"""`pokerdoor door`, as far as the first screen. Keep its imports light: the caller is waiting."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from commands.cli._launch import Launch, Screen
from commands.greeting import welcome_screen
from door.boards.drop_file import Drop, read_drop_file
from door.errors import SetupError
from door.files import database_url, state_folder
from door.net.charsets import detect_charset, encode
from door.net.handover import Line, socket_line, standard_line
from door.settings.tags import DEFAULT_TAG, TAG_RULE, is_tag
from door.text import ESCAPE_SEQUENCE, clean

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_STDERR = 2


def run_door(
    path: Path,
    board: str | None,
    game: str | None,
    stdio: bool,
    state: Path | None,
    config: Path | None,
    database: str | None,
) -> int:
    """Returns the exit status."""
    began = time.time()
    board = DEFAULT_TAG if board is None else board
    try:
        if not is_tag(board):
            raise SetupError(f"--board needs a tag of {TAG_RULE}.")
        drop = read_drop_file(path, board.upper())
        folder = state_folder(state, create=True)
        with _stopping_quietly(), _open_line(drop, stdio) as line:
            screen = _screen_of(drop, line)
            if drop.minutes <= 0:
                _paint(line, screen, "You have no time left on the board.")
            elif _paint(line, screen, welcome_screen(folder, screen) or "POKERDOOR. Pull up a chair."):
                from commands.cli.door_node import serve_launch

                ends_at = began + drop.minutes * 60
                serve_launch(
                    Launch(
                        drop, line, screen, ends_at, clean(game or ""), folder, config, database_url(database)
                    )
                )
    except SetupError as mistake:
        for fault in str(mistake).split("\n"):
            with suppress(OSError):
                os.write(_STDERR, f"pokerdoor: {fault}\r\n".encode(errors="replace"))
        return 1
    return 0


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
    term = "ansi" if drop.ansi else "dumb"
    columns, rows = line.size() or (80, 24)
    return Screen(term, detect_charset(term), drop.ansi, columns if columns >= 20 else 80, drop.rows or rows)


def _paint(line: Line, screen: Screen, text: str) -> bool:
    """False if the caller has gone already."""
    text = text if screen.ansi else ESCAPE_SEQUENCE.sub("", text)
    try:
        line.write(encode(f"{text}\n".replace("\n", "\r\n"), screen.charset))
    except OSError:
        return False
    return True

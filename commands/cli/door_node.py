"""`pokerdoor door`, after the first screen: a node with one caller."""

import asyncio
import itertools
import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from commands._logoffs import logged_off
from commands.cli._launch import Launch
from commands.cli._waiting import CALLER_WAIT_S, wait_for_database
from commands.cli.log import LOG_FILE, log_to
from commands.cli.signals import on_stop_signal
from commands.visit import Reception
from door.clock import SystemClock
from door.errors import SetupError
from door.net.stdio import LineLink
from door.net.terminal import Hangup, Terminal
from door.services.node import Node
from door.settings.model import Settings
from door.store.errors import SqlError, Unavailable

log = logging.getLogger(__name__)

_STDERR = 2


class _DoorReception(Reception):
    caller_left = False  # by their own choice, or by hanging up

    async def serve(self, terminal: Terminal) -> None:
        try:
            await super().serve(terminal)
        except Hangup:
            self.caller_left = terminal in logged_off or not terminal.closed
            raise


def serve_launch(launch: Launch) -> bool:
    """True if the visit ended with words that the caller has yet to read."""
    log_file = launch.state / LOG_FILE
    try:
        with _errors_into(log_file), _node_name(launch) as name:
            log_to(logging.StreamHandler())
            try:
                return asyncio.run(_serve(launch, name))
            except (SetupError, Unavailable, SqlError) as error:
                log.error("the door stopped: %s", error)
                raise SetupError(str(error)) from None
            except Exception:
                log.exception("the door failed")
                raise SetupError(f"The door failed. The cause is in {log_file}.") from None
    except OSError as error:
        raise SetupError(f"Can't use {error.filename}: {(error.strerror or '').lower()}.") from None


async def _serve(launch: Launch, name: str | None) -> bool:
    stopped = asyncio.Event()
    on_stop_signal(stopped.set)
    if not await wait_for_database(launch.database, CALLER_WAIT_S, partial(_say_waiting, launch), stopped):
        return False
    node = await Node.open(launch.state, Settings(), SystemClock(), launch.config, database=launch.database)
    try:
        reception = _DoorReception(node)
        node.shutdown.on_finish = reception.close
        await node.start(name)
        link = LineLink(reception, launch.line, "door")
        terminal = link.terminal
        terminal.identify(launch.screen.term)
        terminal.charset = terminal.own_charset = launch.screen.charset
        if launch.screen.ansi:
            terminal.given_term = "ansi"  # A door's callers have choices saved under that type.
        if launch.screen.utf8_keys:
            link.expect_utf8_keys()
        terminal.resize(launch.screen.columns, launch.screen.rows)
        terminal.expect_dos_text()
        terminal.echoes = terminal.welcomed = True
        terminal.vouched = launch.drop.caller
        terminal.ends_at = launch.ends_at
        terminal.destination = launch.game

        def stop() -> None:
            stopped.set()
            terminal.close()

        on_stop_signal(stop)
        if not stopped.is_set():
            await link.serve()
    finally:
        await node.close()
    return not (stopped.is_set() or reception.caller_left)


def _say_waiting(launch: Launch, cause: str) -> None:
    log.warning("%s", cause)  # It holds the database's address, which is no business of the caller's.
    with suppress(OSError):
        launch.line.write(b"Waiting for the database to start...\r\n")


@contextmanager
def _errors_into(path: Path) -> Iterator[None]:
    """Standard error is often the caller's screen, for this process and for its workers."""
    saved = os.dup(_STDERR)
    file = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    os.dup2(file, _STDERR)
    os.close(file)
    try:
        yield
    finally:
        os.dup2(saved, _STDERR)
        os.close(saved)


@contextmanager
def _node_name(launch: Launch) -> Iterator[str | None]:
    """A node ousts any other of its name, and some boards call every node 1, so each name has a lock."""
    if sys.platform == "win32":
        yield None
        return
    import fcntl

    folder = launch.state / "doors"
    folder.mkdir(mode=0o700, exist_ok=True)
    for others in itertools.count():
        name = f"{launch.drop.caller.board}:{launch.drop.node}{f'+{others}' if others else ''}"
        with ExitStack() as held:
            try:
                lock = held.enter_context((folder / name.replace(":", ".")).open("ab"))
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            yield f"{name}@{socket.gethostname()}" if launch.database else name  # The lock is one machine's.
            return

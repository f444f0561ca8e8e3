"""The connection that a board hands to a door: standard I/O, a telnet socket, or a port to dial."""

import io
import os
import re
import select
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import cast

from door.net.raw_mode import raw_mode

STDIN, STDOUT = 0, 1
_CONNECT_S = 5
_MOST_COMMAND_BYTES = 1024
_TELNET_COMMAND = re.compile(
    rb"""\xff (?: (?P<escaped> \xff )
                | \xfa (?: [^\xff] | \xff [^\xf0] )*+ \xff\xf0
                | [\xfb-\xfe] .
                | [^\xfa-\xff]
                | (?P<unfinished> .* ) )""",
    re.VERBOSE | re.DOTALL,
)


class Line:
    """Blocking reads and writes, which leave the descriptors' modes as their owner set them."""

    address = "127.0.0.1"

    def __init__(self, keyboard: io.RawIOBase, screen: io.RawIOBase) -> None:
        self._keyboard = keyboard
        self._screen = screen
        self.on_keys: Callable[[], None] = lambda: None  # called by whichever thread reads them

    def read(self, most: int) -> bytes:
        """Empty once the caller has gone."""
        if data := self._receive(most):
            self.on_keys()
        return data

    def _receive(self, most: int) -> bytes:
        while (data := self._keyboard.read(most)) is None:  # Inherited in non-blocking mode.
            select.select([self._keyboard], [], [])
        return data

    def write(self, data: bytes) -> None:
        while data:
            if (sent := self._screen.write(data)) is None:
                select.select([], [self._screen], [])
            else:
                data = data[sent:]

    def size(self) -> tuple[int, int] | None:
        """Columns and rows, if it is a terminal that knows them."""
        return _size_of(self._screen.fileno())

    def shows(self, descriptor: int) -> bool:
        """Whether what is written there reaches this screen too."""
        with suppress(OSError):
            return sys.platform != "win32" and os.path.sameopenfile(self._screen.fileno(), descriptor)
        return False


def _size_of(descriptor: int) -> tuple[int, int] | None:
    with suppress(OSError):
        columns, rows = os.get_terminal_size(descriptor)
        return (columns, rows) if columns and rows else None
    return None


class _DialledLine(Line):
    """Plain bytes: the board deals with telnet."""

    def size(self) -> tuple[int, int] | None:
        """ENiGMA starts the door in a pty of the caller's size, though it talks by the socket."""
        return _size_of(STDOUT)


class TelnetLine(Line):
    """The board has negotiated and will again, so commands are skipped and none is sent."""

    def __init__(self, sock: socket.socket) -> None:
        stream = sock.makefile("rwb", buffering=0)
        super().__init__(stream, stream)
        self._unfinished = b""
        with suppress(OSError):
            if isinstance(peer := sock.getpeername(), tuple):
                self.address = peer[0].removeprefix("::ffff:")

    def _receive(self, most: int) -> bytes:
        while len(self._unfinished) <= _MOST_COMMAND_BYTES and (data := super()._receive(most)):
            data, self._unfinished = self._unfinished + data, b""
            if typed := _TELNET_COMMAND.sub(self._skip, data):
                return typed
        return b""

    def _skip(self, command: re.Match[bytes]) -> bytes:
        if command["unfinished"] is not None:
            self._unfinished = command[0]
        return command["escaped"] or b""

    def write(self, data: bytes) -> None:
        super().write(data.replace(b"\xff", b"\xff\xff"))


@contextmanager
def standard_line() -> Iterator[Line]:
    with ExitStack() as cleanup:
        if os.isatty(STDIN):
            cleanup.enter_context(raw_mode(STDIN, STDOUT))
        # Unbuffered, so that no lock is held at exit. On a Windows console it gives UTF-8.
        keyboard, screen = (
            open(descriptor, mode, buffering=0, closefd=False)  # noqa: SIM115 (a thread may outlive this)
            for descriptor, mode in ((STDIN, "rb"), (STDOUT, "wb"))
        )
        yield Line(cast(io.RawIOBase, keyboard), cast(io.RawIOBase, screen))


def socket_line(handle: int) -> Line:
    """Raises OSError if it is no socket. It is never shut down, since the board takes the caller back."""
    sock = socket.socket(fileno=handle)
    if handle > 2:
        sock.set_inheritable(False)
    return TelnetLine(sock)


def dialled_line(port: int) -> Line:
    """To a board that listens on this machine. Raises OSError."""
    with socket.socket() as sock:  # The stream keeps it open.
        sock.settimeout(_CONNECT_S)
        sock.connect((Line.address, port))
        sock.settimeout(None)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        stream = sock.makefile("rwb", buffering=0)
    return _DialledLine(stream, stream)

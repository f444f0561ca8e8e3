"""A caller on this process's own line: a terminal, pipes, files or an inherited socket.

Threads do the reading and writing, because an event loop can't watch a file or a Windows console,
and making a terminal non-blocking would change it for the shell that shares it.
"""

import asyncio
import codecs
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress

from door.net.charsets import encode
from door.net.handover import STDIN, STDOUT, Line, standard_line
from door.net.host import Host, run_visit
from door.net.terminal import Terminal

_READ_BYTES = 4096
_CLOSE_WAIT_S = 5.0
_SUITS_AS_LETTERS = str.maketrans("♥♦♣♠♡♢♧♤", "hdcshdcs")


async def serve_stdio(host: Host) -> None:
    with standard_line() as line:
        newline = b"\r\n" if os.isatty(STDIN) or os.isatty(STDOUT) else os.linesep.encode()
        link = LineLink(host, line, "stdio", newline)
        terminal = link.terminal
        if os.isatty(STDOUT):
            terminal.identify(os.environ.get("TERM", "ms-terminal" if sys.platform == "win32" else ""))
            if terminal.ansi and terminal.charset != "cp437":
                terminal.charset = "utf-8" if sys.stdout.encoding.lower() == "utf-8" else "ascii"
            link.measure()
        terminal.echoes = os.isatty(STDIN)
        await link.serve()


def _catch(cleanup: ExitStack, number: int, handler: Callable[[], None]) -> None:
    """Handle a signal, unless the program already does."""
    if signal.getsignal(number) == signal.SIG_DFL:
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(number, handler)
        cleanup.callback(loop.remove_signal_handler, number)


class LineLink:
    def __init__(self, host: Host, line: Line, transport: str, newline: bytes = b"\r\n") -> None:
        self.terminal = Terminal(self, host, transport, line.address)
        self._host = host
        self._line = line
        self._newline = newline
        self._flushed = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._queued_bytes = 0  # Each counter is changed by one thread only.
        self._sent_bytes = 0
        self._may_read = threading.Event()
        self._held = False
        self._utf8_keys: codecs.IncrementalDecoder | None = None

    def expect_utf8_keys(self) -> None:
        """Synchronet turns a door's CP437 into UTF-8 for its caller, but hands over their keys as typed."""
        self._utf8_keys = codecs.getincrementaldecoder("utf-8")("replace")

    async def serve(self) -> None:
        with ExitStack() as cleanup:
            if sys.platform != "win32":
                _catch(cleanup, signal.SIGWINCH, self.measure)
                # Left alone, these would end the process with the terminal still raw.
                for fatal in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                    _catch(cleanup, fatal, self.terminal.close)
            # Daemons, since a blocked read can't be interrupted and must not keep the process alive.
            threading.Thread(target=self._read_all, name="keyboard", daemon=True).start()
            threading.Thread(target=self._write_all, name="screen", daemon=True).start()
            try:
                await run_visit(self._host, self.terminal)
            finally:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._flushed.wait(), _CLOSE_WAIT_S)

    def measure(self) -> None:
        if size := self._line.size():
            self.terminal.resize(*size)

    def write(self, data: bytes) -> None:
        data = data.replace(b"\r\n", self._newline)
        self._queued_bytes += len(data)
        self._outbox.put(data)

    def queued_bytes(self) -> int:
        return self._queued_bytes - self._sent_bytes

    def hold_input(self, held: bool) -> None:
        if self._held and not held:
            self._may_read.set()
        self._held = held

    def hide_input(self, hidden: bool) -> None:
        """A raw terminal and a pipe echo nothing."""

    def close(self) -> None:
        self._held = True
        self._outbox.put(None)

    def _deliver(self, data: bytes) -> None:
        if sys.platform == "win32":  # No SIGWINCH there.
            self.measure()
        if self._utf8_keys and self.terminal.charset == "cp437":
            # The suits would become control keys.
            typed = self._utf8_keys.decode(data)
            data = encode(typed.translate(_SUITS_AS_LETTERS), "cp437")
        self.terminal.receive(data)
        if not self._held:
            self._may_read.set()

    def _tell_loop(self, callback: Callable[..., object], *args: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(callback, *args)

    def _read_all(self) -> None:
        with suppress(OSError):
            while data := self._line.read(_READ_BYTES):
                self._may_read.clear()
                self._tell_loop(self._deliver, data)
                self._may_read.wait()
        self._tell_loop(lambda: self.terminal.end_input(orderly=True))

    def _write_all(self) -> None:
        try:
            while (data := self._outbox.get()) is not None:
                self._line.write(data)
                self._sent_bytes += len(data)
        except OSError:
            self._tell_loop(self.terminal.close)
        self._tell_loop(self._flushed.set)

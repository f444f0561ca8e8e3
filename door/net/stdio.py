"""A caller on standard input and output: a terminal, pipes or files.

Threads do the reading and writing, because an event loop can't watch a file or a Windows console,
and making a terminal non-blocking would change it for the shell that shares it.
"""

import asyncio
import io
import os
import queue
import select
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress

from door.net.host import Host, run_visit
from door.net.raw_mode import raw_mode
from door.net.terminal import Terminal

_STDIN, _STDOUT = 0, 1
_READ_BYTES = 4096
_CLOSE_WAIT_S = 5.0


async def serve_stdio(host: Host) -> None:
    link = _StdioLink(host)
    terminal = link.terminal
    with ExitStack() as cleanup:
        if os.isatty(_STDOUT):
            terminal.identify(os.environ.get("TERM", "ms-terminal" if sys.platform == "win32" else ""))
            if terminal.ansi and terminal.charset != "cp437":
                terminal.charset = "utf-8" if sys.stdout.encoding.lower() == "utf-8" else "ascii"
            link.measure()
        if os.isatty(_STDIN):
            terminal.echoes = True
            cleanup.enter_context(raw_mode(_STDIN, _STDOUT))
        if sys.platform != "win32":
            _catch(cleanup, signal.SIGWINCH, link.measure)
            # Left alone, these would end the process with the terminal still raw.
            for fatal in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                _catch(cleanup, fatal, terminal.close)
        link.start()
        try:
            await run_visit(host, terminal)
        finally:
            with suppress(TimeoutError):
                await asyncio.wait_for(link.flushed.wait(), _CLOSE_WAIT_S)


def _catch(cleanup: ExitStack, number: int, handler: Callable[[], None]) -> None:
    """Handle a signal, unless the program already does."""
    if signal.getsignal(number) == signal.SIG_DFL:
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(number, handler)
        cleanup.callback(loop.remove_signal_handler, number)


class _StdioLink:
    def __init__(self, host: Host) -> None:
        self.flushed = asyncio.Event()
        self.terminal = Terminal(self, host, "stdio", "127.0.0.1")
        self._loop = asyncio.get_running_loop()
        self._newline = b"\r\n" if os.isatty(_STDIN) or os.isatty(_STDOUT) else os.linesep.encode()
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._queued_bytes = 0  # Each counter is changed by one thread only.
        self._sent_bytes = 0
        self._may_read = threading.Event()
        self._held = False

    def start(self) -> None:
        # Daemons, since a blocked read can't be interrupted and must not keep the process alive.
        threading.Thread(target=self._read_all, name="stdin", daemon=True).start()
        threading.Thread(target=self._write_all, name="stdout", daemon=True).start()

    def measure(self) -> None:
        with suppress(OSError):
            self.terminal.resize(*os.get_terminal_size(_STDOUT))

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
        self.terminal.receive(data)
        if not self._held:
            self._may_read.set()

    def _tell_loop(self, callback: Callable[..., object], *args: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(callback, *args)

    def _read_all(self) -> None:
        # Unbuffered, so that no lock is held at exit. On a Windows console it gives UTF-8.
        with suppress(OSError), open(_STDIN, "rb", buffering=0, closefd=False) as keyboard:
            while (data := keyboard.read(_READ_BYTES)) != b"":
                if data is None:  # Inherited in non-blocking mode.
                    select.select([keyboard], [], [])
                    continue
                self._may_read.clear()
                self._tell_loop(self._deliver, data)
                self._may_read.wait()
        self._tell_loop(lambda: self.terminal.end_input(orderly=True))

    def _write_all(self) -> None:
        try:
            with open(_STDOUT, "wb", buffering=0, closefd=False) as screen:
                while (data := self._outbox.get()) is not None:
                    self._write_fully(screen, data)
        except OSError:
            self._tell_loop(self.terminal.close)
        self._tell_loop(self.flushed.set)

    def _write_fully(self, screen: io.RawIOBase, data: bytes) -> None:
        while data:
            sent = screen.write(data)
            if sent is None:
                select.select([], [screen], [])
            else:
                self._sent_bytes += sent
                data = data[sent:]

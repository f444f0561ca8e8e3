"""One accepted socket: admission, the byte rate, back-pressure and closing, for any protocol on top."""

import asyncio
import logging
import socket
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import cast

from door.clock import Timer
from door.errors import Refusal
from door.net.host import run_visit
from door.net.switchboard import Switchboard
from door.net.terminal import Terminal
from door.net.throttle import Throttle

log = logging.getLogger(__name__)

READ_BYTES = 4096
INPUT_BURST_BYTES = 256 * 1024
INPUT_BYTES_PER_SECOND = 32 * 1024
CLOSE_WAIT_S = 5.0
_MAX_REFUSED = 100
# A dead peer is noticed in about four minutes instead of the usual two hours.
_KEEPALIVE = {"TCP_KEEPIDLE": 120, "TCP_KEEPINTVL": 30, "TCP_KEEPCNT": 4}


class Wire(asyncio.BufferedProtocol, ABC):
    """Holds its place on the switchboard until both the socket and the visit have ended."""

    transport: asyncio.Transport

    def __init__(self, switchboard: Switchboard) -> None:
        self.host = switchboard.host
        self.address = ""
        self.terminal: Terminal | None = None
        self._switchboard = switchboard
        self._buffer = memoryview(bytearray(READ_BYTES))
        self._throttle = Throttle(self.host.clock, INPUT_BURST_BYTES, INPUT_BYTES_PER_SECOND)
        self._told_of_throttle = False
        self._slow_timer: Timer | None = None
        self._close_timer: Timer | None = None
        self._visit: asyncio.Task[None] | None = None
        self._held = False
        self._paused = False
        self._discarding = False
        self._peer_finished = False
        self._connected = True

    @abstractmethod
    def opened(self) -> None:
        """The connection was admitted."""

    @abstractmethod
    def received(self, data: bytes) -> None: ...

    @abstractmethod
    def refusal(self, reason: str) -> bytes:
        """How this protocol turns a caller away."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")
        self.address = peer[0].removeprefix("::ffff:") if peer else "unknown"
        try:
            self._switchboard.admit(self)
        except Refusal as refusal:
            self._refuse(str(refusal))
            return
        self._keep_alive()
        self.opened()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._meter(nbytes)
        if self._discarding:
            return
        self.received(bytes(self._buffer[:nbytes]))
        # A protocol answers some input by itself, behind the terminal's back.
        if self.transport.get_write_buffer_size() > 2 * self.host.limits.output_bytes:
            self.hang_up()
            self.transport.abort()

    def eof_received(self) -> bool:
        """A half-closed socket stays open: a piped script still wants its answers."""
        self._peer_finished = True
        return not self._discarding

    def connection_lost(self, exc: Exception | None) -> None:
        self._connected = False
        for timer in (self._slow_timer, self._close_timer):
            if timer:
                timer.cancel()
        if self.terminal:
            self.terminal.end_input(orderly=False)
        self._release()

    def start_visit(self, terminal: Terminal) -> None:
        if self._visit is None and self._connected:
            self._visit = asyncio.create_task(run_visit(self.host, terminal))
            self._visit.add_done_callback(lambda _: self._release())

    def hold_input(self, held: bool) -> None:
        self._held = held
        self._adjust_reading()

    def hang_up(self) -> None:
        if self.terminal:
            self.terminal.close()
        else:
            self.transport.abort()

    def abort(self) -> None:
        self.transport.abort()
        if self._visit:
            self._visit.cancel()

    def close_socket(self, *, unread_input: bool = False) -> None:
        if (unread_input or self._paused) and not self._peer_finished and self.transport.can_write_eof():
            # Closing with input unread resets the connection, which can destroy our last words.
            self._discarding = True
            with suppress(OSError, RuntimeError):
                self.transport.write_eof()
        else:
            self.transport.close()
        self.abort_soon()

    def abort_soon(self) -> None:
        """Give the caller a short time to take the last output and close their side."""
        self.hold_input(False)
        if self._connected and self._close_timer is None:
            clock = self.host.clock
            self._close_timer = clock.call_at(clock.now() + CLOSE_WAIT_S, self.transport.abort)

    def _refuse(self, reason: str) -> None:
        log.info("Refused %s: %s", self.address, reason)
        self.transport.write(self.refusal(reason))
        self.close_socket(unread_input=len(self._switchboard.refused) < _MAX_REFUSED)
        self._switchboard.refused.add(self)

    def _release(self) -> None:
        if not self._connected and (self._visit is None or self._visit.done()):
            self._switchboard.release(self)

    def _keep_alive(self) -> None:
        sock = self.transport.get_extra_info("socket")
        with suppress(OSError):
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            for name, value in _KEEPALIVE.items():
                if hasattr(socket, name):
                    sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)

    def _meter(self, size_bytes: int) -> None:
        limits, clock = self.host.limits, self.host.clock
        # Never tighter than the line limits, which are the ones that a sysop sets.
        rate = max(INPUT_BYTES_PER_SECOND, limits.line_bytes * limits.input_per_second)
        self._throttle.per_second = rate
        delay_s = self._throttle.delay_s(size_bytes)
        if not delay_s or self._slow_timer:
            return
        if self.terminal and not self._told_of_throttle:
            self._told_of_throttle = True
            self.terminal.write_line(f"Slowing your input: the limit is {rate:,} bytes a second.")
        self._slow_timer = clock.call_at(clock.now() + delay_s, self._end_slowdown)
        self._adjust_reading()

    def _end_slowdown(self) -> None:
        self._slow_timer = None
        self._adjust_reading()

    def _adjust_reading(self) -> None:
        paused = self._held or self._slow_timer is not None
        if paused == self._paused or self._peer_finished or self.transport.is_closing():
            return
        self._paused = paused
        if paused:
            self.transport.pause_reading()
        else:
            self.transport.resume_reading()

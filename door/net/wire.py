"""One accepted socket: admission, the byte rate, back-pressure and closing, for any protocol on top."""

import asyncio
import logging
import socket
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import cast

from door._budget import LONGEST_WAIT_S, REST_S, Budget
from door.clock import Timer
from door.errors import Refusal
from door.net.host import run_visit
from door.net.proxy import read_header
from door.net.switchboard import Switchboard
from door.net.terminal import Terminal
from door.throttle import Throttle

log = logging.getLogger(__name__)

READ_BYTES = 4096
_SLOWED_READ_BYTES = 256
INPUT_BURST_BYTES = 256 * 1024
INPUT_BYTES_PER_SECOND = 32 * 1024
# Enough for a handshake. With a budget's whole burst, a flood of resizes would be felt for many seconds.
_DECODING_BURST_MS = 100
# After a read as dear as this the others get a turn, or the loop would read the whole burst at once.
_DEAR_READ_S = 0.00025
CLOSE_WAIT_S = 5.0
_MAX_REFUSED = 100
# A dead peer is noticed in about four minutes instead of the usual two hours.
_KEEPALIVE = {"TCP_KEEPIDLE": 120, "TCP_KEEPINTVL": 30, "TCP_KEEPCNT": 4}


class Wire(asyncio.BufferedProtocol, ABC):
    """Holds its place on the switchboard until both the socket and the visit have ended."""

    transport: asyncio.Transport
    _fetching = False  # whether it starts as a browser's request for files

    def __init__(self, switchboard: Switchboard) -> None:
        self.host = switchboard.host
        self.address = ""
        self.traced = True  # False if a proxy didn't say whose call it is, so the address is its own
        self.terminal: Terminal | None = None
        self.budget = Budget(self.host, bool, lambda _: None)  # until a visit brings its own
        self._switchboard = switchboard
        self._buffer = memoryview(bytearray(READ_BYTES))
        self._throttle = Throttle(self.host.clock, INPUT_BURST_BYTES, INPUT_BYTES_PER_SECOND)
        self._decoding = Throttle(self.host.clock, _DECODING_BURST_MS, self.host.limits.work_ms_per_second)
        self._told_of_throttle = False
        self._short_reads = False
        self._slow_timer: Timer | None = None
        self._close_timer: Timer | None = None
        self._handshake_timer: Timer | None = None
        self._proxy_header: bytes | None = None  # what has come, while one is awaited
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
        if not peer:  # Reset already, as by a health check. What it sent would be from nobody.
            self._discarding = True
            self.transport.abort()
            return
        self.address = peer[0].removeprefix("::ffff:")
        self._proxy_header = b"" if self.host.is_proxy(self.address) else None
        self._keep_alive()
        self._admit()

    def speaks_for_many(self) -> bool:
        return self._proxy_header is not None

    def _admit(self) -> None:
        try:
            self._switchboard.admit(self, fetching=self._fetching)
        except Refusal as refusal:
            log.info("Refused %s: %s", self.address, refusal)
            self.turn_away(str(refusal), patiently=len(self._switchboard.refused) < _MAX_REFUSED)
            self._switchboard.refused.add(self)
            return
        if self._proxy_header is None:
            if not self.speaks_for_many():
                self.host.bill_address(self.budget, self.address)
            self.opened()
        else:
            self.begin_handshake()

    def _read_proxy_header(self, data: bytes) -> bytes:
        """Returns what follows it. The call is admitted afresh, under the caller's own address."""
        try:
            header = read_header(data)
        except ValueError as error:
            self.drop(str(error))
            return b""
        if header is None:
            self._proxy_header = data
            return b""
        self._proxy_header = None
        self.end_handshake()
        self._switchboard.release(self)
        self.address, self.traced = header.address or self.address, header.address is not None
        self._admit()
        return data[header.size :]

    def begin_handshake(self) -> None:
        clock = self.host.clock
        due_at = clock.now() + self.host.limits.handshake_seconds
        self._handshake_timer = clock.call_at(due_at, lambda: self.drop("its handshake took too long"))

    def end_handshake(self) -> None:
        if self._handshake_timer:
            self._handshake_timer.cancel()
            self._handshake_timer = None

    def drop(self, cause: str) -> None:
        log.info("Dropped %s: %s", self.address, cause)
        self._discarding = True
        self.transport.abort()

    def send(self, data: bytes) -> None:
        if not (self.transport.is_closing() or self._discarding):
            self.transport.write(data)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer[:_SLOWED_READ_BYTES] if self._short_reads else self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        """Handshakes, decryption and telnet's options are the caller's work too."""
        budget = self.budget
        began = budget.meter()
        self._take(nbytes)
        cost_s = budget.meter() - began
        spent_s = budget.charge(cost_s) and budget.delay_s()
        self._decoding.per_second = rate = self.host.limits.work_ms_per_second
        if (paced_s := self._decoding.delay_s(cost_s * 1000)) and not spent_s:
            self._tell_of_throttle(f"{rate:,} ms a second of the server's work to read it")
        self._short_reads = bool(spent_s or paced_s) or cost_s > _DEAR_READ_S
        if spent_s or paced_s:
            self._slow_down(min(max(spent_s, paced_s), LONGEST_WAIT_S))
        elif self._short_reads and self._slow_timer is None:
            self._slow_timer = asyncio.get_running_loop().call_later(REST_S, self._end_slowdown)
            self._adjust_reading()

    def _take(self, nbytes: int) -> None:
        self._meter(nbytes)
        if self._discarding:
            return
        data = bytes(self._buffer[:nbytes])
        if self._proxy_header is not None:
            data = self._read_proxy_header(self._proxy_header + data)
            if not data or self._discarding or self.transport.is_closing():
                return
        self.received(data)
        # A protocol answers some input by itself, behind the terminal's back.
        if self.transport.get_write_buffer_size() > 2 * self.host.limits.output_bytes:
            self.hang_up()
            self.transport.abort()

    def eof_received(self) -> bool:
        """A half-closed socket stays open: a piped script still wants its answers."""
        self._peer_finished = True
        return self.terminal is not None and not self._discarding

    def connection_lost(self, exc: Exception | None) -> None:
        self._connected = False
        for timer in (self._slow_timer, self._close_timer, self._handshake_timer):
            if timer:
                timer.cancel()
        if self.terminal:
            self.terminal.end_input(orderly=False)
        self._release()

    def start_visit(self, terminal: Terminal) -> None:
        terminal.count_as_guest = lambda: self._switchboard.count_as_guest(self)
        if self._visit is None and self._connected:
            self.budget = terminal.budget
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

    def turn_away(self, reason: str, *, patiently: bool) -> None:
        self.send(self.refusal(reason))
        self.close_socket(unread_input=patiently)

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
        limits = self.host.limits
        # Never tighter than the line limits, which are the ones that a sysop sets.
        rate = max(INPUT_BYTES_PER_SECOND, limits.line_bytes * limits.input_per_second)
        self._throttle.per_second = rate
        delay_s = self._throttle.delay_s(size_bytes)
        if not delay_s or self._slow_timer:
            return
        self._tell_of_throttle(f"{rate:,} bytes a second")
        self._slow_down(delay_s)

    def _tell_of_throttle(self, limit: str) -> None:
        if self.terminal and not self._told_of_throttle:
            self._told_of_throttle = True
            self.terminal.write_line(f"Slowing your input: the limit is {limit}.")

    def _slow_down(self, delay_s: float) -> None:
        if self._slow_timer is None:
            clock = self.host.clock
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

"""One WebSocket's visit: frames in at the terminal's rate, and frames out in batches."""

import asyncio
import logging
import struct
from functools import lru_cache

from aiohttp import WSCloseCode, WSMsgType, web

from door._budget import Budget
from door.errors import Refusal
from door.net._web_wire import WebWire
from door.net.terminal import Hangup
from door.throttle import Throttle

log = logging.getLogger(__name__)

PING_S = 30  # Proxies close a quiet connection, often after a minute. No answer is needed.
_BYTES_PER_ESCAPE = 6  # as in \u0001
_ENVELOPE_BYTES = 1024
_REASON_BYTES = 123  # all that a closing frame holds


async def answer_socket(
    request: web.BaseRequest, wire: WebWire, address: str, base_url: str
) -> web.WebSocketResponse:
    frames = web.WebSocketResponse(
        compress=False,  # It would take some 300 KB for each caller.
        max_msg_size=wire.host.limits.line_bytes * _BYTES_PER_ESCAPE + _ENVELOPE_BYTES,
        timeout=0,  # The wire waits for the client to close.
    )
    await frames.prepare(request)
    try:
        wire.admit_caller(address)
    except Refusal as refusal:
        log.info("Refused %s: %s", address, refusal)
        # A page can read this, but not the status of a refused handshake.
        await frames.close(code=WSCloseCode.TRY_AGAIN_LATER, message=_reason(str(refusal)))
    else:
        await WebSocket(wire, frames, base_url).run()
    return frames


def _reason(text: str) -> bytes:
    return text.encode()[:_REASON_BYTES].decode(errors="ignore").encode()


@lru_cache(maxsize=4096)
def _header(kind: WSMsgType, size: int) -> bytes:
    """Of a whole frame from a server (RFC 6455, 5.2). aiohttp frames only in a coroutine, one at a time."""
    if size < 126:
        return struct.pack("!BB", 0x80 | kind, size)
    if size < 1 << 16:
        return struct.pack("!BBH", 0x80 | kind, 126, size)
    return struct.pack("!BBQ", 0x80 | kind, 127, size)


class WebSocket:
    """A `Socket`."""

    def __init__(self, wire: WebWire, frames: web.WebSocketResponse, base_url: str) -> None:
        self.address = wire.address
        self.base_url = base_url
        self.closed = wire.closing
        self.flooding = self._slowed = False
        self._wire = wire
        self._frames = frames
        self._host = host = wire.host
        self._throttle = Throttle(host.clock, host.limits.input_burst, host.limits.input_per_second)
        self._loop = asyncio.get_running_loop()
        self._queue: list[bytes] = []
        self._ended = asyncio.Event()
        self._may_read = asyncio.Event()
        self._farewell = (WSCloseCode.OK, "")

    async def receive(self) -> str | bytes:
        if not self.closed:
            waited = asyncio.Event()
            if was_slowed := self._slowed:
                self._loop.call_soon(waited.set)  # unless a frame is here already
            message = await self._frames.receive()
            if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                self.flooding = was_slowed and not waited.is_set()
                await self._keep_to_the_rate()
                self.flooding &= self._slowed
                if not self.closed:
                    data: str | bytes = message.data
                    return data
        self.close()
        raise Hangup

    def send(self, frame: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        if not self.closed:
            if not self._queue:
                self._loop.call_soon(self._write)
            self._queue += _header(kind, len(frame)), frame

    def close(self, code: WSCloseCode = WSCloseCode.OK, reason: str = "") -> None:
        if not self.closed:
            self.closed = True
            self._farewell = (code, reason)
            self._ended.set()
            self._may_read.set()

    def charge_to(self, budget: Budget) -> None:
        self._wire.budget = budget

    def count_as_guest(self) -> None:
        self._wire.count_as_guest()

    async def run(self) -> None:
        """Start the visit, and close the socket when it ends."""
        if self.closed:
            return
        self._wire.attend(asyncio.create_task(self._visit()), self.close)
        self._ping_later()
        try:
            await self._ended.wait()
            self._write()
        finally:
            self._pinger.cancel()
            self.close()
        code, reason = self._farewell
        await self._frames.close(code=code, message=_reason(reason))

    async def _visit(self) -> None:
        try:
            await self._host.serve_socket(self)
        except Hangup:
            pass
        except Exception:
            log.exception("The web visit from %s failed", self.address)
            self.close(
                WSCloseCode.INTERNAL_ERROR, "Something went wrong on our side, and it has been logged."
            )
        finally:
            self.close()

    def _write(self) -> None:
        """All that one pass of the event loop has queued costs one system call."""
        queue, self._queue = self._queue, []
        if not queue or self._frames.closed:  # Nothing may follow a closing frame.
            return
        self._wire.send(b"".join(queue))
        if self._wire.is_backed_up():
            limit = f"Your unread output is over the limit of {self._host.limits.output_bytes:,} bytes."
            self.close(WSCloseCode.POLICY_VIOLATION, limit)

    def _ping_later(self) -> None:
        self._pinger = self._loop.call_later(PING_S, self._ping)

    def _ping(self) -> None:
        self.send(b"", WSMsgType.PING)
        self._ping_later()

    async def _keep_to_the_rate(self) -> None:
        limits, clock = self._host.limits, self._host.clock
        self._throttle.burst, self._throttle.per_second = limits.input_burst, limits.input_per_second
        self._slowed = bool(delay_s := self._throttle.delay_s())
        if self._slowed and not self.closed:
            self._may_read.clear()
            timer = clock.call_at(clock.now() + delay_s, self._may_read.set)
            try:
                await self._may_read.wait()
            finally:
                timer.cancel()

"""HTTP on a wire, so that aiohttp's connections are admitted, metered and closed like any other."""

import asyncio
import ssl
from collections.abc import Callable
from typing import Any

from door.net._tls import TlsWire
from door.net.proxy import read_header
from door.net.switchboard import Switchboard
from door.net.wire import Wire


class WebWire(Wire):
    scheme = "http"
    _fetching = True

    def __init__(
        self, switchboard: Switchboard, http: Callable[[], asyncio.Protocol], forwards: Callable[[str], bool]
    ) -> None:
        super().__init__(switchboard)
        self._make_http = http
        self._forwards = forwards
        self._http: asyncio.Protocol | None = None
        self._end_visit: Callable[[], None] | None = None

    @property
    def closing(self) -> bool:
        return self._discarding or self.transport.is_closing()

    def speaks_for_many(self) -> bool:
        return self._forwards(self.address)

    def _read_proxy_header(self, data: bytes) -> bytes:
        """A proxy that speaks HTTP sends none, and names its caller in each request."""
        try:
            read_header(data)
        except ValueError:
            self._proxy_header = None
            self.end_handshake()
            self.opened()
            return data
        return super()._read_proxy_header(data)

    def opened(self) -> None:
        self.await_request()
        self._http = self._make_http()
        self._http.connection_made(HttpTransport(self))

    def await_request(self) -> None:
        """A connection that is idle, or slow to ask, gives its place up."""
        self.end_handshake()
        clock = self.host.clock
        self._handshake_timer = clock.call_at(clock.now() + self.host.limits.handshake_seconds, self.hang_up)

    def received(self, data: bytes) -> None:
        if self._http:
            self._http.data_received(data)

    def refusal(self, reason: str) -> bytes:
        body = f"{reason}\n".encode()
        return (
            b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain; charset=utf-8\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
        )

    def is_backed_up(self) -> bool:
        return self.transport.get_write_buffer_size() > self.host.limits.output_bytes

    def admit_caller(self, address: str) -> None:
        """Take a caller's place in exchange for a fetch's, or raise Refusal."""
        self.address = address
        if self._connected:  # or nothing would give the place up
            self._switchboard.admit(self)
        self.end_handshake()

    def attend(self, visit: asyncio.Task[None], end: Callable[[], None]) -> None:
        self._visit, self._end_visit = visit, end
        visit.add_done_callback(lambda _: self._release())

    def count_as_guest(self) -> None:
        self._switchboard.count_as_guest(self)

    def hang_up(self) -> None:
        if self._end_visit:
            self._end_visit()
        elif not self.closing:
            self.close_socket()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._end_visit:
            self._end_visit()
        if self._http:
            self._http.connection_lost(exc)
        self._http = self._end_visit = None  # Both refer back to this.


class SecureWebWire(TlsWire, WebWire):
    scheme = "https"

    def __init__(
        self,
        switchboard: Switchboard,
        http: Callable[[], asyncio.Protocol],
        forwards: Callable[[str], bool],
        context: ssl.SSLContext,
    ) -> None:
        super().__init__(switchboard, http, forwards)
        self._use_tls(context)


class HttpTransport(asyncio.Transport):
    """A wire, as aiohttp sees it. It never asks a writer to wait: one who doesn't read is hung up on."""

    def __init__(self, wire: WebWire) -> None:
        super().__init__()
        self.wire = wire

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self.wire.transport.get_extra_info(name, default)

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self.wire.send(bytes(data))

    def pause_reading(self) -> None:
        self.wire.hold_input(True)

    def resume_reading(self) -> None:
        self.wire.hold_input(False)

    def is_closing(self) -> bool:
        return self.wire.closing

    def close(self) -> None:
        if not self.wire.closing:
            self.wire.close_socket(unread_input=True)

    def abort(self) -> None:
        self.wire.transport.abort()

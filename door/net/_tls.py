"""TLS under another wire.

It runs over memory buffers on our own socket, so that a connection is counted, metered and timed from
its first byte, and can follow a PROXY header.
"""

import ssl
from contextlib import suppress

from door.net.wire import READ_BYTES, Wire


class TlsWire(Wire):
    """Comes first among a class's bases, before the wire whose bytes it encrypts."""

    def _use_tls(self, context: ssl.SSLContext) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._secure = False
        self._refused_for: str | None = None

    def opened(self) -> None:
        self.begin_handshake()

    def turn_away(self, reason: str, *, patiently: bool) -> None:
        """The reason can be read only after a handshake."""
        self._refused_for = reason
        if patiently:
            self.begin_handshake()
        else:
            self.transport.abort()

    def received(self, data: bytes) -> None:
        self._incoming.write(data)
        try:
            if not self._secure:
                self._shake_hands()
            while self._secure and not (self._refused_for or self._discarding or self.transport.is_closing()):
                if not (text := self._tls.read(READ_BYTES)):
                    self.eof_received()
                    break
                super().received(text)  # type: ignore[safe-super]
        except (ssl.SSLWantReadError, ssl.SSLZeroReturnError):
            pass
        except ssl.SSLError as error:
            self._flush()
            self.drop(f"TLS failed ({error.reason})")
        self._flush()

    def _shake_hands(self) -> None:
        self._tls.do_handshake()
        self._secure = True
        self.end_handshake()
        if self._refused_for:
            super().turn_away(self._refused_for, patiently=True)
        else:
            super().opened()  # type: ignore[safe-super]

    def send(self, data: bytes) -> None:
        with suppress(ssl.SSLError):  # The session has ended.
            self._tls.write(data)
        self._flush()

    def close_socket(self, *, unread_input: bool = False) -> None:
        with suppress(ssl.SSLError):  # It would wait for the caller's own farewell.
            self._tls.unwrap()
        self._flush()
        super().close_socket(unread_input=unread_input)

    def _flush(self) -> None:
        if self._outgoing.pending:
            super().send(self._outgoing.read())

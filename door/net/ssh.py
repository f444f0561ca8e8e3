"""SSH: one shell a connection, and nothing else.

asyncssh is fed from our own socket, so that a connection is counted, metered and timed from its first
byte, and so that the socket's output buffer can be watched beside the channel's.
"""

import asyncio
import logging
import struct
from typing import Any, cast

import asyncssh

from door.clock import Timer
from door.net.switchboard import Switchboard
from door.net.terminal import Terminal
from door.net.wire import Wire
from door.text import clean

log = logging.getLogger(__name__)

_VERSION = "pokerdoor"
_WINDOW_BYTES = 32 * 1024
_MSG_DISCONNECT = 1
_MSG_IGNORE = 2
_MOST_KEY_TRIES = 40


def server_options(host_keys: list[asyncssh.SSHKey]) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        config=None,
        server_factory=_Login,
        server_version=_VERSION,
        server_host_keys=asyncssh.load_keypairs(host_keys),
        # No SHA-1, and none of the exchanges that would stall the event loop for everyone.
        kex_algs="-*-sha1,rsa*,*group15*,*group16*,*group17*,*group18*",
        encryption_algs="-*cbc*",
        compression_algs=None,  # Inflated input would get around the byte rate.
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        login_timeout=0,  # Ours runs until the shell starts.
        keepalive_interval=0,  # BBS clients don't answer; TCP keepalives find the dead.
        window=_WINDOW_BYTES,
    )


class _Unlogged:
    """asyncssh words a line about each packet before it finds that nobody wants it."""

    @staticmethod
    def log_sent_packet(*_: object) -> None: ...


class _Connection(asyncssh.SSHServerConnection):
    def send_packet(self, pkttype: int, *args: bytes, handler: object = None) -> None:
        # asyncssh puts an empty packet before each of ours, at twice the cost. Only CBC ciphers need that.
        if pkttype != _MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=cast(Any, _Unlogged))


class SshWire(Wire):
    def __init__(self, switchboard: Switchboard, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(switchboard)
        self._options = options
        self._connection: asyncssh.SSHServerConnection | None = None
        self._login_timer: Timer | None = None

    def opened(self) -> None:
        # Only as far as the version line: in the key exchange a person may be checking our fingerprint.
        self.begin_handshake()
        clock = self.host.clock
        self._login_timer = clock.call_at(clock.now() + self.host.limits.login_seconds, self._time_out)
        self._connection = _Connection(asyncio.get_running_loop(), self._options)
        self._connection.set_extra_info(wire=self)
        self._connection.connection_made(self.transport)

    def refusal(self, reason: str) -> bytes:
        """A disconnect packet (RFC 4253, 6 and 11.1), which clients show, without a key exchange's cost."""
        text = reason.encode()
        payload = struct.pack(">BII", _MSG_DISCONNECT, asyncssh.DISC_TOO_MANY_CONNECTIONS, len(text))
        payload += text + bytes(4)
        padding = 4 + -(len(payload) + 9) % 8
        header = struct.pack(">IB", 1 + len(payload) + padding, padding)
        return f"SSH-2.0-{_VERSION}\r\n".encode() + header + payload + bytes(padding)

    def received(self, data: bytes) -> None:
        if self._connection:
            self._connection.data_received(data)
            if self._connection.get_extra_info("client_version"):
                self.end_handshake()

    def eof_received(self) -> bool:
        return False  # SSH half-closes its channel, never its socket.

    def connection_lost(self, exc: Exception | None) -> None:
        if self._login_timer:
            self._login_timer.cancel()
        if self._connection:
            self._connection.connection_lost(exc)
        super().connection_lost(exc)

    def start_visit(self, terminal: Terminal) -> None:
        if self._login_timer:
            self._login_timer.cancel()
        self.terminal = terminal
        super().start_visit(terminal)

    def _time_out(self) -> None:
        if self._connection:
            reason = f"Time is up: the limit for logging in is {self.host.limits.login_seconds} seconds."
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)


class _Login(asyncssh.SSHServer):
    """asyncssh answers keyboard-interactive with the same password check."""

    def __init__(self) -> None:
        self._tries = 0
        self._verified_name: str | None = None
        self._names: set[str] = set()  # all that the client has asked to be
        self._key_tries = 0
        self._key_accepted = False
        self._let_in_unknown = False
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._wire: SshWire = conn.get_extra_info("wire")

    def connection_lost(self, exc: Exception | None) -> None:
        if exc and not isinstance(exc, asyncssh.Error | OSError):
            log.error("The SSH connection from %s failed", self._wire.address, exc_info=exc)

    async def begin_auth(self, username: str) -> bool:
        self._names.add(clean(username))
        known = await self._wire.host.knows(clean(username))
        self._let_in_unknown |= not known
        return known

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        name = clean(username)
        self._names.add(name)
        self._key_tries += 1
        accepted = self._key_tries <= _MOST_KEY_TRIES and await self._wire.host.accepts_key(
            name, key.get_fingerprint()
        )
        self._key_accepted |= accepted
        return accepted

    def _proved_by_key(self, name: str) -> bool:
        """A key is accepted before its signature is seen, so nothing else may have opened the door."""
        return self._key_accepted and self._names == {name} and not self._let_in_unknown

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        host, name = self._wire.host, clean(username)
        self._names.add(name)
        limit = host.limits.password_tries
        self._tries += 1  # Before the wait, since a client can send its next guess without an answer.
        if self._tries <= limit and await host.check_password(name, clean(password), self._wire.address):
            self._verified_name = name
            return True
        if self._tries >= limit:
            reason = f"Too many wrong passwords: the limit is {limit} a connection."
            self._connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, reason)
        return False

    def session_requested(self) -> "_Shell":
        if self._has_session:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "The limit is one session a connection."
            )
        self._has_session = True
        name = clean(self._connection.get_extra_info("username"))
        # A client may change its user name between tries, so the proof is tied to the name.
        return _Shell(self._wire, name, verified=name == self._verified_name or self._proved_by_key(name))


class _Shell(asyncssh.SSHServerSession[bytes]):
    """The terminal's link. The base class refuses exec and subsystem requests."""

    def __init__(self, wire: SshWire, name: str, *, verified: bool) -> None:
        self._wire = wire
        self._terminal = Terminal(self, wire.host, "ssh", wire.address)
        self._terminal.claimed_name = name
        self._terminal.verified = verified

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        term = self._channel.get_terminal_type()
        self._terminal.echoes = term is not None  # Without a pty the caller's own terminal echoes.
        self._terminal.identify(term or "")
        self._terminal.resize(*self._channel.get_terminal_size()[:2])
        self._wire.start_visit(self._terminal)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._terminal.resize(width, height)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._terminal.receive(data)

    def eof_received(self) -> bool:
        self._terminal.end_input(orderly=True)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._terminal.end_input(orderly=False)
        self._wire.close_socket(unread_input=True)

    def write(self, data: bytes) -> None:
        if not self._wire.transport.is_closing():
            try:  # noqa: SIM105 (`suppress` is dearer, and this is every write)
                self._channel.write(data)
            except BrokenPipeError:
                pass

    def queued_bytes(self) -> int:
        if self._wire.transport.is_closing():
            return 0
        return self._channel.get_write_buffer_size() + self._wire.transport.get_write_buffer_size()

    def hold_input(self, held: bool) -> None:
        # The socket and not the channel, which goes on buffering for a client that ignores its window.
        self._wire.hold_input(held)

    def hide_input(self, hidden: bool) -> None:
        """SSH has no way to ask."""

    def close(self) -> None:
        self._channel.exit(0)
        self._wire.abort_soon()

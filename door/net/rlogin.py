"""RLogin (RFC 1282): a greeting of three fields, and then plain bytes both ways."""

import logging
import re
import socket
import struct
from contextlib import suppress

from door.boards.caller import board_text
from door.boards.rlogin import Greeting
from door.net.charsets import is_emulator
from door.net.switchboard import Switchboard
from door.net.terminal import Terminal
from door.net.text_wire import TextWire
from door.text import clean

log = logging.getLogger(__name__)

_GREETING_BYTES = 1024
_ASK_FOR_SIZE = b"\x80"
_SIZE = re.compile(rb"\xff\xffss(.{8})", re.DOTALL)
_PART_OF_SIZE = re.compile(rb"\xff(?:\xff(?:s(?:s.{0,7})?)?)?\Z", re.DOTALL)


class RloginWire(TextWire):
    def __init__(self, switchboard: Switchboard) -> None:
        super().__init__(switchboard)
        self._unread = b""

    def speaks_for_many(self) -> bool:
        return super().speaks_for_many() or bool(self.host.boards_at(self.address))

    def opened(self) -> None:
        self.begin_handshake()

    def refusal(self, reason: str) -> bytes:
        # Accepted first, as most clients show nothing of a greeting that is refused.
        return b"\0" + super().refusal(reason)

    def received(self, data: bytes) -> None:
        data, self._unread = self._unread + data, b""
        if self.terminal:
            self._type(self.terminal, data)
        elif data[0] != 0:
            self.drop("it sent no RLogin greeting")
        elif data.count(0, 0, _GREETING_BYTES) >= 4:
            _, *fields, rest = data.split(b"\0", 4)
            self._type(self._answer(Greeting(*(clean(board_text(field)) for field in fields))), rest)
        elif len(data) >= _GREETING_BYTES:
            self.drop("its RLogin greeting is too long")
        else:
            self._unread = data

    def _answer(self, greeting: Greeting) -> Terminal:
        self.end_handshake()
        self.terminal = terminal = Terminal(self, self.host, "rlogin", self.address)
        terminal.identify(greeting.term)
        terminal.echoes = True
        terminal.destination = greeting.code
        boards = self.host.boards_at(self.address) if self.traced else ()
        terminal.vouched = greeting.vouched_by(boards)
        if boards and not terminal.vouched:
            tags = ", ".join(board.id for board in boards)
            log.warning("an RLogin call from %s lacks the secret, tag or name for %s", self.address, tags)
        if terminal.vouched:
            terminal.expect_dos_text()
        else:
            terminal.claimed_name, terminal.offered_password = greeting.name, greeting.password
        self.send(b"\0")
        if is_emulator(terminal.term):  # BBS clients don't expect urgent data.
            with suppress(OSError), self.transport.get_extra_info("socket").dup() as sock:
                sock.send(_ASK_FOR_SIZE, socket.MSG_OOB)
        terminal.ask_about_itself()
        self.start_visit(terminal)
        return terminal

    def _type(self, terminal: Terminal, data: bytes) -> None:
        if b"\xff" in data:
            for size in _SIZE.findall(data):
                rows, columns = struct.unpack(">HH", size[:4])
                terminal.resize(columns, rows)
            data = _SIZE.sub(b"", data)
            if part := _PART_OF_SIZE.search(data):
                data, self._unread = data[: part.start()], part[0]
        terminal.receive(data)

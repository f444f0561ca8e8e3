"""A wire that is itself its terminal's link, as for telnet and RLogin."""

from door.net.wire import Wire


class TextWire(Wire):
    def refusal(self, reason: str) -> bytes:
        return f"{reason}\r\n".encode()

    def eof_received(self) -> bool:
        if self.terminal:
            self.terminal.end_input(orderly=True)
        return super().eof_received()

    def write(self, data: bytes) -> None:
        self.send(data)

    def queued_bytes(self) -> int:
        return 0 if self.transport.is_closing() else self.transport.get_write_buffer_size()

    def hide_input(self, hidden: bool) -> None:
        """Only telnet has a way to ask."""

    def close(self) -> None:
        self.close_socket()

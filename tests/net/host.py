"""The smallest door. Run as a module, it serves standard input and output."""

import asyncio

from door.errors import Refusal
from door.net.stdio import serve_stdio
from door.settings.model import Limits
from tests.support.client import PASSWORD
from tests.support.clock import ManualClock


class Parrot:
    """Repeats each line. After `hide` it asks for a secret, and `crash` is a bug."""

    def __init__(self):
        self.limits = Limits()
        self.clock = ManualClock()
        self.terminals = []
        self.lines = []
        self.proxies = []
        self.banned = []
        self.sockets = []
        self.departures = asyncio.Queue()

    async def serve(self, terminal):
        self.terminals.append(terminal)
        terminal.write_line("Welcome")
        try:
            while True:
                line = await terminal.read_line()
                self.lines.append(line)
                if line == "crash":
                    raise RuntimeError("a bug")
                if line == "hide":
                    self.lines.append(await terminal.read_line("Secret: ", secret=True))
                terminal.write_line(f"got <{line}>")
        finally:
            self.departures.put_nowait(terminal)

    async def serve_socket(self, socket):
        self.sockets.append(socket)
        socket.send(b"Welcome")
        try:
            while True:
                frame = await socket.receive()
                self.lines.append(frame)
                if frame == "crash":
                    raise RuntimeError("a bug")
                socket.send(f"got <{frame}>".encode())
        finally:
            self.departures.put_nowait(socket)

    def protocol_schema(self):
        return b'{"title": "parrot"}'

    def site_file(self, url):
        return None

    def admit(self, address):
        if address in self.banned:
            raise Refusal("Your address is banned.")

    def bill_address(self, budget, address):
        pass

    def is_proxy(self, address):
        return address in self.proxies

    def boards_at(self, address):
        return []

    async def accepts_key(self, name, fingerprint):
        return False

    async def knows(self, name):
        return name == "alice"

    async def check_password(self, name, password, address):
        return password == PASSWORD


if __name__ == "__main__":
    asyncio.run(serve_stdio(Parrot()))

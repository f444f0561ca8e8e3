"""A caller on a real socket, who behaves as netcat does."""

import asyncio
import itertools
import re

from door.games.poker.timing import RUNOUT_PAUSE_S

PASSWORD = "correct horse"
PATIENCE_S = 20
_TELNET_COMMAND = re.compile(rb"\xff[\xfb-\xfe].", re.DOTALL)


class Client:
    def __init__(self, reader, writer, name=""):
        self.name = name
        self.transcript = ""  # all that was ever sent to this caller
        self._reader = reader
        self._writer = writer
        self._unread = ""
        self._markers = itertools.count()

    @classmethod
    async def connect(cls, port, name=""):
        return cls(*await asyncio.open_connection("127.0.0.1", port), name)

    def send(self, line):
        self._writer.write(line.encode() + b"\r\n")

    async def _receive(self):
        data = await self._reader.read(65536)
        text = _TELNET_COMMAND.sub(b"", data).decode(errors="replace")
        self.transcript += text
        self._unread += text
        return bool(data)

    async def expect(self, pattern):
        """The lines as far as the first match of a regular expression."""
        try:
            async with asyncio.timeout(PATIENCE_S):
                while not (match := re.search(pattern, self._unread)):
                    if not await self._receive():
                        raise ConnectionError
        except (TimeoutError, ConnectionError):
            raise AssertionError(f"{self.name} never got {pattern!r}, only:\n{self._unread}") from None
        text, self._unread = self._unread[: match.end()], self._unread[match.end() :]
        return as_lines(text)

    async def news(self):
        """All that has been sent since the last read. An unknown command's reply marks the end."""
        marker = f"zzmark{next(self._markers)}z"
        self.send(f"/{marker}")
        return (await self.expect(rf"{marker}.*\n")).rpartition("\n")[0]

    async def do(self, line):
        """Type a line, and return the news once it has been carried out."""
        self.send(line)
        return await self.news()

    async def log_in(self, password=PASSWORD):
        """Sign up if need be. Returns the welcome."""
        self.send(self.name)  # Typing ahead spares the server's wait for a telnet answer.
        await self.expect("Name:")
        if "Create" in await self.expect(r"Password:|Create account\? \[Y/n\]"):
            self.send("y")
            await self.expect("New password:")
            self.send(password)
            await self.expect("Repeat password:")
        self.send(password)
        return await self.news()

    async def closed(self):
        """The last lines, once the server has hung up."""
        async with asyncio.timeout(PATIENCE_S):
            while await self._receive():
                pass
        return as_lines(self._unread)

    def hang_up(self):
        self._writer.close()


def as_lines(text):
    """As a screen shows it: without prompts, or what a carriage return wrote over."""
    lines = (line.rpartition("\r")[2].removeprefix("> ") for line in text.replace("\r\n", "\n").split("\n"))
    return "\n".join(line for line in lines if line.strip())


async def play_out(*clients, most_moves=200, clock=None):
    """Call and stand pat to the end of the hand. Returns what the first client saw.

    Give the manual `clock` if players may go all-in, as a runout waits on it.
    """
    seen = dict.fromkeys(clients, "")
    for _ in range(most_moves):
        for client in clients:
            news = await client.do("turn")
            if turn := re.findall(r"Your turn to (bet|draw)", news):
                news += "\n" + await client.do("call" if turn[-1] == "bet" else "stand")
            seen[client] += news + "\n"
        if all(re.search(r" wins \d+| void", text) for text in seen.values()):
            return seen[clients[0]]
        if clock and " shows " in seen[clients[0]]:
            await clock.advance(RUNOUT_PAUSE_S)
        await asyncio.sleep(0.02)  # Another process may be the one that moves next.
    raise AssertionError(f"The hand never ended:\n{seen[clients[0]]}")

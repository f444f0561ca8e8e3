"""A program on the WebSocket."""

import asyncio
import json
from itertools import count

import aiohttp

from tests.support.client import PASSWORD, PATIENCE_S


class SocketClient:
    """Every frame that it has been sent is kept in `frames`."""

    def __init__(self, http, socket):
        self._http, self.socket, self._ids = http, socket, count(1)
        self.frames = []
        self.views = {}

    @classmethod
    async def connect(cls, port):
        http = aiohttp.ClientSession()
        return cls(http, await http.ws_connect(f"http://127.0.0.1:{port}/ws"))

    async def until(self, kind, **fields):
        """The next frame of a type, with these values."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                frame = await self.socket.receive_json()
                self.frames.append(frame)
                if frame["type"] == "view":
                    self.views[frame["table"]] = frame
                elif frame["type"] == "gone":
                    del self.views[frame["table"]]
                if frame["type"] == kind and all(frame.get(key) == value for key, value in fields.items()):
                    return frame

    async def send(self, kind, **fields):
        number = next(self._ids)
        await self.socket.send_str(json.dumps({"type": kind, "id": number, **fields}))
        return number

    async def request(self, kind, **fields):
        """Returns the reply."""
        return await self.until("reply", id=await self.send(kind, **fields))

    async def command(self, line, **fields):
        return await self.request("command", line=line, **fields)

    async def do(self, line, **fields):
        reply = await self.command(line, **fields)
        assert reply["ok"], reply

    async def ask(self, what, number=None):
        return await self.request("ask", what=what, number=number)

    async def sync(self):
        """Read all that is due, views included."""
        await self.ask("lobby_off")

    async def enter(self, kind, **fields):
        reply = await self.request(kind, **fields)
        assert reply["ok"], reply
        self.welcome = await self.until("welcome")
        await self.sync()
        return self

    async def log_in(self, name, *, new):
        return await self.enter("signup" if new else "login", name=name, password=PASSWORD)

    def got(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind]

    async def close(self):
        await self._http.close()

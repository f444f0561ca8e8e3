"""A call by the page's protocol, which may be cut off at any moment."""

import asyncio
from itertools import count

import aiohttp

from tests.faults.line import Line, TurnedAway
from tests.support.client import PASSWORD


class PageLine:
    def __init__(self, http, socket, name):
        self.name = name
        self.view = None  # the latest: its caller is at one table at a time
        self._http, self._socket = http, socket
        self._ids = count(1)
        self._unread = []

    @classmethod
    async def connect(cls, port, name):
        http = aiohttp.ClientSession()
        try:
            return cls(http, await http.ws_connect(f"http://127.0.0.1:{port}/ws"), name)
        except BaseException as error:
            await http.close()
            if isinstance(error, aiohttp.ClientError):
                raise ConnectionError from error
            raise

    async def _until(self, kind):
        async with asyncio.timeout(Line.patience_s):
            while (message := await self._socket.receive()).type is aiohttp.WSMsgType.TEXT:
                frame = message.json()
                self._unread.append(frame.get("text") or frame.get("message", ""))
                if frame["type"] == "view":
                    self.view = frame
                if frame["type"] == kind:
                    return frame
        raise ConnectionError

    async def request(self, kind, **fields):
        """Returns the reply."""
        await self._socket.send_json({"type": kind, "id": (number := next(self._ids)), **fields})
        reply = await self._until("reply")
        assert reply["id"] == number, reply
        return reply

    async def log_in(self, token=None):
        """Sign up if need be. Returns the token to come back with."""
        known = {"name": self.name, "password": PASSWORD}
        reply = await self.request("login", **({"token": token} if token else known))
        if not token and reply.get("code") == "bad_login":
            reply = await self.request("signup", **known)
        assert reply.get("code") != "bad_login", f"lost: {self.name}'s login: {reply}"
        return (await self._welcome(reply))["token"]

    async def enter_as_guest(self, code):
        welcome = await self._welcome(await self.request("guest", code=code, name=self.name))
        return welcome.get("personal_code")

    async def _welcome(self, reply):
        if not reply["ok"]:
            raise TurnedAway(reply["message"])
        return await self._until("welcome")

    async def do(self, line):
        await self.request("command", line=line)
        return self.last_words()

    def last_words(self):
        text, self._unread = "\n".join(filter(None, self._unread)), []
        return text

    async def close(self):
        await self._http.close()

"""A call that may be cut off at any moment."""

import asyncio
import re

from tests.support.client import Client, as_lines

UNAVAILABLE = "The database isn't answering"
GUEST_PROMPTS = "Nickname:|Name:|Hello,"


class TurnedAway(ConnectionError):
    """A login was refused, in these words."""


class Line(Client):
    patience_s = 60  # longer than any outage that a test makes

    async def expect(self, pattern):
        async with asyncio.timeout(self.patience_s):
            while not (match := re.search(pattern, self._unread)):
                if not await self._receive():
                    raise ConnectionError
        text, self._unread = self._unread[: match.end()], self._unread[match.end() :]
        return as_lines(text)

    async def enter_as_guest(self, code):
        """By an invite code or a personal one. Returns the personal code, if this gave them one."""
        self.send(code)
        await self.expect("Name:")
        if (said := await self.expect(GUEST_PROMPTS)).endswith("Nickname:"):
            self.send(self.name)
            said = await self.expect(GUEST_PROMPTS)
        if not said.endswith("Hello,"):
            raise TurnedAway(said)
        given = re.search(r"Your personal code: (\S+)", await self.news())
        return given and given[1]

    async def confirm(self, line):
        """For a command that asks first. If it is refused instead, the Y is only chat."""
        self.send(line)
        return await self.do("y")

    async def close(self):
        self.hang_up()

    def last_words(self):
        """The whole lines that came before the cut."""
        text, self._unread = self._unread, ""
        return as_lines(text.rpartition("\n")[0])

"""A call that may be cut off at any moment."""

import asyncio
import re

from tests.support.client import Client, as_lines

UNAVAILABLE = "The database isn't answering"


class Line(Client):
    patience_s = 60  # longer than any outage that a test makes

    async def expect(self, pattern):
        async with asyncio.timeout(self.patience_s):
            while not (match := re.search(pattern, self._unread)):
                if not await self._receive():
                    raise ConnectionError
        text, self._unread = self._unread[: match.end()], self._unread[match.end() :]
        return as_lines(text)

    def last_words(self):
        """The whole lines that came before the cut."""
        text, self._unread = self._unread, ""
        return as_lines(text.rpartition("\n")[0])

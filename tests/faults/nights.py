"""Callers who hold one poker night after another: a host, and guests who come by its code."""

import asyncio
import re

from tests.faults.line import TurnedAway
from tests.faults.regulars import THINKING_S, Regular

HANDS_A_NIGHT = 3
NIGHTS_A_TABLE = 3
CLOSED = re.compile("closed for good|closed it|That game is over|No table has that code")


class Host(Regular):
    def __init__(self, name, site):
        super().__init__(name, "holdem", site)
        self.code = None  # of the table that is open
        self._ends = 0  # that they have asked for
        self._began = 0  # the hands that they had seen before tonight

    @property
    def _finishing(self):
        return self.leaving and self._site.statements.ledgers

    async def _log_in(self):
        await super()._log_in()
        await self._do("host")  # The code may have been lost with the line.

    def _hear(self, text):
        super()._hear(text)
        if codes := re.findall(r"Invite code: (\w+)", text):
            self.code = codes[-1]

    async def _act(self):
        await super()._act()
        if not self._finishing and self.hands >= self._began + (1 if self.leaving else HANDS_A_NIGHT):
            self._ends, self._began = self._ends + 1, self.hands
            await self._end("end" if self._ends % NIGHTS_A_TABLE else "end for good")

    async def _end(self, command):
        with self._site.in_flight(self._node):
            self._hear(await self._line.confirm(command))

    async def _has_no_table(self):
        return "You aren't at" in await self._do("host")

    async def _sit_down(self):
        if not await self._has_no_table():
            await self._do(f"join {self.code}")
        elif not self._finishing:
            await self._do(f"start private {self.game}")
            await self._do("timebank off")  # for a guest whose personal code was lost with a node
            await self._do("delay 0")

    async def _leave(self):
        if not self._finishing:
            return False
        if await self._has_no_table():
            return True
        await self._end("end for good")
        return False


class Guest(Regular):
    """A new guest, by a new nickname, at each of the host's tables."""

    has_account = False

    def __init__(self, name, host, site, *, page=False):
        super().__init__(name, host.game, site, page=page)
        self._stem, self._host = name, host
        self._invitation = self._own_code = self._spent = None
        self._nicknames = self._looks = 0

    async def _visit(self):
        while self._host.code in (None, self._spent) and not self._host.gone:
            await asyncio.sleep(THINKING_S)
        if self._host.gone:
            self.gone = True
            return
        if self._invitation != self._host.code or not self._own_code:
            self._nicknames += 1
            self.name = f"{self._stem}{self._nicknames}"
            self._invitation, self._own_code = self._host.code, None
        await super()._visit()

    async def _log_in(self):
        try:
            self._own_code = (
                await self._line.enter_as_guest(self._own_code or self._invitation) or self._own_code
            )
        except TurnedAway as refusal:
            self._hear(str(refusal))
            raise

    def _hear(self, text):
        super()._hear(text)
        if CLOSED.search(text):
            self._spent = self._invitation  # To try it again would count as a guess.

    async def _wait(self, news):
        if self._spent == self._invitation:  # It closed while they weren't following it.
            raise ConnectionError
        self._looks += 1
        if self._looks % 4 == 0:  # One who calls in after END only watches.
            await self._sit_down()
        await super()._wait(news)

    async def _sit_down(self):
        await self._do(f"join {self._invitation}")

    async def _leave(self):
        return self._host.gone

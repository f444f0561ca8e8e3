"""Callers who play on whatever happens, and call another node when theirs goes."""

import asyncio
import re
from contextlib import suppress

from tests.faults.line import UNAVAILABLE, Line

THINKING_S = 0.15
MOVES = {
    "bet": ("call", "call", "call", "bet 2", "raise 2", "raise 4", "fold"),
    "draw": ("stand", "discard 1", "discard 2 4"),
    "set": ("house", "set 2 3", "set 6 7"),
}
ENDING = re.compile(r"\S+ (wins \d|loses \d|breaks even)|No win")


class Regular:
    def __init__(self, name, game, site, rng):
        self.name = name
        self.game = game
        self.hands = 0  # that they saw end
        self.refusals = 0  # for want of the database
        self.leaving = False
        self.latest = []
        self._site = site
        self._rng = rng
        self._line = None

    async def play(self):
        while True:
            with suppress(ConnectionError):
                self._line = await Line.connect(self._rng.choice(self._site.ports()), self.name)
                try:
                    await self._line.log_in()
                    while not self.leaving:
                        await self._act()
                        await asyncio.sleep(THINKING_S)
                    await self._do("quit all")
                    return
                except ConnectionError:
                    if "Hello, " not in (words := self._line.last_words()):
                        self._hear(words)
                finally:
                    self._line.hang_up()
            await asyncio.sleep(THINKING_S)

    async def _do(self, command):
        self._hear(reply := await self._line.do(command))
        return reply

    def _hear(self, text):
        for line in text.splitlines():
            line = re.sub(r"^\[Table \d+\] ", "", line)
            self._site.receipts.note(self.name, line, pai_gow=self.game == "paigow")
            self.hands += bool(ENDING.match(line))
            self.refusals += UNAVAILABLE in line
            self.latest = [*self.latest[-11:], line]

    async def _act(self):
        news = await self._do("turn")
        if turns := re.findall(r"Your turn to (bet|draw|set)", news):
            await self._do(self._rng.choice(MOVES[turns[-1]]))
        elif "D deals" in news:
            await self._do("d")
        elif "to be dealt in" in news:
            await self._do("bet 5")
        elif "JOIN" in news or "START" in news:
            await self._sit_down()
        elif "ext hand" in news or "No hand" in news or "waiting for players" in news:
            # After an outage a table waits half a minute for its callers, and these are back.
            for command in ("rebuy", "dealer on", "deal"):
                await self._do(command)

    async def _sit_down(self):
        tables = self._site.tables
        if self.game in ("video", "paigow"):
            await self._do("video" if self.game == "video" else "join paigow")
            return
        if self.game in tables and "You join" in await self._do(f"join {tables[self.game]}"):
            return
        if opened := re.search(r"Table (\d+) is open", await self._do(f"start {self.game}")):
            tables[self.game] = opened[1]
            await self._do("minai 1")
            await self._do("ai easy")  # It needs the worker as much, and the processor less.

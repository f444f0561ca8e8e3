"""Callers who play on whatever happens, and call another node when theirs goes."""

import asyncio
import re
from contextlib import suppress

from tests.faults.line import UNAVAILABLE, Line
from tests.faults.page_line import PageLine

THINKING_S = 0.15
MOVES = {
    "bet": ("call", "call", "call", "bet 2", "raise 2", "raise 4", "fold"),
    "draw": ("stand", "discard 1", "discard 2 4"),
    "set": ("house", "set 2 3", "set 6 7"),
}
ENDING = re.compile(r"\S+ (wins \d|loses \d|breaks even)|No win")
BETWEEN_HANDS = re.compile("ext hand|No hand|waiting for players")
UNSEATED = re.compile("JOIN|START")
KILLS_MISSED = 12
EXTRAS = 0.03  # the chance of a rebuy, and of a whisper, at each look at the table


class Regular:
    """Plays for chips from a wallet. `page` is for one who calls by the page's protocol."""

    has_account = True

    def __init__(self, name, game, site, *, page=False):
        self.name, self.game, self.page = name, game, page
        self.hands = 0  # that they saw end
        self.refusals = 0  # for want of the database
        self.rebuys = self.clicks = 0
        self.whispering = self.leaving = self.gone = False
        self.latest = []
        self._site, self._rng = site, site.rng
        self._line = self._node = self._token = None

    @property
    def warmed_up(self):
        """They have done each thing that they are here for."""
        moved = self.clicks if self.page else self._site.receipts.has_moved(self.name)
        return moved and (self.rebuys or not self._may_rebuy)

    @property
    def _may_rebuy(self):
        return self.game not in ("video", "paigow")

    async def play(self):
        while not self.gone:
            with suppress(ConnectionError):
                await self._visit()
            await asyncio.sleep(self._rng.uniform(0, THINKING_S))
            if self.game in ("stud", "video"):  # They start a worker, which costs far more than a node.
                await self._site.sit_out(KILLS_MISSED)

    async def _visit(self):
        self._node = node = self._rng.choice(self._site.ready())
        kind, port = (PageLine, node.web) if self.page else (Line, node.telnet)
        self._line = await kind.connect(port, self.name)
        try:
            await self._log_in()
            while not self.gone:
                await self._act()
                await asyncio.sleep(self._site.thinking_s * self._rng.uniform(0.5, 1.5))
        except ConnectionError:
            if "Hello, " not in (words := self._line.last_words()):
                self._hear(words)
            self._site.statements.note_mail(words)
        finally:
            await self._line.close()

    async def _log_in(self):
        if self.page:
            self._token = await self._line.log_in(self._token)
        else:
            self._site.statements.note_mail(await self._line.log_in())

    async def _do(self, command):
        self._hear(reply := await self._line.do(command))
        return reply

    def _hear(self, text):
        lines = [re.sub(r"^\[Table \d+\] ", "", line) for line in text.splitlines()]
        with self._site.hearing(self, text):
            self._site.statements.note(self.name, "\n".join(lines))
            for line in lines:
                self._site.receipts.note(self.name, line, pai_gow=self.game == "paigow")
        for line in lines:
            self.hands += bool(ENDING.match(line))
            self.rebuys += line.startswith("You add ")
            self.refusals += UNAVAILABLE in line
        self.latest = [*self.latest, *lines][-12:]

    async def _act(self):
        if self.leaving and await self._leave():
            self.gone = True
            return
        news = await self._do("turn")
        if turns := re.findall(r"Your turn to (bet|draw|set)", news):
            with self._site.in_flight(self._node):
                await (self._click() if self.page else self._do(self._choose(turns[-1])))
        else:
            await self._wait(news)
        if self._may_rebuy and (not self.rebuys or self._rng.random() < EXTRAS):
            with self._site.in_flight(self._node):
                await self._do(f"rebuy {self._rng.randint(1, 99)}")
        await self._whisper()

    def _choose(self, phase):
        return self._rng.choice(MOVES[phase])

    def _choose_button(self, moves):
        """Returns the move, and what follows its line."""
        move = self._rng.choice([moves[0], moves[0], *moves])
        return move, move.get("min") or " ".join(map(str, range(1, move.get("min_cards", 0) + 1)))

    async def _click(self):
        """As the page does: one of the view's moves, sent back with its table and turn."""
        if not ((view := self._line.view) and view["moves"]):
            return
        move, amount = self._choose_button(view["moves"])
        line = f"{move['line']} {amount}".strip()
        reply = await self._line.request("command", line=line, table=view["table"], turn=view["turn"])
        if reply["ok"]:
            self.clicks += 1
            self._site.statements.replied(self.name, view["hand"], move["line"])
        self._hear(self._line.last_words())

    async def _whisper(self):
        site = self._site
        if (
            self.has_account
            and not site.hushed
            and self._rng.random() < (EXTRAS if site.statements.whispers else 1)
        ):
            other = self._rng.choice(
                [each for each in site.regulars if each.has_account and each is not self]
            )
            self.whispering = True
            try:
                with site.in_flight(self._node):
                    await self._do(f"whisper {other.name} letter {next(site.statements.serials)}.")
            finally:
                self.whispering = False

    async def _wait(self, news):
        if "D deals" in news or "to be dealt in" in news:
            with self._site.in_flight(self._node):
                await self._do("d" if self.game == "video" else "bet 5")
        elif UNSEATED.search(news):
            await self._sit_down()
        elif BETWEEN_HANDS.search(news):
            await self._get_dealt_in()

    async def _get_dealt_in(self):
        # After an outage a table waits half a minute for its callers, and these are back.
        for command in ("rebuy", "sitin", "dealer on", "deal"):
            await self._do(command)

    async def _sit_down(self):
        tables = self._site.tables
        if self.game in ("video", "paigow"):
            await self._do("video" if self.game == "video" else "join paigow")
            return
        async with self._site.opening:
            if self.game in tables and "You join" in await self._do(f"join {tables[self.game]}"):
                return
            if opened := re.search(r"Table (\d+) is open", await self._do(f"start {self.game}")):
                tables[self.game] = opened[1]
                await self._do("ai easy")  # It needs the worker as much, and the processor less.
                if self.game != "stud":
                    await self._do("maxai 0")

    async def _leave(self):
        """False while there is play to finish first."""
        while "You aren't at any table" not in await self._do("quit all"):
            await asyncio.sleep(THINKING_S)
        return True

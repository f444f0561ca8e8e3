"""Callers who play one sit-and-go after another, each to its finish."""

import re

from tests.faults.regulars import Regular

ENTRANTS = 3
TERMS = ("stack 100", "levels 2 hands", "delay 0", f"entrants {ENTRANTS}")
BETS = (*["call"] * 7, "allin")


class Entrant(Regular):
    _may_rebuy = False

    def __init__(self, name, organiser, site, *, page=False):
        super().__init__(name, "draw", site, page=page)
        self._organiser = organiser
        self._entered = None

    def _choose(self, phase):
        if phase != "bet":
            return super()._choose(phase)
        return "allin" if self.leaving and self._rng.random() < 0.7 else self._rng.choice(BETS)

    def _choose_button(self, moves):
        move, amount = super()._choose_button([move for move in moves if move["line"] != "fold"])
        return move, move.get("max", amount) if self.leaving else amount

    async def _wait(self, news):
        if "SITIN" in news:
            await self._do("sitin")
        await self._enter()

    async def _enter(self):
        if (number := self._organiser.announced) != self._entered:
            with self._site.in_flight(self._node):
                reply = await self._do(f"register {number}")
            if re.search(r"You register|already|has closed|is over", reply):
                self._entered = number

    async def _leave(self):
        return self._organiser.gone


class Organiser(Entrant):
    def __init__(self, name, site):
        super().__init__(name, self, site)
        self.announced = None  # the number of the latest whose terms are set

    @property
    def _finishing(self):
        return self.leaving and self._site.statements.paid("prize")

    async def _enter(self):
        listing = await self._do("tournaments")
        if "No tournament is open" in listing:
            if not self._finishing:
                with self._site.in_flight(self._node):
                    await self._do(f"start sng {self.game} {self._rng.randint(50, 150)}")
        elif (listed := re.findall(r"^Tournament (\d+)", listing, re.MULTILINE)) and (
            self.announced is None or int(listed[-1]) > self.announced
        ):
            for command in TERMS:
                if "You set" not in await self._do(command):
                    return
            self.announced = int(listed[-1])

    async def _leave(self):
        return self._finishing and "No tournament is open" in await self._do("tournaments")

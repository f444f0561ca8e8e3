"""The cost of a move in a tournament of 1,000, of 100, and at cash tables: python -m benchmarks.tournament

Each has its own node and database. They take turns, a hand at each table, and are timed in CPU seconds.
"""

import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from time import process_time

from benchmarks.engine import choose
from door.games.poker import hand as engine
from door.games.poker.actions import Configure, Play
from door.games.tournament import actions as act
from tests.tournament.hall import open_hall

LARGE, SMALL = 1000, 100
CASH_TABLES, SEATS = 6, 8
DELAY_S, LEVEL_S = 3, 10
CASH_TARGET, SMALL_TARGET = 1.3, 1.5


class Meter:
    def __init__(self, hall):
        self.hall, self.node = hall, hall.node
        self.cpu_s = self.moves = self.hands = 0

    @property
    def move_us(self):
        return self.cpu_s / self.moves * 1e6

    async def players(self, count):
        players = [await self.hall.new_player() for _ in range(count)]
        for player in players:
            await self.hall.log_in(player)
        return players

    async def round(self):
        """One move at a time, so that a bigger room gains nothing by sharing commits."""
        began = process_time()
        for table_id in await self.table_ids():
            while (live := self.node.tables.cached(table_id)) and (hand := live.state.hand) and hand.actor:
                options = engine.options(hand)
                move = choose(self.hall.rng, options.call, None if options.no_raise else options.min_to)
                await self.node.runner.act(table_id, Play(hand.actor.player.id, move, hand.turn))
                self.moves += 1
        await self.hall.clock.advance(DELAY_S)
        self.cpu_s += process_time() - began


class Cash(Meter):
    async def open(self):
        self._ids = []
        for _ in range(CASH_TABLES):
            dealer, *others = await self.players(SEATS)
            self._ids.append((await self.node.cardroom.start(dealer, "holdem", None)).id)
            await self.node.runner.act(self._ids[-1], Configure(dealer, False, {"delay_s": DELAY_S}))
            for player in others:
                await self.node.cardroom.join(player, self._ids[-1], None)

    async def table_ids(self):
        for table_id in self._ids:
            for chair in (await self.node.tables.fresh(table_id)).state.callers:
                if not chair.chips:
                    await self.node.cardroom.rebuy(chair.player, table_id, None)
        return self._ids


class Event(Meter):
    async def open(self, entrants):
        host, *others = await self.players(entrants)
        self._number = await self.hall.announce(host, level_s=LEVEL_S, delay_s=DELAY_S)
        for player in others:
            await self.hall.submit(self._number, act.Register(player))
        await self.hall.submit(self._number, act.Begin(host, False))
        self.state = await self.hall.tournament(self._number)

    async def table_ids(self):
        return list(self.state.tables)

    async def round(self):
        if self.state.phase == "running":
            await super().round()
            self.state = await self.hall.tournament(self._number)


async def measure(folder):
    async with AsyncExitStack() as stack:
        halls = []
        for name in ("cash", "small", "large"):
            (folder / name).mkdir()
            halls.append(await stack.enter_async_context(open_hall(folder / name)))
        cash, small, large = Cash(halls[0]), Event(halls[1]), Event(halls[2])
        await cash.open()
        await small.open(SMALL)
        await large.open(LARGE)
        while "running" in (large.state.phase, small.state.phase):
            for meter in (cash, small, large):
                await meter.round()
        for meter in (cash, small, large):
            meter.hands = len(await meter.node.store.hands.recent(10**6, status="settled"))
            if faults := await meter.hall.problems(hands=100):
                raise SystemExit("\n".join(faults))
        return cash, small, large


def main():
    with tempfile.TemporaryDirectory() as folder:
        cash, small, large = asyncio.run(measure(Path(folder)))
    for name, meter in (("Cash tables", cash), (f"{SMALL} entrants", small), (f"{LARGE:,} entrants", large)):
        print(f"{name}: {meter.hands:,} hands, {meter.moves:,} moves, {meter.move_us:,.0f} µs a move")
    winner = next(each for each in large.state.entrants.values() if each.place == 1)
    print(f"{winner.player.name} wins {winner.prize:,} chips.")
    to_cash, to_small = large.move_us / cash.move_us, large.move_us / small.move_us
    print(f"Beside a cash table's: {to_cash:.2f}x (target {CASH_TARGET}x or less)")
    print(f"Beside {SMALL} entrants': {to_small:.2f}x (target {SMALL_TARGET}x or less)")
    sys.exit(to_cash > CASH_TARGET or to_small > SMALL_TARGET)


if __name__ == "__main__":
    main()

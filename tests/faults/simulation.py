"""A seeded night at a faulty installation: python -m tests.faults.simulation FIRST COUNT"""

import argparse
import asyncio
import logging
import tempfile
from collections import Counter, deque
from pathlib import Path
from random import Random

from door.services.accounts._presence import BEAT_S, LONG_SILENT_S
from door.services.node import DATABASE
from door.services.tables._steps import Live
from door.store.store import open_store
from tests.faults import repertoire
from tests.faults.books import check_chips
from tests.faults.gremlin import FATES
from tests.faults.receipts import GAMES, stored_hands
from tests.faults.world import World, seeded
from tests.support.pub import Pub

STEPS = 200
CALLERS = ("ann", "bob", "cy", "di", "ed", "flo")
NODES = ("east", "west", "north")
MOST_DEADLINES = 400  # that the tables may take to empty, once everyone has gone
MOST_IDLE_WAITS = 10


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))


class Night:
    def __init__(self, world, rng):
        self.world = world
        self.diary = deque(maxlen=15)
        self.hands = Counter()  # by kind of game
        self._rng = rng
        self._clock = world.pub.clock
        self._deeds = {self._move: 58, self._meddle: 22, self._wait: 8, self._redial: 7, self._upset: 2}

    async def _tables(self):
        rows = await self.world.store.tables.all_open()
        return [Live(row, GAMES[row.kind], GAMES[row.kind].decode(row.state)) for row in rows]

    async def open(self):
        for name in NODES:
            await self.world.start_node(name)
        for name in CALLERS:
            await self._call(name)

    async def step(self):
        world, rng = self.world, self._rng
        if rng.random() < 0.15:
            node = rng.choice(sorted(world.servers))
            [fate] = rng.choices(FATES, (6, 3, 4, 1, 1, 2))
            self.diary.append(f"a commit by {node}: {fate}")
            world.servers[node].gremlin.plan(fate, rng.randrange(4))
        [deed] = rng.choices(list(self._deeds), self._deeds.values())
        await deed()
        await self._clock.settle()
        for name, server in list(world.servers.items()):
            server.gremlin.calm()
            if server.gremlin.dead:
                await world.end_node(name, killed=True)
        while not world.servers or (len(world.servers) < len(NODES) and rng.random() < 0.1):
            name = rng.choice([name for name in NODES if name not in world.servers])
            self.diary.append(f"{name} starts")
            await world.start_node(name)
        in_step = rng.random() < 0.8  # Otherwise some callers act on old news.
        if in_step:
            await world.pub.settle()
        await world.listen()
        if in_step:
            world.secrecy.all_told()
        await check_chips(world.store, world.pub.state)

    async def _call(self, name):
        node = self._rng.choice(sorted(self.world.servers))
        self.diary.append(f"{name} calls {node}")
        await self.world.call(name, self.world.servers[node])

    async def _type(self, name, line):
        if name in self.world.lines:
            self.diary.append(f"{name}: {line}")
            await self.world.type(name, line)
        elif self._rng.random() < 0.5:
            await self._call(name)

    async def _move(self):
        rng, tables = self._rng, await self._tables()
        names = {player: name for name, player in self.world.ids.items()}
        moves = [
            (names[player], f"{live.row.number} {rng.choice(lines)}")
            for live in tables
            for player, lines in repertoire.wanted_moves(live)
            if player in names
        ]
        seated = {names.get(player) for live in tables for player in live.game.callers(live.state)}
        poker = [live.row.number for live in tables if live.row.kind == "poker"]
        moves += [(name, repertoire.seeking_line(rng, poker)) for name in CALLERS if name not in seated]
        if not moves or rng.random() < 0.05:
            moves = [(rng.choice(CALLERS), repertoire.seeking_line(rng, poker))]
        await self._type(*rng.choice(moves))

    async def _meddle(self):
        numbers = [live.row.number for live in await self._tables() if live.game.callers(live.state)]
        line = repertoire.any_line(self._rng, numbers, await self.world.store.hands.count())
        await self._type(self._rng.choice(CALLERS), line)

    async def _wait(self):
        seconds = self._rng.choice((1, 1, 2, 2, 3, 13))
        self.diary.append(f"{seconds} s pass")
        await self._clock.advance(seconds)

    async def _redial(self):
        name = self._rng.choice(CALLERS)
        if name in self.world.lines and self._rng.random() < 0.6:
            self.diary.append(f"{name}'s line drops")
            await self.world.hang_up(name)
        else:
            await self._call(name)

    async def _upset(self):
        name = self._rng.choice(sorted(self.world.servers))
        upset = self._rng.choice(("is killed", "is stopped", "and the rest stall"))
        self.diary.append(f"{name} {upset}")
        if upset == "and the rest stall":
            self._clock.jump(self._rng.choice((8, 70)))
            await self._clock.advance(0)
        else:
            await self.world.end_node(name, killed=upset == "is killed")

    async def close(self):
        """Everyone goes, still among faults. The clock alone must then end every hand and free every seat."""
        world, rng = self.world, self._rng
        self.diary.append("everyone goes")
        for name in list(world.lines):
            world.lines[name].server.gremlin.plan(rng.choice((None, "fails", "dies after")), rng.randrange(3))
            await world.hang_up(name)
        for name in list(world.servers):
            await world.end_node(name, killed=rng.random() < 0.5)
        await world.start_node("last")
        idle_waits = 0
        for _ in range(MOST_DEADLINES):
            busy = [live.row for live in await self._tables() if live.game.callers(live.state)]
            deadlines = [row.due_at for row in busy if row.due_at is not None]
            idle_waits += not deadlines
            if not busy or idle_waits > MOST_IDLE_WAITS:
                break
            self._clock.jump(max(0, min(deadlines) - self._clock.now()) if deadlines else LONG_SILENT_S)
            await self._clock.advance(1 if deadlines else BEAT_S)
        assert not busy, f"stuck: {[(row.number, row.kind, row.due_at) for row in busy]}"
        await check_chips(world.store, world.pub.state)
        hands = await stored_hands(world.store)
        unsettled = [(hand.id, hand.status, hand.note) for hand in hands if hand.status != "settled"]
        assert not unsettled, f"unsettled: {unsettled}"
        world.receipts.verify(hands, await world.store.accounts.all())
        problems = await world.pub.problems()
        assert not problems, problems
        self.hands.update(hand.kind for hand in hands)


async def simulate(seed, state, steps=STEPS):
    pub, errors = Pub(state), Errors()
    store = await open_store(state / DATABASE)
    night = Night(World(pub, store), Random(seed))
    logging.getLogger().addHandler(errors)
    try:
        with seeded(seed):
            await night.open()
            for _ in range(steps):
                await night.step()
                assert not errors.logged, errors.logged[0]
            await night.close()
            assert not errors.logged, errors.logged[0]
    except Exception as error:
        error.add_note("\n  ".join(["The last steps:", *night.diary]))
        error.add_note(f"Seed {seed}. To rerun: python -m tests.faults.simulation {seed} 1 --steps {steps}")
        raise
    finally:
        for line in night.world.lines.values():
            line.hang_up()
        await pub.close()
        await store.close()
        logging.getLogger().removeHandler(errors)
    return night


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--steps", type=int, default=STEPS)
    options = parser.parse_args()
    for seed in range(options.first, options.first + options.count):
        with tempfile.TemporaryDirectory() as folder:
            night = asyncio.run(simulate(seed, Path(folder), options.steps))
        world = night.world
        print(
            f"Seed {seed}: {night.hands.total()} hands, {world.struck.total()} spoiled commits,"
            f" {world.secrecy.cards_checked} cards, {world.receipts.count} acknowledgements,"
            f" transcript {world.digest.hexdigest()[:8]}",
            flush=True,
        )


if __name__ == "__main__":
    main()

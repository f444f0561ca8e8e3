"""Seeded tournaments on two real nodes and SQLite, with absences, late entries and nodes killed.

Tables play at once, as that finds the races. So a seed fixes the fields and the terms, but not every hand.
"""

import asyncio
from collections import Counter
from contextlib import closing, suppress
from unittest.mock import AsyncMock, patch

from door.errors import Refusal
from door.games._ids import tournament_id
from door.games.contract import Leave
from door.games.poker.actions import SitIn
from door.games.tournament import actions as act
from door.services.poker._runouts import Runouts
from door.store.errors import Unavailable
from tests.faults.gremlin import Gremlin
from tests.faults.world import seeded
from tests.tournament.hall import WALLET, open_hall
from tests.tournament.referee import Referee

GAMES = ("holdem", "holdem", "holdem", "omaha", "omaha8", "stud7", "razz", "draw", "triple", "jackpots")
MOST_ROUNDS = 3000
ROUND_S = 2


class Simulation:
    def __init__(self, hall, referee):
        self.hall, self.referee, self.rng = hall, referee, hall.rng
        self.seen = referee.seen
        self.fields = {}  # those who mean to enter each, by its number
        self.gremlins = {}
        self.dozing = set()  # online, but letting their clocks run out

    def rig(self, name):
        store = self.hall.nodes[name].store
        self.referee.watch(store)
        self.gremlins[name] = Gremlin(store, self.seen)

    def any_node(self):
        return self.rng.choice(list(self.hall.nodes.values()))

    async def open(self, entrants):
        hall, rng = self.hall, self.rng
        players = await asyncio.gather(*(hall.new_player() for _ in range(entrants)))
        game, late = rng.choice(GAMES), rng.choice((0, 0, 2, 4))
        terms = {
            "stack": rng.choice((15, 30, 45)),
            "max_players": min(rng.choice((2, 3, 4, 6, 8)), hall.node.cardroom.variants[game].max_players),
            "delay_s": rng.choice((0, 2)),
            "wait_s": 5,
            "timebank_s": 0,
            "bounty": rng.choice((0, 0, 25)),
            "late_levels": late,
            "reentries": rng.choice((0, 1)) if late else 0,
            **rng.choice(({"level_s": 10}, {"level_hands": 2})),
        }
        if entrants > 40:
            terms["max_players"] = max(terms["max_players"], 6)
        with_ais = entrants < 5 and not late and rng.random() < 0.3
        number = await hall.announce(players[0], game, sit_and_go=with_ais, **terms)
        self.fields[number] = players
        await asyncio.gather(*(hall.log_in(each, self.any_node()) for each in players if rng.random() < 0.85))
        for player in players[1 : max(2, entrants * 3 // 4) if late else entrants]:
            await hall.submit(number, act.Register(player), self.any_node())
        await hall.submit(number, act.Begin(players[0], False))

    async def _whim(self, number, state):
        """Something that an entrant or a sysop does, besides a move."""
        hall, rng = self.hall, self.rng
        player, roll = rng.choice(self.fields[number]), rng.random()
        node = hall.logins.get(player.id, [None])[0]
        if roll < 0.002 and len(self.fields[number]) < 20:  # A large one would seldom get to its end.
            await hall.node.tournaments.kill(await hall.node.tournaments.by_number(number), "sysop")
            self.seen["killed by a sysop"] += 1
        elif node is None:
            await hall.log_in(player, self.any_node())
        elif state.entry_is_open and player.id not in state.players_left:
            await hall.submit(number, act.Register(player), node)
            self.seen["re-entries" if player.id in state.entrants else "late entries"] += 1
        elif roll < 0.06:
            await hall.log_out(player)
            self.seen["absences"] += 1
        elif roll < 0.1:
            await node.runner.tell_tables_of(player.id, Leave(player.id))
        elif roll < 0.13:
            self.dozing.add(player.id)
        elif roll < 0.16:
            await hall.submit(number, act.Chop(player.id), node)
        elif roll < 0.4:
            self.dozing.discard(player.id)
            await node.runner.tell_tables_of(player.id, SitIn(player.id))

    async def _play(self, home, table_id):
        """As far as the table can go without the clock."""
        while table := self.referee.tables[home].get(table_id):
            actor = table.hand and table.hand.actor
            if table.hand and table.hand.phase == "over":
                for node in list(self.hall.nodes.values()):  # as each would on hearing of it
                    node.tables.forget(table_id)
                    await node.runner.carry_on(table_id)
            if not actor or actor.player.id not in self.hall.logins or actor.player.id in self.dozing:
                return
            await self.hall.move(table)

    async def _replace_the_dead(self):
        for name in [name for name, gremlin in self.gremlins.items() if gremlin.dead]:
            await self.hall.stop_node(name)
            if self.rng.random() < 0.3:
                await self.hall.clock.advance(15)  # The other takes it for dead.
            await self.hall.start_node(name)
            self.referee.look()
            self.rig(name)

    async def run(self, kill_chance):
        async def tried(work):
            with suppress(Refusal, Unavailable):
                await work

        hall, referee, rng = self.hall, self.referee, self.rng
        for _ in range(MOST_ROUNDS):
            if not referee.tournaments:
                break
            if rng.random() < kill_chance:
                fate = rng.choice(("dies before", "dies after", "dies after", "fails", "is retried"))
                rng.choice(list(self.gremlins.values())).plan(fate, rng.randrange(12))
            work = [self._play(home, table) for home, own in referee.tables.items() for table in own]
            for state in referee.tournaments.values():
                work += [self._whim(state.number, state) for _ in range(1 + state.left // 8)]
            await asyncio.gather(*map(tried, work))
            await hall.clock.advance(ROUND_S)
            await self._replace_the_dead()
            if referee.faults:
                raise referee.faults[0]
        assert not referee.tournaments, f"stuck: {[each.number for each in referee.tournaments.values()]}"
        for gremlin in self.gremlins.values():
            gremlin.plan(None)

    async def judge(self):
        hall = self.hall
        for number in self.fields:
            state = await hall.tournament(number)
            entrants, terms = state.entrants.values(), state.terms
            assert (state.id, state.phase, state.pool) == (tournament_id(number), "over", 0)
            places, place = Counter(each.place for each in entrants), 1
            while places:  # Those who tie use up the places below theirs.
                assert place in places, f"places: nobody finished at {place} in tournament {number}"
                self.seen["ties"] += places[place] > 1
                place += places.pop(place)
            entries = sum(each.entries for each in entrants)
            assert sum(each.prize for each in entrants) == entries * terms.buy_in, "prizes: not the pool"
            assert sum(each.bounties for each in entrants) == entries * terms.bounty, "prizes: bounties"
            for each in entrants:
                if not each.player.is_ai:
                    won = each.prize + each.bounties - each.entries * terms.cost
                    assert await hall.wallet(each.player) == WALLET + won, "prizes: a wallet is wrong"
            self.seen["tournaments"] += 1
        assert not await hall.node.store.tables.with_stacks()
        assert not await hall.problems()


async def simulate(seed, folder, fields, kill_chance=0.5):
    """A tournament for each size of field, all at once. Returns a count of what happened."""
    # The chances in a runout are only shown, and would take two thirds of the time.
    with seeded(seed), patch.object(Runouts, "_chances", AsyncMock(return_value=None)):
        async with open_hall(folder, seed=seed) as hall:
            await hall.start_node("west")
            with closing(Referee(folder)) as referee:
                simulation = Simulation(hall, referee)
                for name in hall.nodes:
                    simulation.rig(name)
                try:
                    for entrants in fields:
                        await simulation.open(entrants)
                    await simulation.run(kill_chance)
                    await simulation.judge()
                finally:
                    for name in list(hall.nodes):
                        await hall.stop_node(name)
                return simulation.seen

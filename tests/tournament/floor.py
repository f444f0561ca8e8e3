"""The tournament's machine on its own. A test plays the part of its tables."""

from collections import Counter

from msgspec import structs

from door.games._ids import tournament_id
from door.games.contract import Player
from door.games.poker._night import Night
from door.games.poker._orders import Bust
from door.games.poker.variants import site_variants
from door.games.tournament import actions as act
from door.games.tournament._state import Terms, Tournament
from door.games.tournament._structures import site_structures
from door.games.tournament.game import Tournaments
from tests.support.clock import START

STACK = 1000
HOST = Player(1, "p1")
_STRUCTURES = site_structures()
_HOLDEM = site_variants()["holdem"]


def player(number):
    return Player(number, f"p{number}")


class Floor:
    def __init__(self, entrants, *, seats=8, ais=0, sit_and_go=False, private=False, most=1000, **terms):
        usual = Terms(
            game=structs.replace(_HOLDEM, max_players=seats, max_ai=ais),
            buy_in=100,
            structure=_STRUCTURES.blinds["standard"],
            prize_table=_STRUCTURES.prizes["standard"],
            stack=STACK,
            level_s=60,
            entrants=most,
        )
        invited = tuple(map(player, range(1, entrants + 1)))
        self.now = START
        self.state = Tournament(
            id=tournament_id(1),
            number=1,
            sit_and_go=sit_and_go,
            host=HOST,
            terms=structs.replace(usual, **terms),
            opened_at=START,
            night=Night(code="code", host=HOST, active_at=START, invited=invited) if private else None,
        )
        self.events, self.tallies = [], []
        self.net = Counter()  # by the ledger, for each owner of a purse outside the pool
        self._game = Tournaments()
        self.do(act.Announce())
        for each in invited[1:]:
            self.do(act.Register(each))

    def do(self, action):
        ruling = self._game.step(self.state, action, self.now)
        self.state = ruling.state
        self.events += ruling.events
        self.tallies += ruling.tallies
        for source, target, chips, *_ in ruling.transfers:
            self.net[source.owner] -= 0 if source.table_id else chips
            self.net[target.owner] += 0 if target.table_id else chips
        assert self.state.pool == -sum(self.net.values())
        return ruling

    def set(self, **changes):
        return self.do(act.SetTerms(HOST, False, changes))

    def begin(self, **given):
        self.do(act.Begin(HOST, False, **given))
        return self

    def wait(self, seconds):
        """With a node running."""
        end = self.now + seconds
        while self.state.phase in ("open", "running") and (due := self._game.due_at(self.state)) <= end:
            self.now = due
            self.do(act.Due())
        self.now = end

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def tables(self):
        return list(self.state.tables)

    @property
    def sizes(self):
        return [len(record.players) for record in self.state.tables.values()]

    def at(self, table):
        return self.state.tables[table].players

    def stacks(self, table):
        return {each: self.state.entrants[each].stack for each in self.at(table)}

    def report(self, table, stacks=None, busts=(), hands=0):
        return self.do(act.Report(table, tuple((stacks or self.stacks(table)).items()), busts, hands))

    def bust(self, table, *losers, by=None):
        """The table's first player wins, unless others are named. With no losers, its last one loses."""
        stacks, losers, by = self.stacks(table), losers or self.at(table)[-1:], by or self.at(table)[:1]
        busts = tuple(Bust(loser, stacks[loser], by) for loser in losers)
        for loser in losers:
            stacks[by[0]] += stacks[loser]
            stacks[loser] = 0
        return self.report(table, stacks, busts)

    def result(self, *players):
        return [(self.state.entrants[each].place, self.state.entrants[each].prize) for each in players]

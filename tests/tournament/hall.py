"""Real nodes with no listeners, and entrants who play by a script."""

from contextlib import asynccontextmanager
from random import Random

from door.chips import Purse
from door.games.contract import Player, Return
from door.games.poker import hand as engine
from door.games.poker.actions import Play
from door.games.poker.moves import Call, Discard, Fold, RaiseTo
from door.games.tournament import actions as act
from door.services.node import Node
from door.services.tables import problems
from door.settings.model import Ai, Settings
from tests.support.clock import ManualClock

WALLET = 10_000


def scripted(rng, options, boldness):
    """`boldness` is the chance of the biggest raise, and of a call."""
    if options.phase == "draw":
        return Discard()
    if options.phase == "bet" and not options.no_raise and rng.random() < boldness:
        return RaiseTo(options.max_to)
    return Fold() if options.call and rng.random() >= boldness else Call()


class Hall:
    def __init__(self, state, seed=0, boldness=0.7, database=None):
        self.state, self.database, self.boldness = state, database, boldness
        self.rng = Random(seed)
        self.clock = ManualClock()
        self.nodes = {}
        self.logins = {}  # each online player's node and login, by their id
        self._accounts = 0

    @property
    def node(self):
        return next(iter(self.nodes.values()))

    async def start_node(self, name):
        node = await Node.open(
            self.state, Settings(ai=Ai(pace_seconds=0)), self.clock, database=self.database
        )
        node.runner.movers["poker"] = (self._ai_move,)  # which spares starting a worker
        self.nodes[name] = node
        self.clock.settlers.append(node.tasks.idle)
        await node.start(name)
        return node

    async def stop_node(self, name):
        node = self.nodes.pop(name)
        self.clock.settlers.remove(node.tasks.idle)
        self.logins = {player: own for player, own in self.logins.items() if own[0] is not node}
        await node.close()

    async def _ai_move(self, view, player):
        return Play(player.id, scripted(self.rng, view.hand.options, self.boldness), view.hand.turn)

    async def new_player(self):
        self._accounts += 1
        name = f"entrant{self._accounts}"
        account = await self.node.store.accounts.create(
            name, name, "", sysop=False, chips=WALLET, address="test", at=self.clock.now()
        )
        return Player(account.id, name)

    async def log_in(self, player, node=None):
        node = node or self.node
        login = node.presence.new_login(player, "test", "test")
        await node.presence.log_in(login)
        self.logins[player.id] = node, login
        await node.runner.tell_tables_of(player.id, Return(player.id))

    async def log_out(self, player):
        node, login = self.logins.pop(player.id)
        await node.presence.log_out(login)

    async def announce(self, host, game="holdem", *, sit_and_go=False, private=False, **terms):
        """Returns its number."""
        rules = self.node.cardroom.rules_for(game)
        row = await self.node.tournaments.start(host, rules, None, sit_and_go=sit_and_go, private=private)
        if terms:
            await self.submit(-row.number, act.SetTerms(host, False, terms))
        return -row.number

    async def submit(self, number, action, node=None):
        desk = (node or self.node).tournaments
        await desk.submit(await desk.by_number(number), action)

    async def tournament(self, number):
        return (await self.node.tournaments.by_number(number)).state

    async def move(self, table):
        """For the caller whose turn it is."""
        hand = table.hand
        player = hand.actor.player.id
        move = scripted(self.rng, engine.options(hand), self.boldness)
        await self.logins[player][0].runner.act(table.id, Play(player, move, hand.turn))

    async def wallet(self, player):
        return await self.node.store.ledger.balance(Purse(player.id))

    async def problems(self, hands=10**9):
        """What `pokerdoor check` finds."""
        node = self.node
        return [each async for each in problems(node.store, node.tables.games, hands, lambda: None)]


@asynccontextmanager
async def open_hall(state, **options):
    hall = Hall(state, **options)
    try:
        await hall.start_node("east")
        yield hall
    finally:
        for name in list(hall.nodes):
            await hall.stop_node(name)

"""A node with no listeners, and people whose sink is a list. Nothing here imports a network or a screen."""

from contextlib import asynccontextmanager

from door.games.contract import Player
from door.services.node import GAMES, Node
from door.session import Session, TableEvents
from door.settings.model import Ai, Settings
from tests.support.clock import ManualClock


class Person:
    def __init__(self, node, account):
        self.news = []
        self.player = Player(account.id, account.name)
        self.session = Session(node, self.player, self.news.append)
        self.tables, self.chat = self.session.tables, self.session.chat

    def got(self, kind):
        return [each for each in self.news if isinstance(each, kind)]

    def events(self, kind=object):
        return [event for news in self.got(TableEvents) for event in news.events if isinstance(event, kind)]

    async def view(self):
        return (await self.tables.find()).view(self.player.id)

    async def move(self, action):
        await self.tables.move(self.tables.own(), action)


class Room:
    def __init__(self, node):
        self.node, self.clock = node, node.clock

    async def person(self, name):
        accounts = self.node.accounts
        account = await accounts.find(name) or await accounts.create(name, "correct horse", "127.0.0.1")
        person = Person(self.node, account)
        await person.session.log_in(account, "test", "127.0.0.1")
        return person


@asynccontextmanager
async def open_room(state, clock=None, games=GAMES, database=None):
    clock = clock or ManualClock()
    node = await Node.open(state, Settings(ai=Ai(pace_seconds=0)), clock, database=database, games=games)
    clock.settlers.append(node.tasks.idle)
    try:
        await node.start("test")
        yield Room(node)
    finally:
        clock.settlers.remove(node.tasks.idle)
        await node.close()

"""Sits between a node and its database, and spoils the commits that it is told to."""

from contextlib import asynccontextmanager

from door.store.errors import Interrupted, Unavailable

FATES = ("fails", "is retried", "is repeated", "dies before", "dies after", "outage")


class Gremlin:
    def __init__(self, store, struck):
        self.dead = False
        self._struck = struck  # a count of each fate
        self._fate, self._spared = None, 0
        self._changes = []
        self._transaction, store._driver.transaction = store._driver.transaction, self._spoiled
        self._commit, store.tables.commit = store.tables.commit, self._repeating

    def plan(self, fate, spared=0):
        """The fate of a commit, after `spared` good ones. An outage lasts until the next plan."""
        self._fate, self._spared = fate, spared

    def calm(self):
        if self._fate == "outage":
            self._fate = None

    def _strikes(self, *fates):
        if self._fate not in fates:
            return None
        self._spared -= 1
        if self._spared >= 0:
            return None
        fate = self._fate
        self._fate = fate if fate == "outage" else None
        self._struck[fate] += 1
        return fate

    @asynccontextmanager
    async def _spoiled(self, **options):
        if self.dead:
            raise Unavailable("This node is dead.")
        fate = self._strikes("fails", "is retried", "dies before", "dies after", "outage")
        async with self._transaction(**options) as tx:
            yield tx
            self.dead = fate == "dies before"
            if fate not in (None, "dies after"):
                raise (Interrupted if fate == "is retried" else Unavailable)("The commit failed.")
        if fate == "dies after":
            self.dead = True
            raise Unavailable("This node is dead.")

    async def _repeating(self, change):
        await self._commit(change)
        self._changes = [*self._changes[-3:], change]
        if self._strikes("is repeated"):
            for again in self._changes:  # The older ones come late, after other moves.
                await self._commit(again)

"""Reads the database after every transaction, and holds each tournament to its rules."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import asynccontextmanager

from door.games._ids import home_of
from door.games.poker.game import Poker
from door.games.tournament.game import Tournaments
from door.services.node import DATABASE

_DECODERS = {game.kind: game.decode for game in (Poker(), Tournaments())}


class Referee:
    def __init__(self, state):
        self.tournaments = {}  # the open ones, by id
        self.tables = defaultdict(dict)  # by their tournament's id, then their own
        self.faults = []
        self.seen = Counter()
        self._db = sqlite3.connect(state / DATABASE, isolation_level=None)
        self._versions = {}
        self._fit = set()  # the tables that have been fit to deal since their players or their hand changed

    def close(self):
        self._db.close()

    def watch(self, store):
        transaction = store._driver.transaction

        @asynccontextmanager
        async def watched(**options):
            async with transaction(**options) as tx:
                yield tx
            try:
                self.look()
            except AssertionError as fault:  # The store's writer would swallow it.
                self.faults.append(fault)

        store._driver.transaction = watched

    def look(self):
        self._db.execute("BEGIN")
        try:
            versions = dict(self._db.execute("SELECT id, version FROM tables WHERE NOT closed"))
            changed = {table for table, _ in versions.items() ^ self._versions.items()}
            self._versions = versions
            dealt = {table for table in changed if self._read(table)}
            for home in {home_of(table) for table in changed}:
                self._judge(home, dealt)
        finally:
            self._db.execute("COMMIT")

    def _read(self, table_id):
        """True if a hand has been dealt there."""
        home = home_of(table_id)
        known = self.tournaments if table_id == home else self.tables[home]
        before = known.pop(table_id, None)
        if table_id not in self._versions:
            self.seen["tables closed"] += table_id != home
            return False
        kind, stored = self._db.execute("SELECT kind, state FROM tables WHERE id = ?", (table_id,)).fetchone()
        now = known[table_id] = _DECODERS[kind](stored)
        if table_id == home or before is None:
            return False
        if now.duty.stopped or len(now.chairs) != len(before.chairs) or before.hand:
            self._fit.discard(table_id)
        return bool(now.hand and not before.hand)

    def _judge(self, home, dealt):
        state, tables = self.tournaments.get(home), self.tables[home].values()
        if state is None or state.phase != "running":
            assert not tables, "seats: tables outlive their tournament"
            return
        self.seen["steps"] += 1
        self.seen["steps hand for hand"] += state.hand_for_hand
        chips = state.terms.stack * sum(entrant.entries for entrant in state.entrants.values())
        assert sum(chair.chips for table in tables for chair in table.chairs) == chips, "chips: at the tables"
        [(in_ledger,)] = self._db.execute(
            "SELECT SUM(chips) FROM balances WHERE table_id > ? AND table_id <= ?",
            (home, home + state.tables_opened),
        )
        assert in_ledger == chips, "chips: in the ledger"

        out = {player for group in state.unplaced for player in group}
        out |= {bust.player for busts in state.busts.values() for bust in busts}
        playing = [player for player, each in state.entrants.items() if not each.place and player not in out]
        seated = [chair.player.id for table in tables for chair in table.chairs]
        assert sorted(seated) == sorted(playing), "seats: a player is at two tables, or at none"

        sizes, seats = [len(table.chairs) for table in tables], state.terms.game.max_players
        least, most, spare = min(sizes), max(sizes), len(seated) <= seats * (len(sizes) - 1)
        assert most <= seats, "seats: a table is overfull"
        for table in tables:
            if not spare and most - 1 <= len(table.chairs) <= least + 1 and not table.duty.must_report:
                self._fit.add(table.id)
            if table.id in dealt:
                self.seen["hands"] += 1
                assert table.id in self._fit, f"balance: {len(table.chairs)} were dealt in, among {sizes}"
            if table.hand:
                self._fit.discard(table.id)
        if all(table.duty.stopped for table in tables):
            assert most - least <= 1 and not spare, f"balance: all have stopped at {sizes}"

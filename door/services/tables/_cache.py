"""The latest version of each table that this node has seen, and its locks on them."""

import asyncio
from collections.abc import Sequence
from weakref import WeakValueDictionary

from door.games.contract import Event
from door.services.tables._steps import Live
from door.store.records import table_of_stream


class TableCache:
    def __init__(self) -> None:
        self._lives: dict[int, Live] = {}
        self.get = self._lives.get
        # By the last listing. They may be followed by nobody here, so no event says when they go stale.
        self.listed: dict[int, Live] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._kept_locks: dict[int, asyncio.Lock] = {}  # so that a table in play needs no new one each move

    def remember(self, live: Live) -> Live:
        known = self._lives.get(live.row.id)
        if known is None or known.row.version <= live.row.version:
            self._lives[live.row.id] = live
        return live

    def outdate(self, stream: str, seq: int, events: Sequence[Event]) -> None:
        if (live := self._lives.get(table_of_stream(stream))) and live.row.version < seq:
            del self._lives[live.row.id]

    def forget(self, table_id: int | None = None) -> None:
        """One table, or all of them."""
        for held in (self._lives, self.listed, self._kept_locks):
            if table_id is None:
                held.clear()
            else:
                held.pop(table_id, None)

    def as_late_as(self, table_id: int, version: int) -> Live | None:
        for live in (self.listed.get(table_id), self._lives.get(table_id)):
            if live and live.row.version >= version:
                return live
        return None

    def lock(self, table_id: int) -> asyncio.Lock:
        if (lock := self._kept_locks.get(table_id)) is None:
            lock = self._kept_locks[table_id] = self._locks.setdefault(table_id, asyncio.Lock())
        return lock

"""A caller's tables as last known. One that another node has changed is fetched, and drawn again."""

from contextlib import suppress

from commands._crowd_load import load_together
from commands._viewer import Viewer
from door.services.tables import Live, TableClosed
from door.session import FollowedTable


class KnownTables:
    def __init__(self, caller: Viewer) -> None:
        self.stale = True
        self._caller = caller
        self._live: Live | None = None
        self._loading = False
        self._fetching: set[int] = set()

    def main(self, main: FollowedTable | None) -> Live | None:
        if main is None or (self._live and self._live.row.id != main.id):
            self._live, self.stale = None, True
        if main and self.stale:
            node = self._caller.node
            if live := node.tables.cached(main.id):
                self._live, self.stale = live, False
            elif not self._loading:
                self._loading, self.stale = True, False
                node.tasks.spawn(self._load(main.id))
        return self._live

    def other(self, table: FollowedTable) -> Live | None:
        node = self._caller.node
        if (live := node.tables.cached(table.id)) is None and table.id not in self._fetching:
            self._fetching.add(table.id)
            node.tasks.spawn(self._fetch(table.id))
        return live

    async def _load(self, table_id: int) -> None:
        try:
            with suppress(TableClosed):
                live, known = await load_together(self._caller.node.tables, table_id), self._live
                if not known or known.row.id != table_id or known.row.version < live.row.version:
                    self._live = live
        finally:
            self._loading = False
            self._caller.terminal.refresh()

    async def _fetch(self, table_id: int) -> None:
        try:
            with suppress(TableClosed):
                await self._caller.node.tables.load(table_id)
                self._caller.terminal.refresh()
        finally:
            self._fetching.discard(table_id)

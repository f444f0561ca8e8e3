"""How the tournament of the table on the screen stands."""

from contextlib import suppress

from commands._viewer import Viewer
from door._memo import by_identity
from door.games._ids import home_of, is_in_tournament
from door.games.tournament.view import Standings
from door.services.tables import Live, TableClosed

_NOBODY = 0


@by_identity
def _view(live: Live) -> Standings:
    """Sorting a big field once serves everyone in it."""
    standings: Standings = live.view(_NOBODY)
    return standings


class StandingsFrame:
    def __init__(self, caller: Viewer) -> None:
        self._caller = caller
        self._last: Standings | None = None
        self._fetching = False

    def of(self, table: Live | None) -> Standings | None:
        """As last known. If another node has changed it, it is fetched and drawn again."""
        if table is None or not is_in_tournament(table.row.id):
            return None
        node, home = self._caller.node, home_of(table.row.id)
        if live := node.tables.cached(home):
            self._last = _view(live)
        elif not self._fetching:
            self._fetching = True
            node.tasks.spawn(self._fetch(home))
        return self._last if self._last and self._last.id == home else None

    async def _fetch(self, tournament: int) -> None:
        try:
            with suppress(TableClosed):
                self._last = _view(await self._caller.node.tables.load(tournament))
                self._caller.terminal.refresh()
        finally:
            self._fetching = False

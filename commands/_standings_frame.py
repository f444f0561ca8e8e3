"""How the tournament of the table on the screen stands."""

from contextlib import suppress

from commands._crowd_load import load_together
from commands._viewer import Viewer
from commands._watched import WATCHER
from door._memo import by_identity
from door.games._ids import home_of, is_in_tournament
from door.games.tournament.view import Standings
from door.screen.tournament._strip import Field
from door.services.tables import Live, TableClosed


@by_identity
def _view(live: Live) -> Standings:
    """Sorting a big field once serves everyone in it."""
    standings: Standings = live.view(WATCHER)
    return standings


@by_identity
def _fields(table: Live) -> dict[int, Field]:
    """By the id of the standings, which each holds."""
    return {}


def field_at(table: Live, standings: Standings) -> Field:
    fields = _fields(table)
    if (field := fields.get(id(standings))) is None:
        fields.clear()
        field = fields[id(standings)] = Field(standings, table.game.stacks(table.state))
    return field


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
                self._last = _view(await load_together(self._caller.node.tables, tournament))
                self._caller.terminal.refresh()
        finally:
            self._fetching = False

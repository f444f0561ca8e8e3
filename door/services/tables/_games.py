"""A game is one record. Nothing else needs to know which games there are."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from door.clock import Clock
from door.games.contract import Closed, Game, Player
from door.services.runtime import Worker
from door.services.tables._runner import AiMove, Runner
from door.services.tables._steps import Live
from door.services.tables._tables import Tables
from door.settings.model import Settings
from door.store.records import TableRow
from door.store.store import Store


class GameService:
    """Opens a game's tables and seats its players, finding out for the machine what it can't."""

    movers: Sequence[AiMove] = ()  # who plays for the house, best first; the last must not fail

    async def sit(self, player: Player, live: Live, buy_in: int | None) -> None:
        raise NotImplementedError

    async def stop_watching(self, player: Player, table: Live) -> None:
        """At a private table, where they may have been waiting for a seat."""

    async def update(self, live: Live) -> bool:
        """Before a table is looked at, take up what the sysop has changed. True if there was something."""
        return False

    def sequel(self, player: Player, table_id: int, closed: Closed) -> Awaitable[TableRow] | None:
        """Opens the table that a seated player moves on to when theirs closes, if there is one."""
        return None

    def reserved(self) -> Collection[int]:
        """The numbers of the house's own tables."""
        return ()

    async def open_reserved(self, number: int) -> Live:
        """One of the `reserved` tables, opened or brought up to date if need be."""
        raise NotImplementedError

    async def with_reserved(self, tables: list[Live]) -> list[Live]:
        """Given every open table, the same once the house's own are open and up to date."""
        return tables

    def read_files(self, state: Path) -> Callable[[], None]:
        """Read the site's files, or raise SetupError. Nothing changes until the result is called."""
        return lambda: None


class GameParts(NamedTuple):
    """What a game's service may be built from."""

    store: Store
    tables: Tables
    runner: Runner
    worker: Worker
    clock: Clock
    settings: Callable[[], Settings]


class GameRecord(NamedTuple):
    """`front`, `verbs` and `wire` are given as `module:name`, so that only their clients load them."""

    kind: str
    machine: Callable[[Callable[[], Settings]], Game[Any]]
    service: Callable[[GameParts], GameService]
    front: str
    verbs: str  # at its tables, these take the place of others of the same names
    joined: Literal["freely", "by number", "never"] = "freely"  # a bare JOIN looks only at the first kind
    wire: str = ""  # makes a player's `view` message from a state; without it, they get the front's text

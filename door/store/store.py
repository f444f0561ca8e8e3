"""The store as the services see it."""

import asyncio
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

from door.errors import SetupError
from door.store._bots import Bots
from door.store._guests import Guests
from door.store._habits import Habits
from door.store._roster import Roster
from door.store._tokens import Tokens
from door.store.accounts import Accounts
from door.store.chat import Chat
from door.store.checks import find_problems
from door.store.counters import issue_ids
from door.store.driver import Driver
from door.store.hands import Hands
from door.store.house import House
from door.store.ledger import Ledger
from door.store.preferences import Preferences
from door.store.presence import Presence
from door.store.sqlite_setup import open_sqlite
from door.store.ssh_keys import SshKeys
from door.store.streams import Streams
from door.store.tables import Tables
from door.store.tallies import Tallies
from door.store.writer import Writer

LOCK_WAIT_S = 30.0


class Store:
    """A write is durable when it returns. Any call may raise `Unavailable`."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._writer = Writer(driver)
        self._closing: asyncio.Task[None] | None = None
        self._held = ExitStack()  # let go once the database is closed
        self.tables = Tables(driver, self._writer)
        self.hands = Hands(driver)
        self.habits = Habits(driver)
        self.ledger = Ledger(driver, self._writer)
        self.tallies = Tallies(driver, self._writer)
        self.streams = Streams(driver, self._writer)
        self.accounts = Accounts(driver, self._writer)
        self.roster = Roster(driver, self._writer)
        self.guests = Guests(driver, self._writer)
        self.bots = Bots(driver, self._writer)
        self.ssh_keys = SshKeys(driver, self._writer)
        self.tokens = Tokens(driver, self._writer)
        self.house = House(driver, self._writer)
        self.presence = Presence(driver, self._writer)
        self.preferences = Preferences(driver, self._writer)
        self.chat = Chat(driver, self._writer)

    @property
    def writes_waiting(self) -> int:
        return self._writer.waiting

    async def next_id(self, name: str) -> int:
        """The next of a named series that starts at 1 and never repeats, on any node."""
        issued: int = await self._writer.submit(issue_ids, name)
        return issued

    async def now(self) -> float | None:
        """The database's time, if nodes can be on machines whose clocks differ."""
        return await self._driver.now()

    async def problems(self) -> list[str]:
        """One line for each fault in the stored data. Safe while nodes run."""
        return await find_problems(self._driver)

    async def back_up(self, target: Path) -> None:
        """Write a consistent copy, or raise `SetupError` and leave `target` as it was."""
        await self._driver.back_up(target)

    async def close(self) -> None:
        """Commit what has queued, then disconnect, even if the caller is cancelled meanwhile."""
        if self._closing is None:
            self._closing = asyncio.create_task(self._shut_down())
        await asyncio.shield(self._closing)

    async def _shut_down(self) -> None:
        try:
            await self.streams.close()
            await self._writer.close()
        finally:
            with self._held:
                await self._driver.close()


async def open_store(
    database: Path | str,
    *,
    create: bool = True,
    lock_wait_s: float = LOCK_WAIT_S,
    backups: Path | None = None,
) -> Store:
    """Open and migrate a SQLite file or a PostgreSQL database, or raise `SetupError` and change nothing.

    With `backups`, a migration first puts a backup in that folder.
    """
    if isinstance(database, Path):
        return Store(await open_sqlite(database, create=create, lock_wait_s=lock_wait_s, backups=backups))
    require_postgres(database)
    from door.store.postgres_setup import open_postgres

    return Store(await open_postgres(database, create=create, lock_wait_s=lock_wait_s, backups=backups))


def require_postgres(url: str) -> None:
    if not url.startswith(("postgresql://", "postgres://")):
        raise SetupError("A database's address starts with postgresql://. For SQLite, give only --state.")
    if find_spec("asyncpg") is None:
        raise SetupError("PostgreSQL needs an extra. In pokerdoor's folder: pip install '.[postgres]'")

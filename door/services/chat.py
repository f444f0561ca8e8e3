"""Chat across nodes."""

from collections.abc import Callable
from pathlib import Path

from door.clock import Clock
from door.services.feed import Feed
from door.services.tasks import Tasks
from door.settings.model import Settings
from door.store.store import Store


class Chat:
    def __init__(
        self, store: Store, feed: Feed, clock: Clock, tasks: Tasks, settings: Callable[[], Settings]
    ) -> None:
        self._store = store

    async def start(self) -> None:
        """As the node starts."""

    def read_files(self, state: Path) -> Callable[[], None]:
        """Read the site's files, or raise SetupError. Nothing changes until the result is called."""
        return lambda: None

"""What the lobby shows."""

from door.clock import Clock
from door.services.lobby._seasons import Seasons
from door.services.runtime import Tasks
from door.store.store import Store


class Lobby:
    def __init__(self, store: Store, seasons: Seasons, clock: Clock, tasks: Tasks) -> None:
        self._store = store
        self._seasons = seasons
        self._clock = clock
        self._tasks = tasks

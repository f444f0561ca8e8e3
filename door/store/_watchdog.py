"""Notices that the database has stopped answering, so that callers are told and not left waiting."""

import asyncio
from collections.abc import Callable

PATIENCE_S = 7.0  # outlasts a restart, and leaves time to tell a caller within ten seconds
TICK_S = 0.25


class Watchdog:
    """Once patience has run out it gives up at every tick, until there is an answer or nothing is waiting.

    So commands that queue for one table don't each wait the whole time. It counts ticks, and not time,
    so that a node which was itself paused doesn't blame the database.
    """

    def __init__(self, is_waiting: Callable[[], object], give_up: Callable[[], None]) -> None:
        self._is_waiting = is_waiting
        self._give_up = give_up
        self._ticks = 0
        self._timer: asyncio.TimerHandle | None = None

    def watch(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(TICK_S, self._tick)

    def answered(self) -> None:
        self._ticks = 0

    def _tick(self) -> None:
        self._timer = None
        if not self._is_waiting():
            self._ticks = 0
            return
        self._ticks += 1
        self.watch()
        if self._ticks * TICK_S >= PATIENCE_S:
            self._give_up()

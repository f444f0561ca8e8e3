"""A node's background work, kept where it can be waited for and stopped."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from door.clock import Clock, Timer
from door.store.errors import Unavailable

log = logging.getLogger(__name__)

Job = Coroutine[Any, Any, object]


class Tasks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._running: set[asyncio.Task[object]] = set()
        self._repeats: dict[object, Timer] = {}
        self.stopped = False

    def spawn(self, job: Job) -> None:
        if self.stopped:
            job.close()
            return
        task = asyncio.create_task(job)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Unavailable):
            log.warning("the database is unavailable: %s", error)
        elif error:
            log.error("background work failed", exc_info=error)

    def every(self, seconds: float, work: Callable[[], Job]) -> None:
        """Repeat, counting from the end of each run so that runs never pile up."""

        async def run() -> None:
            try:
                await work()
            finally:
                if not self.stopped:
                    arm()

        def arm() -> None:
            self._repeats[work] = self._clock.call_at(self._clock.now() + seconds, lambda: self.spawn(run()))

        arm()

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def stop(self) -> None:
        """Start nothing more, and let what has begun finish."""
        self.stopped = True
        for timer in self._repeats.values():
            timer.cancel()
        await self.idle()

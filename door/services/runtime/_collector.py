"""Python's cycle collector, set so that it never stops thousands of callers for long.

Play and chat make no cycles. Calls do, and `door._cycles` frees those one at a time.
"""

import asyncio
import gc
import sys
import weakref
from collections import deque

from door import _cycles
from door.services.runtime._tasks import Tasks

YOUNG_OBJECTS = 1000
# Python counts objects made less those freed, so in steady play the young pile up without tripping that.
YOUNG_S = 0.05
NEVER = 2**30
FREE_S = 1
_REST_S = 0.004  # after each call, or a crowd that left would slow those who stay
LOOK_S = 30
GROWTH = 1.05
BLOCKS_A_CALL = 3000  # several times what one holds


class Collector:
    def __init__(self) -> None:
        self._shared = _cycles.shared_objects()
        self._blocks = sys.getallocatedblocks()
        self._lingering: deque[weakref.ref[object]] = deque()

    async def collect_young(self) -> None:
        gc.collect(1)

    async def free_ended_calls(self) -> None:
        self._lingering += await self._free(_cycles.calls.ended)

    async def look_for_leaks(self) -> None:
        """A full collection stops everyone, so it waits for growth that the open calls can't account for."""
        await self._free(self._lingering)
        blocks = sys.getallocatedblocks()
        if blocks > self._blocks * GROWTH + BLOCKS_A_CALL * len(_cycles.calls.open):
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)

    async def _free(self, calls: deque[weakref.ref[object]]) -> list[weakref.ref[object]]:
        """Returns those that something still holds, such as a task that has yet to finish."""
        held = []
        for _ in range(len(calls)):
            if not _cycles.free(call := calls.popleft(), self._shared):
                held.append(call)
            await asyncio.sleep(_REST_S)
        return held


def calm_the_collector(tasks: Tasks) -> None:
    gc.collect()
    collector = Collector()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 0, NEVER)
    tasks.every(YOUNG_S, collector.collect_young)
    tasks.every(FREE_S, collector.free_ended_calls)
    tasks.every(LOOK_S, collector.look_for_leaks)

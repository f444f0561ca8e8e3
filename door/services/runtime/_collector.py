"""Python's cycle collector, set for a server that holds thousands of callers."""

import gc
import sys

from door.services.runtime._tasks import Tasks

# By default a busy server walks every caller's objects several times a second, for a quarter of its time.
YOUNG_OBJECTS = 20_000
NEVER = 2**30
LOOK_S = 30
GROWTH = 1.05


def calm_the_collector(tasks: Tasks) -> None:
    """A full collection stops everyone, so it waits until there may be something to free."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 1, NEVER)
    blocks = sys.getallocatedblocks()

    async def collect() -> None:
        nonlocal blocks
        if sys.getallocatedblocks() > blocks * GROWTH:
            gc.collect()
            blocks = sys.getallocatedblocks()

    tasks.every(LOOK_S, collect)

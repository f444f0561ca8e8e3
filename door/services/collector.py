"""Python's cycle collector, set for a server that holds thousands of callers."""

import gc

from door.services.tasks import Tasks

# By default a busy server walks every caller's objects several times a second, for a quarter of its time.
YOUNG_OBJECTS = 20_000
NEVER = 2**30
FULL_COLLECTION_S = 30


def calm_the_collector(tasks: Tasks) -> None:
    async def collect() -> None:
        gc.collect()

    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 1, NEVER)
    tasks.every(FULL_COLLECTION_S, collect)

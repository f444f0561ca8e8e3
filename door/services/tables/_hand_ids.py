"""Numbers for hands, taken from the store in blocks while they go fast."""

import asyncio
from collections.abc import Iterator

from door.clock import Clock
from door.store.store import Store

BUSY = 16  # hands in a second. Below that, numbers have no gaps and are in the order dealt.
FRESH_S = 1  # An older number would sort before hands that other nodes have dealt since.


class HandIds:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._block: Iterator[int] = iter(())
        self._block_at = self._second_began_at = clock.now()
        self._this_second = self._last_second = 0
        self._refilling = asyncio.Lock()

    async def take(self) -> int:
        now = self._clock.now()
        if (age_s := now - self._second_began_at) >= 1:
            self._last_second = self._this_second if age_s < 2 else 0
            self._this_second, self._second_began_at = 0, now
        self._this_second += 1
        if self._last_second < BUSY:
            return await self._store.next_id("hand")
        async with self._refilling:
            if self._clock.now() - self._block_at < FRESH_S and (hand_id := next(self._block, None)):
                return hand_id
            size = max(BUSY, self._last_second) // 2  # The pace may have dropped while this waited.
            # Requests that queue together share one statement.
            ids = await asyncio.gather(*(self._store.next_id("hand") for _ in range(size)))
            self._block, self._block_at = iter(sorted(ids)), self._clock.now()
            return next(self._block)

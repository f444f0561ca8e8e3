"""A clock that moves only when a test moves it."""

import asyncio
import heapq
import itertools

START = 1_800_000_000.0


class ManualTimer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class ManualClock:
    def __init__(self, now=START):
        self._now = now
        self.cpu_s = 0.0  # Work takes no time, unless a test says that it did.
        self._timers = []
        self._order = itertools.count()
        # Coroutine functions that wait until the work that a timer started is done.
        self.settlers = []

    def now(self):
        return self._now

    def call_at(self, when, callback):
        timer = ManualTimer(callback)
        if when <= self._now:
            asyncio.get_running_loop().call_soon(self._fire, timer)
        else:
            heapq.heappush(self._timers, (when, next(self._order), timer))
        return timer

    async def sleep(self, seconds):
        woken = asyncio.Event()
        timer = self.call_at(self._now + seconds, woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()

    async def advance(self, seconds):
        """Let time pass, firing each timer at its own moment."""
        end = self._now + seconds
        await self.settle()
        while self._timers and self._timers[0][0] <= end:
            when, _, timer = heapq.heappop(self._timers)
            self._now = max(self._now, when)
            if timer.callback:
                self._fire(timer)
                await self.settle()
        self._now = end

    def keep_to(self, now):
        """Only a test moves it."""

    def jump(self, seconds):
        """Let time pass with nothing running, as in an outage."""
        self._now += seconds

    async def settle(self):
        await asyncio.sleep(0)
        for settler in self.settlers:
            await settler()

    @staticmethod
    def _fire(timer):
        if timer.callback:
            timer.callback()

"""Moves at tables of six, and the time until each is on all six screens."""

import asyncio
import re
import time
from collections import deque
from random import Random
from typing import NamedTuple

from benchmarks.load.crowd import each, in_sixes

MOVES = ["call"] * 15 + ["fold"] * 3 + ["raise 2"] * 2
_MOVED = re.compile(rb" call|check|fold|raise| bets |You bet")
_rng = Random(1)


class Table:
    """A move that falls due while the last is unanswered waits, and its wait is counted."""

    def __init__(self, callers, *, real):
        self.callers = callers
        self.latencies = []
        self.flat_out = False
        self.due = deque()
        self._real = real
        self._actor = None if real else callers[0]
        self._unseen = set()
        self._due_at = 0
        for caller in callers:
            caller.on_data = self._hear

    def _hear(self, caller, data):
        if caller in self._unseen and _MOVED.search(data):
            self._unseen.remove(caller)
            if not self._unseen:
                self.latencies.append(time.perf_counter() - self._due_at)
                self._actor = self._actor if self._real else _rng.choice(self.callers)
        if b"Your turn to" in data:
            self._actor = caller
        if not self._unseen:
            self.move_if_due()

    def move_if_due(self):
        if self._actor and not self._unseen and (self.due or self.flat_out):
            self._due_at = self.due.popleft() if self.due else time.perf_counter()
            actor, self._actor, self._unseen = self._actor, None, set(self.callers)
            actor.send(_rng.choice(MOVES))

    @property
    def busy(self):
        return bool(self._unseen or self.due or not self._actor)


async def seat(callers):
    """At no-limit hold'em, with no pause between hands."""

    async def open_table(six):
        dealer, *others = six
        number = (await dealer.ask("start holdem 1000000", r"Table (\d+) is open"))[1].decode()
        table = Table(six, real=True)
        for caller in others:
            await caller.ask(f"join {number} 1000000", "You join table")
        await dealer.ask("maxai 0\r\ndelay 0", "Hand \\d+ at table")
        return table

    return await each(open_table, in_sixes(callers))


class Run(NamedTuple):
    moves: int
    seconds: float
    cpu_s: float
    p99_ms: float

    @property
    def rate(self):
        return self.moves / self.seconds

    @property
    def cpu_us(self):
        return self.cpu_s / self.moves * 1e6


async def _measure(server, tables, drive):
    for table in tables:
        table.latencies.clear()
    began, cpu_s = time.perf_counter(), server.cpu_s() if server else 0
    await drive
    async with asyncio.timeout(60):
        while any(table.busy for table in tables):
            await asyncio.sleep(0.01)
    seconds, cpu_s = time.perf_counter() - began, server.cpu_s() - cpu_s if server else 0
    latencies = sorted(latency for table in tables for latency in table.latencies)
    return Run(len(latencies), seconds, cpu_s, latencies[int(0.99 * len(latencies))] * 1000)


async def flat_out(server, tables, seconds):
    async def drive():
        for table in tables:
            table.flat_out = True
            table.move_if_due()
        await asyncio.sleep(seconds)
        for table in tables:
            table.flat_out = False

    return await _measure(server, tables, drive())


async def open_loop(server, tables, rate, seconds):
    """Moves fall due at random times, whatever has become of those before."""

    async def drive():
        due_at = time.perf_counter()
        for number in range(int(rate * seconds)):
            due_at += _rng.expovariate(rate)
            while (early := due_at - time.perf_counter()) > 0:
                await asyncio.sleep(max(early, 0.001))
            table = tables[number % len(tables)]
            table.due.append(due_at)
            table.move_if_due()

    return await _measure(server, tables, drive())

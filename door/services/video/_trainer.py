"""Exact advice on video poker: the holds of a hand, and the return of a pay table."""

import asyncio
import hashlib

from msgspec import json

from door._budget import for_the_house, running_budget
from door.bots import video_jobs
from door.bots.video.results import Hold
from door.chips import BANK
from door.games.video.paytable import PayTable
from door.games.video.view import MachineView
from door.services.runtime import Worker, run_somehow
from door.store.store import Store

_PARTS = 1_000_000  # of a percentage point, as stored
_MOST_PERCENT = 10**12


class Trainer:
    def __init__(self, store: Store, worker: Worker) -> None:
        self._store = store
        self.worker = worker
        self.slow_worker = Worker()  # for whole tables, which would keep hints and AI seats waiting
        self._analysing = asyncio.Lock()

    async def warm_up(self, table: PayTable) -> None:
        await run_somehow(self.worker, video_jobs.warm_up, table)

    async def holds(self, view: MachineView, pool: int) -> list[Hold]:
        """Best first, with the jackpot at its size."""
        assert view.hand
        job, jackpot = video_jobs.rank_holds, pool / view.unit_chips
        return await run_somehow(self.worker, job, view.table, view.hand.cards, view.hand.units, jackpot)

    async def known_return(self, table: PayTable) -> float | None:
        stored = await self._store.tallies.value(_key(table), BANK.owner)
        return (stored - 1) / _PARTS if stored else None

    async def returns(self, tables: list[PayTable]) -> list[float]:
        """In percent, at five units. Each is worked out once for the whole installation."""
        known = [await self.known_return(table) for table in tables]
        if None not in known:
            return [percent or 0.0 for percent in known]
        async with self._analysing:
            try:
                returns: list[float] = []
                for table in tables:
                    if returns and (budget := running_budget()):
                        budget.require_caller()
                    returns.append(await for_the_house(self._work_out(table)))  # Everyone gains by it.
                return returns
            finally:
                await self.slow_worker.close()

    async def _work_out(self, table: PayTable) -> float:
        percent = await self.known_return(table)
        if percent is None:
            percent = await run_somehow(self.slow_worker, video_jobs.return_percent, table, late_s=None)
            parts = round(min(percent, _MOST_PERCENT) * _PARTS) + 1  # so that 0 means unknown
            await self._store.tallies.put(BANK.owner, _key(table), parts)
        return percent


def _key(table: PayTable) -> str:
    return f"video.return:{hashlib.blake2b(json.encode(table), digest_size=12).hexdigest()}"

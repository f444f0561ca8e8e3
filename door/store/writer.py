"""The one task that writes, so that many callers share each wait for the disk.

Callers wait on futures, so cancelling one never interrupts a transaction: its write still happens.
A handler refuses an item by returning an exception in its place. If it raises instead, the batch
is rolled back and retried in halves until the item at fault is alone. Handlers and jobs may
therefore run more than once, and must touch nothing but the transaction.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from door.store.driver import Driver, Transaction
from door.store.errors import Interrupted, Unavailable

Item = TypeVar("Item")
Result = TypeVar("Result")
Handler = Callable[[Transaction, list[Item]], Awaitable[Sequence[Result | Exception]]]
Job = Callable[[Transaction], Awaitable[Result]]

MAX_BATCH = 500  # bounds how long other nodes wait for the lock
MOST_TRIES = 3


class Request(NamedTuple):
    handler: Handler[Any, Any]
    item: object
    reply: asyncio.Future[Any]
    tables_only: bool

    def answer(self, outcome: object) -> None:
        if self.reply.done():
            return
        if isinstance(outcome, Exception):
            self.reply.set_exception(outcome)
        else:
            self.reply.set_result(outcome)


class Writer:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._queue: list[Request] = []
        self._backlog: list[Request] = []  # taken from the queue, and being committed
        self._wake = asyncio.Event()
        self._closing = False
        self._task = asyncio.create_task(self._work(), name="store writer")

    @property
    def waiting(self) -> int:
        """Writes that have queued and aren't yet answered."""
        return len(self._queue) + len(self._backlog)

    async def submit(
        self, handler: Handler[Item, Result], item: Item, *, tables_only: bool = False
    ) -> Result:
        """Commit an item in bulk with the others that have queued for the same handler."""
        if self._closing:
            raise Unavailable("The database is closed.")
        reply: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._queue.append(Request(handler, item, reply, tables_only))
        self._wake.set()
        return await reply

    async def run(self, job: Job[Result]) -> Result:
        """Commit a job, or nothing of it if it raises."""
        result: Result = await self.submit(_run_jobs, job)
        return result

    async def close(self) -> None:
        """Commit what has queued, then stop."""
        self._closing = True
        self._wake.set()
        await asyncio.wait([self._task])

    async def _work(self) -> None:
        backlog: list[Request] = []
        try:
            while self._queue or not self._closing:
                await self._wake.wait()
                if not self._closing:
                    self._wake.clear()
                backlog = self._backlog = self._queue
                self._queue = []
                try:
                    for start in range(0, len(backlog), MAX_BATCH):
                        await self._commit(backlog[start : start + MAX_BATCH])
                except Unavailable as error:
                    for request in backlog:
                        request.answer(type(error)(str(error)))
                self._backlog = []
        finally:
            # If the loop cancels every task on its way out, leave nobody waiting for ever.
            self._closing = True
            for request in backlog + self._queue:
                request.answer(Unavailable("The database is closed."))

    async def _commit(self, batch: list[Request], tries: int = MOST_TRIES) -> None:
        groups: dict[Handler[Any, Any], list[Request]] = {}
        for request in batch:
            groups.setdefault(request.handler, []).append(request)
        answers: list[tuple[Request, object]] = []
        try:
            async with self._driver.transaction(tables_only=all(each.tables_only for each in batch)) as tx:
                for handler, group in groups.items():
                    outcomes = await handler(tx, [request.item for request in group])
                    answers += zip(group, outcomes, strict=True)
        except Interrupted:
            if tries == 1:
                raise
            await self._commit(batch, tries - 1)
        except Unavailable:
            raise
        except Exception as error:
            if len(batch) == 1:
                batch[0].answer(error)
            else:
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
        else:
            for request, outcome in answers:
                request.answer(outcome)


async def _run_jobs(tx: Transaction, jobs: list[Job[Any]]) -> list[Any]:
    outcomes = []
    for job in jobs:
        await tx.execute("SAVEPOINT job")
        try:
            outcome = await job(tx)
            await tx.execute("RELEASE SAVEPOINT job")
        except Unavailable:
            raise
        except Exception as error:
            await tx.execute("ROLLBACK TO SAVEPOINT job")
            await tx.execute("RELEASE SAVEPOINT job")
            outcome = error
        outcomes.append(outcome)
    return outcomes

"""The one task that writes, so that many callers share each wait for the disk.

Callers wait on futures, so cancelling one never interrupts a transaction: its write still happens.
A handler refuses an item by returning an exception in its place. If it raises instead, the batch
is rolled back and retried in halves until the item at fault is alone. Handlers and jobs may
therefore run more than once, and must touch nothing but the transaction.

If the database stops answering, callers are told `Unavailable`, and their writes are then never made,
or `Undecided` if the commit had been sent.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from door.store._commands import note_written
from door.store._watchdog import Watchdog
from door.store.driver import Driver, Transaction, is_remote
from door.store.errors import Interrupted, Unavailable, Undecided

Item = TypeVar("Item")
Result = TypeVar("Result")
Handler = Callable[[Transaction, list[Item]], Awaitable[Sequence[Result | Exception]]]
Job = Callable[[Transaction], Awaitable[Result]]

MAX_BATCH = 500  # bounds how long other nodes wait for the lock
MOST_TRIES = 3


@dataclass(slots=True)
class Request:
    handler: Handler[Any, Any]
    item: object
    reply: asyncio.Future[Any]
    tables_only: bool
    slow: bool = False
    answered: bool = False  # A reply is also done if its caller was cancelled.

    def answer(self, outcome: object) -> None:
        self.answered = True
        if self.reply.done():
            return
        if isinstance(outcome, Exception):
            self.reply.set_exception(outcome)
        else:
            self.reply.set_result(outcome)


class _Withdrawn(Exception):
    """A caller in the batch has been told that their write wasn't made."""


class Writer:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._queue: list[Request] = []
        self._backlog: list[Request] = []  # taken from the queue, and being committed
        self._running: list[Request] = []  # in the open transaction
        self._commit_sent = False
        self._side_by_side = is_remote(driver)
        self._watchdog = Watchdog(lambda: self.waiting, self._give_up)
        self._wake = asyncio.Event()
        self._closing = False
        self._task = asyncio.create_task(self._work(), name="store writer")

    @property
    def waiting(self) -> int:
        """Writes that have queued and aren't yet answered."""
        return len(self._queue) + len(self._backlog)

    async def submit(
        self, handler: Handler[Item, Result], item: Item, *, tables_only: bool = False, slow: bool = False
    ) -> Result:
        """Commit an item in bulk with the others that have queued for the same handler."""
        if self._closing:
            raise Unavailable("The database is closed.")
        reply: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._queue.append(Request(handler, item, reply, tables_only, slow))
        self._watchdog.watch()
        self._wake.set()
        result = await reply
        note_written()
        return result

    async def run(self, job: Job[Result], *, slow: bool = False) -> Result:
        """Commit a job, or nothing of it if it raises. A `slow` one, once begun, may take its time."""
        result: Result = await self.submit(_run_jobs, job, slow=slow)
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
                        for batch in self._parted(backlog[start : start + MAX_BATCH]):
                            await self._commit(batch)
                except Unavailable as error:
                    untried = Unavailable if isinstance(error, Undecided) else type(error)
                    for request in backlog:
                        request.answer(untried(str(error)))
                self._backlog = []
        finally:
            # If the loop cancels every task on its way out, leave nobody waiting for ever.
            self._closing = True
            for request in backlog + self._queue:
                request.answer(Unavailable("The database is closed."))

    def _give_up(self) -> None:
        silence = "The database isn't answering."
        if self._commit_sent:
            for request in self._running:
                request.answer(Undecided(silence))
        spared = {id(request) for request in self._running if request.slow}
        for request in self._backlog + self._queue:
            if not request.answered and id(request) not in spared:
                request.answer(Unavailable(silence))
        self._queue = []

    def _parted(self, batch: list[Request]) -> list[list[Request]]:
        """Where nodes write side by side each handler has a transaction, and so its own locks."""
        return list(_by_handler(batch).values()) if self._side_by_side else [batch]

    async def _commit(self, batch: list[Request], tries: int = MOST_TRIES) -> None:
        if not (batch := [request for request in batch if not request.answered]):
            return
        try:
            answers = await self._attempt(batch)
        except _Withdrawn:
            await self._commit(batch, tries)
        except Interrupted:
            if tries == 1:
                raise
            await self._commit(batch, tries - 1)
        except Undecided as error:
            for request in batch:
                request.answer(Undecided(str(error)))
            raise
        except Unavailable:
            raise
        except Exception as error:
            self._watchdog.answered()
            if len(batch) == 1:
                batch[0].answer(error)
            else:
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
        else:
            for request, outcome in answers:
                request.answer(outcome)

    async def _attempt(self, batch: list[Request]) -> list[tuple[Request, object]]:
        answers: list[tuple[Request, object]] = []
        try:
            async with self._driver.transaction(tables_only=all(each.tables_only for each in batch)) as tx:
                self._running = batch
                for handler, group in _by_handler(batch).items():
                    outcomes = await handler(tx, [request.item for request in group])
                    answers += zip(group, outcomes, strict=True)
                if any(request.answered for request in batch):
                    self._watchdog.answered()
                    raise _Withdrawn
                if any(request.slow for request in batch):
                    self._watchdog.answered()
                self._commit_sent = True
        finally:
            self._running, self._commit_sent = [], False
        self._watchdog.answered()
        return answers


def _by_handler(batch: list[Request]) -> dict[Handler[Any, Any], list[Request]]:
    groups: dict[Handler[Any, Any], list[Request]] = {}
    for request in batch:
        groups.setdefault(request.handler, []).append(request)
    return groups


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

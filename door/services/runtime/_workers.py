"""Runs heavy thinking in another process, so that it never holds up a caller or the database."""

import asyncio
import logging
import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

import door
from door._budget import Budget, running_budget
from door.bots.worker import LENGTH, framed

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")
Answer = TypeVar("Answer")

# These measure a real process, so they run on the event loop's time.
LATE_S = 3
STUCK_S = 30
_CALLERS_AT_ONCE = 4


class WorkerFailed(Exception):
    pass


def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()


class Worker:
    """Starts at its first job, and again after it dies."""

    def __init__(self) -> None:
        self.process: asyncio.subprocess.Process | None = None
        self._starting = asyncio.Lock()
        self._waiting: deque[tuple[asyncio.Future[Any], asyncio.TimerHandle, Budget | None]] = deque()
        # The rest of the callers' jobs wait here, where they hold up no AI seat and can be called off.
        self.places = asyncio.Semaphore(_CALLERS_AT_ONCE)
        self._reading: asyncio.Task[None] | None = None

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    async def run(self, job: Callable[[*Args], Answer], *args: *Args) -> Answer:
        async with self._starting:
            process = self.process or await self._start()
        assert process.stdin
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Answer] = loop.create_future()
        # The timer outlives a caller who gives up, so that a stuck worker is replaced all the same.
        self._waiting.append((answer, loop.call_later(STUCK_S, _kill, process), running_budget()))
        with suppress(OSError, RuntimeError):  # It has just died, and the reader will say so.
            process.stdin.write(framed((job, args)))
        return await answer

    def _next_waiting(self, cost_s: float = 0) -> asyncio.Future[Any]:
        answer, timer, budget = self._waiting.popleft()
        timer.cancel()
        if budget:
            budget.charge(cost_s)
        return answer

    async def _start(self) -> asyncio.subprocess.Process:
        home = str(Path(door.__file__).parents[1])
        paths = os.pathsep.join(filter(None, [home, os.environ.get("PYTHONPATH")]))
        try:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "door.bots.worker"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.DEVNULL,  # Under a BBS, ours may be the caller's line.
                env=os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
                start_new_session=sys.platform != "win32",  # Ctrl-C is for the node.
            )
        except OSError as error:
            raise WorkerFailed(f"it can't start ({error.strerror})") from None
        self._reading = asyncio.create_task(self._read(self.process), name="worker")
        return self.process

    async def _read(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout and process.stdin
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                [length] = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
                done, value, cost_s = pickle.loads(await process.stdout.readexactly(length))
                if (answer := self._next_waiting(cost_s)).done():
                    continue
                if done:
                    answer.set_result(value)
                else:
                    answer.set_exception(WorkerFailed(f"a job raised {value}"))
        self.process = None
        while self._waiting:
            if not (answer := self._next_waiting()).done():
                answer.set_exception(WorkerFailed("it has died"))
        process.stdin.close()
        await process.wait()

    async def close(self) -> None:
        async with self._starting:
            if self.process:
                _kill(self.process)
            if self._reading:
                await asyncio.wait([self._reading])


class LongWorker(Worker):
    """For jobs that may take seconds. It has one at a time, so that killing it stops only that."""

    def __init__(self) -> None:
        super().__init__()
        self.places = asyncio.Semaphore()

    async def _start(self) -> asyncio.subprocess.Process:
        process = await super()._start()
        with suppress(OSError):  # Linux shares the cores out by session, whatever a process's own niceness.
            Path(f"/proc/{process.pid}/autogroup").write_text("10")
        return process

    async def run_for_caller(self, job: Callable[[*Args], Answer], *args: *Args) -> Answer:
        """Raises Hangup as soon as they have gone, and WorkerFailed."""
        if (budget := running_budget()) is None:
            async with self.places:
                return await self.run(job, *args)
        await budget.pause(in_full=True)
        async with self.places:
            budget.require_caller()
            began = time.monotonic()
            running = asyncio.create_task(budget.run(self.run(job, *args)))
            try:
                return await budget.wait_for(running)
            finally:
                if running.cancel():
                    budget.charge(time.monotonic() - began)  # or hanging up would make it free
                    await self.close()


async def run_somehow(
    worker: Worker, job: Callable[[*Args], Answer], *args: *Args, late_s: float | None = LATE_S
) -> Answer:
    """For an answer that has no substitute: if the worker fails, a thread of this process does the job.

    A caller's job waits for their budget, and raises Hangup rather than begin once they have gone.
    """
    if (budget := running_budget()) is None:
        return await _run_here_if_need_be(worker, job, args, late_s)
    await budget.pause(in_full=True)
    async with worker.places:
        budget.require_caller()
        return await _run_here_if_need_be(worker, job, args, late_s)


async def _run_here_if_need_be(
    worker: Worker, job: Callable[[*Args], Answer], args: tuple[*Args], late_s: float | None
) -> Answer:
    try:
        async with asyncio.timeout(late_s):
            return await worker.run(job, *args)
    except (WorkerFailed, TimeoutError) as failure:
        log.warning("the worker failed: %s", str(failure) or "it is late")
        return await asyncio.to_thread(job, *args)

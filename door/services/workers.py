"""Runs heavy thinking in another process, so that it never holds up a caller or the database."""

import asyncio
import logging
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

import door
from door.bots.worker import LENGTH, framed

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")
Answer = TypeVar("Answer")

STUCK_S = 30  # This measures a real process, so it runs on the event loop's time.


class WorkerFailed(Exception):
    pass


class Worker:
    """Starts at its first job, and again after it dies."""

    def __init__(self) -> None:
        self.process: asyncio.subprocess.Process | None = None
        self._starting = asyncio.Lock()
        self._waiting: deque[asyncio.Future[Any]] = deque()
        self._reading: asyncio.Task[None] | None = None

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    async def run(self, job: Callable[[*Args], Answer], *args: *Args) -> Answer:
        async with self._starting:
            process = self.process or await self._start()
        assert process.stdin
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append(answer)
        with suppress(OSError, RuntimeError):  # It has just died, and the reader will say so.
            process.stdin.write(framed((job, args)))
        try:
            async with asyncio.timeout(STUCK_S):
                return await answer
        except TimeoutError:
            with suppress(ProcessLookupError):
                process.kill()
            raise WorkerFailed("it is stuck") from None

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
                done, value = pickle.loads(await process.stdout.readexactly(length))
                if (answer := self._waiting.popleft()).done():
                    continue
                if done:
                    answer.set_result(value)
                else:
                    answer.set_exception(WorkerFailed(f"a job raised {value}"))
        self.process = None
        while self._waiting:
            if not (answer := self._waiting.popleft()).done():
                answer.set_exception(WorkerFailed("it has died"))
        process.stdin.close()
        await process.wait()

    async def close(self) -> None:
        async with self._starting:
            if self.process:
                with suppress(ProcessLookupError):
                    self.process.kill()
            if self._reading:
                await asyncio.wait([self._reading])


async def run_somehow(worker: Worker, job: Callable[[*Args], Answer], *args: *Args) -> Answer:
    """For an answer that has no substitute: if the worker fails, a thread of this process does the job."""
    try:
        return await worker.run(job, *args)
    except WorkerFailed as failure:
        log.warning("the worker failed: %s", failure)
        return await asyncio.to_thread(job, *args)

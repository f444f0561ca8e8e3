"""With real processes: the worker, and kill -9."""

import asyncio
import math
import os
import signal

import pytest

from door.services.runtime._workers import Worker, WorkerFailed, run_somehow
from tests.calls.scenes import chips, held
from tests.support.client import Client
from tests.support.process import serving, shell


@pytest.mark.slow
async def test_kill_9_after_the_deal_gives_no_new_hand_and_loses_no_chip(tmp_path):
    async with serving(tmp_path) as server:
        alice = await Client.connect(server.telnet, "alice")
        await alice.log_in()
        await alice.do("video")
        cards = held(await alice.do("d"))
        hint = await alice.do("hint")
        server.kill()
        alice.hang_up()
    async with serving(tmp_path) as server:
        alice = await Client.connect(server.telnet, "alice")
        assert held(await alice.log_in()) == cards
        assert await chips(alice) == 1000
        assert "Finish this hand" in await alice.do("deal")
        assert await alice.do("hint") == hint
        assert held(await alice.do("stand")) == cards
        alice.hang_up()
    assert (await shell("check", "--all", "--state", tmp_path))[0] == 0


async def test_the_worker_answers_in_order_and_comes_back_after_dying():
    worker = Worker()
    first, *roots = await asyncio.gather(
        worker.run(os.getpid), *(worker.run(math.isqrt, n * n) for n in range(5))
    )
    assert (first != os.getpid(), roots) == (True, [0, 1, 2, 3, 4])
    with pytest.raises(WorkerFailed, match="ValueError"):
        await worker.run(math.isqrt, -1)
    worker.process.kill()
    assert await run_somehow(worker, math.isqrt, 49) == 7
    assert await worker.run(os.getpid) not in (first, os.getpid())
    await worker.close()


async def test_a_stuck_worker_is_not_waited_for_and_is_replaced(monkeypatch):
    worker = Worker()
    stuck = await worker.run(os.getpid)
    worker.process.send_signal(signal.SIGSTOP)
    assert await run_somehow(worker, math.isqrt, 49, late_s=0) == 7
    with monkeypatch.context() as patch, pytest.raises(WorkerFailed):
        patch.setattr("door.services.runtime._workers.STUCK_S", 0)
        await worker.run(math.isqrt, 4)
    assert await worker.run(os.getpid) != stuck
    await worker.close()

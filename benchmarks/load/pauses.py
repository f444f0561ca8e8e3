"""How long the cycle collector stops a node, while a crowd arrives, plays, and partly comes and goes.

Pauses are the thread's CPU time, so a busy machine doesn't add to them. A full collection of the same node
is the reference.
"""

import argparse
import asyncio
import gc
import json
import os
import runpy
import signal
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.load import crowd, servers, traffic

TARGET_MS = 5
VISITORS = 30
RATE = 300


def serve_timed(report):
    """The server, with a stopwatch on the collector. SIGUSR1 writes the pauses since the last."""
    pauses, began = [], 0

    def time_it(phase, info):
        nonlocal began
        if phase == "start":
            began = time.thread_time()
        else:
            pauses.append(((time.thread_time() - began) * 1000, info["collected"]))

    def write():
        so_far = pauses[:]
        gc.collect()
        draft = report.with_suffix(".new")
        draft.write_text(json.dumps([so_far, max(pauses[len(so_far) :])]))
        draft.replace(report)
        pauses.clear()

    gc.callbacks.append(time_it)
    # The signal may come in the middle of a collection, when another can't start.
    signal.signal(signal.SIGUSR1, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(write))
    runpy.run_module("commands.cli", run_name="__main__")


async def _pauses(server, report):
    report.unlink(missing_ok=True)
    os.kill(server.pid, signal.SIGUSR1)
    async with asyncio.timeout(30):
        while not report.exists():
            await asyncio.sleep(0.05)
    return json.loads(report.read_text())


async def measure(folder, count, seconds):
    state, report = await servers.install(folder / "state", count + VISITORS), folder / "pauses.json"
    flags = "serve", "--state", state, "--telnet", 0, "--ssh", 0
    async with servers._running("benchmarks.load.pauses", "--timed", report, *flags) as server:
        await asyncio.sleep(1)  # It collects once as it starts.
        await _pauses(server, report)
        callers = await crowd.each(partial(crowd.log_in, server), range(count))
        tables = await traffic.seat(callers)
        playing, visits = asyncio.create_task(traffic.open_loop(server, tables, RATE, seconds)), 0
        while not playing.done():
            visitors = await crowd.each(partial(crowd.log_in, server), range(count, count + VISITORS))
            await asyncio.sleep(1)
            for visitor in visitors:
                visitor.hang_up()
            visits += VISITORS
        await playing
        await traffic.flat_out(server, tables, 3)
        pauses, (full_ms, left) = await _pauses(server, report)
        for caller in callers:
            caller.hang_up()
    times = sorted(ms for ms, _ in pauses)
    print(f"{count:,} callers, {visits:,} short visits: {len(times):,} collections, {sum(times):,.0f} ms")
    print(
        f"Longest pause: {times[-1]:.1f} ms (target: {TARGET_MS}); p99 {times[len(times) * 99 // 100]:.1f} ms"
    )
    print(f"A full collection: {full_ms:.0f} ms. The longest pause is {times[-1] / full_ms:.3f}x of that")
    print(f"Objects freed: {sum(freed for _, freed in pauses):,}. Left for the full collection: {left:,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--callers", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=35)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), options.callers, options.seconds))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--timed"]:
        report_path = Path(sys.argv[2])
        del sys.argv[1:3]
        serve_timed(report_path)
    else:
        main()

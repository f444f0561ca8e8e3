"""Memory while callers come, play, chat and go."""

import asyncio
import time
from itertools import count
from random import Random

from benchmarks.load import crowd, servers, traffic

ACCOUNTS = 1200
VISITS = (
    "video\r\nd\r\n12\r\nquit",
    "join 101\r\nbet 5\r\nhouse\r\nquit",
    "/set screen colour\r\nhelp\r\nstats",
)


async def watch(folder, minutes):
    rng, visits, free = Random(1), 0, list(range(0, ACCOUNTS, 6))
    state = await servers.install(folder / "state", ACCOUNTS)
    async with servers.pokerdoor(state) as server:

        async def parties():
            nonlocal visits
            for party in count():
                first = free.pop(0)
                six = [await crowd.log_in(server, number) for number in range(first, first + 6)]
                await six[0].ask(f"{rng.choice(VISITS)}\r\nquit all\r\nbalance", "Chips: ")
                await six[1].ask(f"hello {party}\r\nwhisper {six[2].name} hello\r\nbalance", "Chips: ")
                await traffic.open_loop(None, await traffic.seat(six), 10, 4)
                for caller in six:
                    await caller.ask("quit all\r\nbalance", "Chips: ")
                    caller.hang_up()
                visits += 6
                free.append(first)

        going = [asyncio.create_task(parties()) for _ in range(10)]
        began, resident = time.monotonic(), {}
        for minute in range(1, minutes + 1):
            ended, _ = await asyncio.wait(going, timeout=began + 60 * minute - time.monotonic())
            for task in ended:
                task.result()
            resident[minute] = server.resident_kb()
            print(f"Minute {minute}: {resident[minute]:,} KB, after {visits:,} visits", flush=True)
        for task in going:
            task.cancel()
    first = min(5, minutes)
    print(f"Since minute {first}: {resident[minutes] / resident[first] - 1:+.1%} (target: within 5%)")

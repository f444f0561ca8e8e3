"""Saturation, latency, memory and chat against the floor; and what bad neighbours cost the others."""

import asyncio
import socket
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from statistics import median

from benchmarks.load import crowd, servers, traffic

ROOM = 50
SILENT = 500
ROUNDS = 3


async def compare(folder, count, seconds):
    state = await servers.install(folder / "state", count + 2)
    async with servers.floor(folder) as floor, servers.pokerdoor(state) as ours:
        bare = await crowd.each(partial(crowd.enter_floor, floor), range(count))
        rooms = [traffic.Table(six, real=False) for six in crowd.in_sixes(bare)]
        empty_kb = ours.resident_kb()
        callers = await crowd.each(partial(crowd.log_in, ours), range(count))
        print(f"Memory for each idle caller: {(ours.resident_kb() - empty_kb) / count:.1f} KB (target: 80)")
        tables = await traffic.seat(callers)

        async def in_turns(run):
            """The two servers take turns, so that both meet the same moods of the machine."""
            runs = [(await run(floor, rooms), await run(ours, tables)) for _ in range(ROUNDS)]
            return zip(*runs, strict=True)

        floors, reals = await in_turns(partial(traffic.flat_out, seconds=seconds))
        top = report(
            "Moves a second", [run.rate for run in floors], [run.rate for run in reals], "0.35 or more"
        )
        report("CPU us a move", [run.cpu_us for run in floors], [run.cpu_us for run in reals], "none")
        floors, reals = await in_turns(partial(traffic.open_loop, rate=top / 4, seconds=seconds))
        report(
            f"p99 ms at {top / 4:.0f} a second", [r.p99_ms for r in floors], [r.p99_ms for r in reals], "5"
        )

        calm, troubled = [], []
        for _ in range(ROUNDS):
            calm.append((await traffic.open_loop(ours, tables, top / 8, seconds)).p99_ms)
            async with _bad_neighbours(ours, count):
                troubled.append((await traffic.open_loop(ours, tables, top / 8, seconds)).p99_ms)
        report(f"p99 ms at {top / 8:.0f} a second, calm and with bad neighbours", calm, troubled, "1.5")

        bare_us = await traffic.chat_cpu_us(floor, bare[:ROOM], "#room", "You are in")
        our_us = await traffic.chat_cpu_us(ours, callers[:ROOM], "join #room", "#room")
        report("CPU us for each delivered chat line", [bare_us], [our_us], "2")
        for caller in bare + callers:
            caller.hang_up()


def report(what, bases, figures, target):
    base, figure = median(bases), median(figures)
    runs = ", ".join(f"{first:.1f}/{second:.1f}" for first, second in zip(bases, figures, strict=True))
    print(f"{what}: {base:,.1f} against {figure:,.1f}, {figure / base:.2f}x (target: {target}). Runs: {runs}")
    return base


@asynccontextmanager
async def _bad_neighbours(server, first_spare):
    """One who asks for long replies and never reads, one who floods, and many who say nothing."""
    with ExitStack() as sockets:

        def dial():
            return sockets.enter_context(socket.create_connection(("127.0.0.1", server.telnet)))

        for _ in range(SILENT):
            dial()
        noisy = []
        for number, line in enumerate((b"help all\r\n", b"flood flood flood flood flood\r\n"), first_spare):
            sock = dial()
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            sock.sendall(f"c{number}\r\n{servers.PASSWORD}\r\njoin #noise\r\n".encode())
            sock.setblocking(False)
            noisy.append((sock, line * 200))

        async def pour():
            while True:
                for sock, lines in noisy:
                    with suppress(OSError):
                        sock.send(lines)
                await asyncio.sleep(0.01)

        pouring = asyncio.create_task(pour())
        await asyncio.sleep(1)
        try:
            yield
        finally:
            pouring.cancel()
    await asyncio.sleep(1)

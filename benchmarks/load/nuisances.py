"""python -m benchmarks.load.nuisances: an ordinary caller's p99, calm and beside each nuisance."""

import asyncio
import gc
import tempfile
from argparse import ArgumentParser
from functools import partial
from itertools import islice
from pathlib import Path

import uvloop

from benchmarks.load import _nuisance_callers as pests
from benchmarks.load import crowd, servers, traffic

TARGET = 1.5
SETTLE_S = 0.2
NUISANCES = {
    "nobody": pests.nobody,
    "page-up": pests.page_up,
    "ctrl-l": pests.ctrl_l,
    "resizes": pests.resizes,
    "bursts": pests.resize_bursts,
    "ssh-resizes": pests.ssh_resizes,
    "replay": pests.replay,
    "practice": pests.practice,
    "websocket": pests.socket_flood,
    "never-reads": pests.never_reads,
    "chat-flood": pests.chat_flood,
    "junk-file": pests.junk_file,
    "small-junk": partial(pests.junk_file, size_bytes=250_000),  # under the limit, so it is parsed
    "redial": pests.redial,
    "silent": pests.silent,
    "scan": pests.scan,  # last, as its tables stay
}


class Side:
    """The moves of all rounds, calm or troubled."""

    def __init__(self):
        self.latencies, self.runs = [], []

    async def add_round(self, server, tables, args):
        self.runs.append(await traffic.open_loop(server, tables, args.rate, args.seconds))
        self.latencies += [latency for table in tables for latency in table.latencies]

    @property
    def p99_ms(self):
        return sorted(self.latencies)[int(0.99 * len(self.latencies))] * 1000

    @property
    def cpu(self):
        return sum(run.cpu_s for run in self.runs) / sum(run.seconds for run in self.runs)


async def compare(name, pest, tables, args):
    calm, troubled = Side(), Side()
    for _ in range(args.rounds):
        await calm.add_round(pest.server, tables, args)
        async with NUISANCES[name](pest):
            await troubled.add_round(pest.server, tables, args)
        await asyncio.sleep(SETTLE_S)
    ratio = troubled.p99_ms / calm.p99_ms
    rounds = [beside.p99_ms / alone.p99_ms for alone, beside in zip(calm.runs, troubled.runs, strict=True)]
    print(
        f"{name:<12} p99 {calm.p99_ms:6.1f} and {troubled.p99_ms:6.1f} ms: {ratio:5.2f}x"
        f" {'met' if ratio <= TARGET else 'MISSED'}. CPU {calm.cpu:.0%} and {troubled.cpu:.0%}."
        f"{' Slowed.' * pest.slowed} Rounds: {' '.join(f'{each:.2f}' for each in rounds)}",
        flush=True,
    )


async def main(folder, args):
    accounts = args.callers + len(NUISANCES) + 2 + pests.TABLES_SCANNED // pests.SEATS
    state = await servers.install(folder / "state", accounts)
    numbers = iter(range(accounts))
    async with servers.pokerdoor(state, "--web", 0) as server:
        callers = []

        async def log_in(count):
            callers.extend(await crowd.each(partial(crowd.log_in, server), islice(numbers, count)))
            return callers[-count:]

        tables = await traffic.seat(await log_in(args.callers))
        await traffic.open_loop(server, tables, args.rate, 1)  # to warm up
        print(
            f"Calm and beside each nuisance: {int(args.rate * args.seconds) * args.rounds:,} moves each, at"
            f" {args.rate} a second, in {args.rounds} alternating rounds (target: {TARGET}x)"
        )
        for name in NUISANCES:
            if args.only and name not in args.only:
                continue
            pest = pests.Pest(server, state, next(numbers))
            if name == "replay":
                pest.hand = await pests.store_huge_hand(state, *await log_in(2))
            if name == "scan":
                missing = max(pests.SEATS, pests.TABLES_SCANNED - len(tables))
                await pests.open_tables(await log_in(missing // pests.SEATS))
            await compare(name, pest, tables, args)
        for caller in callers:
            caller.hang_up()


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=NUISANCES, help="may be repeated")
    parser.add_argument("--callers", type=int, default=180, help="ordinary ones, six to a table")
    parser.add_argument("--rate", type=int, default=200, help="of their moves, a second")
    parser.add_argument("--seconds", type=float, default=4, help="of each side of a round")
    parser.add_argument("--rounds", type=int, default=5)
    gc.disable()  # The load's own pauses would be charged to the server.
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(main(Path(scratch), parser.parse_args()))

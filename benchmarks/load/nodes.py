"""python -m benchmarks.load.nodes: a move's CPU, PostgreSQL's included, on 1, 2 and 4 nodes.

Each count of nodes has a private server. Callers are spread evenly over the nodes in two ways: with all
of a table's on one node, and scattered, so that every node has some of each table's. The load either
grows with the nodes, or is shared out among them, when fewer moves share each commit.
"""

import os
import tempfile
import time
from argparse import ArgumentParser
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from statistics import median

import uvloop

from benchmarks.load import crowd, servers, traffic
from door.services.node import DATABASE
from door.store.copying import copy_to_postgres
from tests.support.postgres import Cluster

TARGET = 1.3


class Site:
    def __init__(self, cluster, nodes):
        self.nodes = nodes
        self._postmaster = int((cluster.folder / "data" / "postmaster.pid").read_text().split()[0])

    def database_cpu_s(self):
        """Of the server's processes, living and ended."""
        ticks = _stat(self._postmaster)[11:15]
        total = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
        for pid in (int(path.name) for path in Path("/proc").glob("[0-9]*")):
            with suppress(OSError):
                if int(_stat(pid)[1]) == self._postmaster:
                    total += time.clock_gettime(~pid << 3 | 2)
        return total

    def cpu_s(self):
        return self.database_cpu_s() + sum(node.cpu_s() for node in self.nodes)

    async def seat(self, numbers, *, together):
        def log_in(number):
            return crowd.log_in(self.nodes[(number // 6 if together else number) % len(self.nodes)], number)

        return await traffic.seat(await crowd.each(log_in, numbers))


def _stat(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


async def _open_site(cleanup, state, count):
    cluster = cleanup.enter_context(Cluster())
    await copy_to_postgres(state / DATABASE, cluster.url, lambda: None)
    nodes = []
    for number in range(count):
        folder = state.with_name(f"node{number}of{count}")
        folder.mkdir()
        (folder / "pokerdoor.yaml").write_text(servers.SETTINGS)
        nodes.append(await cleanup.enter_async_context(servers.pokerdoor(folder, "--database", cluster.url)))
    return Site(cluster, nodes)


async def compare(folder, args):
    callers = 6 * args.tables
    state = await servers.install(folder / "state", 2 * callers)
    async with AsyncExitStack() as cleanup:
        cases = {}
        for count in (1, *args.nodes):
            site = await _open_site(cleanup, state, count)
            name = f"{count} nodes, a table on one" if count > 1 else "1 node"
            cases[name] = site, await site.seat(range(callers), together=True)
            if count > 1:
                scattered = await site.seat(range(callers, 2 * callers), together=False)
                cases[f"{count} nodes, scattered"] = site, scattered
        for site, tables in cases.values():  # so that statements are prepared, and the hands out of step
            await traffic.flat_out(site, tables, args.seconds / 2)

        def per_node(site, tables, seconds):
            return traffic.open_loop(site, tables, args.node_rate * len(site.nodes), 2 * seconds)

        await _report(f"At {args.node_rate} moves a second for each node", per_node, cases, args)
        await _report(
            f"At {args.rate} moves a second in all", partial(traffic.open_loop, rate=args.rate), cases, args
        )
        await _report("Flat out", traffic.flat_out, cases, args)
        for caller in (
            caller for _, tables in cases.values() for table in tables for caller in table.callers
        ):
            caller.hang_up()


async def _report(title, drive, cases, args):
    runs, database_us = {name: [] for name in cases}, {name: [] for name in cases}
    for _ in range(args.rounds):
        for name, (site, tables) in cases.items():
            before = site.database_cpu_s()
            runs[name].append(run := await drive(site, tables, seconds=args.seconds))
            database_us[name].append((site.database_cpu_s() - before) / run.moves * 1e6)
    print(f"{title}, CPU us a move (target: {TARGET}x or less):")
    base = median(run.cpu_us for run in runs["1 node"])
    for name, rounds in runs.items():
        cpu_us, rate = median(run.cpu_us for run in rounds), median(run.rate for run in rounds)
        print(
            f"  {name}: {cpu_us:,.0f}, {cpu_us / base:.2f}x."
            f" The database's: {median(database_us[name]):,.0f}."
            f" Moves a second: {rate:,.0f}. Runs: {', '.join(f'{run.cpu_us:.0f}' for run in rounds)}"
        )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, nargs="+", default=[2, 4], help="to compare with one")
    parser.add_argument("--tables", type=int, default=64, help="of six callers, in all")
    parser.add_argument("--rate", type=int, default=200, help="moves a second, in all")
    parser.add_argument("--node-rate", type=int, default=40, help="moves a second, for each node")
    parser.add_argument("--seconds", type=float, default=2, help="of each timed run")
    parser.add_argument("--rounds", type=int, default=3)
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(compare(Path(scratch), parser.parse_args()))

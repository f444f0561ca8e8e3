"""Faults on real processes: python -m tests.faults.processes --kills 200 [--postgres]"""

import argparse
import asyncio
import os
import shutil
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path
from random import Random

from tests.faults import mishaps
from tests.faults.regulars import THINKING_S
from tests.faults.site import in_play
from tests.support.postgres import Cluster

LOCK_S = 10
LONG_PAUSE_S = 18  # The others take it for dead.


async def upsets(folder, cluster, rng, *, kills, pause_s, nodes=2, thinking_s=THINKING_S, **pace):
    """Kills, a pause, a lock and, on PostgreSQL, restarts."""
    (state := folder / "state").mkdir()
    async with in_play(state, folder / "upsets.log", cluster and cluster.url, rng, nodes, thinking_s) as site:
        await mishaps.kill_nodes(site, kills, **pace)
        await mishaps.pause_node(site, pause_s)
        await mishaps.lock_database(site, LOCK_S)
        for mode in ("fast", "immediate") if cluster else ():
            await mishaps.restart_server(site, cluster, mode)
    assert (state / "pokerdoor.db").exists() == (cluster is None)
    return site


async def full_disk(folder, cluster, rng, tmpfs, *, seconds):
    """`tmpfs` holds the database. SQLite can do without one."""
    state, database = tmpfs, None
    if cluster or not tmpfs:
        (state := folder / "cramped").mkdir()
    if cluster:
        database = await _database_on(cluster, tmpfs)
    async with in_play(state, folder / "disk.log", database, rng) as site:
        await mishaps.fill_disk(site, tmpfs, seconds)
    return site


async def _database_on(cluster, disk):
    import asyncpg

    if os.geteuid() == 0:
        shutil.chown(disk, "postgres")
    db = await asyncpg.connect(cluster.url)
    await db.execute(f"CREATE TABLESPACE cramped LOCATION '{disk}'")
    await db.execute("CREATE DATABASE cramped TABLESPACE cramped")
    await db.close()
    return f"{cluster.url.rpartition('/')[0]}/cramped"


def _report(faults, site):
    print(f"{faults}: nothing lost or void, in {len(site.records.hands):,} hands.")
    for kind, amount in site.played.items():
        print(f"{amount:>9,} {kind}", flush=True)


async def _run(folder, cluster, rng, options):
    began, kills = time.monotonic(), options.kills

    def progress(count):
        print(f"{count:,} kills in {time.monotonic() - began:.0f} seconds.", flush=True)

    pace = {"thinking_s": options.thinking, "apart_s": options.apart, "progress": progress}
    site = await upsets(folder, cluster, rng, kills=kills, pause_s=LONG_PAUSE_S, nodes=3, **pace)
    _report(f"{kills:,} kills, a pause, a lock{', two restarts' * bool(cluster)}", site)
    print(f"{site.cut_short:>9,} commands cut short by a kill")
    print(f"{site.orphans:>9,} workers ended with their killed nodes", flush=True)
    assert site.cut_short >= kills // 10, "too few kills landed in a command"
    disk = (cluster.folder if cluster else folder) / "disk"
    with mishaps.small_disk(disk) as mounted:
        if cluster and not mounted:
            print("A full disk: not tested, as no tmpfs can be mounted.")
            return
        site = await full_disk(folder, cluster, rng, disk if mounted else None, seconds=15)
    _report(f"A full disk ({'a tmpfs' if mounted else 'a limit on file size'})", site)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true", help="on a private PostgreSQL server")
    parser.add_argument("--apart", type=float, default=0.6, help="mean seconds from one kill to the next")
    parser.add_argument("--thinking", type=float, default=0.2, help="mean seconds between a caller's looks")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="pokerdoor-faults-"))
    print(f"If this fails, the nodes' logs stay in {folder}.", flush=True)
    with Cluster() if options.postgres else nullcontext() as cluster:
        asyncio.run(_run(folder, cluster, Random(), options))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()

"""Faults on real processes: python -m tests.faults.processes --kills 200 [--postgres]"""

import argparse
import asyncio
import os
import shutil
import tempfile
from contextlib import nullcontext
from pathlib import Path
from random import Random

from tests.faults import mishaps
from tests.faults.site import in_play
from tests.support.postgres import Cluster

LOCK_S = 10
LONG_PAUSE_S = 18  # The others take it for dead.


async def upsets(folder, cluster, rng, *, kills, pause_s, nodes=2):
    """Kills, a pause, a lock and, on PostgreSQL, restarts."""
    (state := folder / "state").mkdir()
    async with in_play(state, folder / "upsets.log", cluster and cluster.url, rng, nodes) as site:
        await mishaps.kill_nodes(site, kills)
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


async def _run(folder, cluster, rng, kills):
    site = await upsets(folder, cluster, rng, kills=kills, pause_s=LONG_PAUSE_S, nodes=3)
    restarts = ", two restarts" * bool(cluster)
    print(f"{kills} kills, a pause, a lock{restarts}: {site.summary}.")
    print(f"{site.orphans} workers ended with their killed nodes.")
    disk = (cluster.folder if cluster else folder) / "disk"
    with mishaps.small_disk(disk) as mounted:
        if cluster and not mounted:
            print("A full disk: not tested, as no tmpfs can be mounted.")
            return
        site = await full_disk(folder, cluster, rng, disk if mounted else None, seconds=15)
    print(f"A full disk ({'a tmpfs' if mounted else 'a limit on file size'}): {site.summary}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true", help="on a private PostgreSQL server")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="pokerdoor-faults-"))
    print(f"If this fails, the nodes' logs stay in {folder}.", flush=True)
    with Cluster() if options.postgres else nullcontext() as cluster:
        asyncio.run(_run(folder, cluster, Random(), options.kills))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()

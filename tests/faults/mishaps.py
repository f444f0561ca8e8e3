"""What is done to a site. Each mishap ends only once every caller is playing again."""

import asyncio
import errno
import resource
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

from door.services.node import DATABASE
from tests.faults.site import children_of, until

DISK_MB = 64
CHECK_EVERY = 50
AIMED = 0.75  # the share of kills that are timed to land in a command


async def kill_nodes(site, kills, *, apart_s=0.4, progress=lambda count: None):
    """`apart_s` is the mean time from one kill to the next, if nodes can start that fast."""
    rng, seen, killed_at = site.rng, site.hands_seen(), time.monotonic()
    for count in range(1, kills + 1):
        await asyncio.sleep(killed_at + apart_s * rng.uniform(0.5, 1.5) - time.monotonic())
        name = (await (_one_with_a_worker(site) if count == 1 else _victim(site))).name
        killed_at = time.monotonic()
        await site.end_node(name, signal.SIGKILL)
        # Under a new name, it is left to the others to notice the death.
        await site.start_node(name if rng.random() < 0.75 else f"spare{count}")
        await site.workers_end()
        if count % CHECK_EVERY == 0:
            await site.goes_on(since=seen)
            seen = site.hands_seen()
            progress(count)
    await site.goes_on()


async def _one_with_a_worker(site):
    def employers():
        return [node for node in site.ready() if children_of(node.pid)]

    await until(employers, lambda: "no node has started a worker")
    return site.rng.choice(employers() or site.ready())


async def _victim(site):
    if site.rng.random() > AIMED:
        return site.rng.choice(site.ready())
    node = await site.next_command()
    await asyncio.sleep(site.rng.uniform(0, site.answer_s))
    return node


async def pause_node(site, seconds):
    process = site.nodes[site.rng.choice(sorted(site.nodes))]
    process.send_signal(signal.SIGSTOP)
    try:
        await asyncio.sleep(seconds)
    finally:
        process.send_signal(signal.SIGCONT)
    await site.goes_on()


async def lock_database(site, seconds):
    async def nothing_moves():
        await asyncio.sleep(seconds / 2)  # for the replies that were on their way
        site.caught_up, site.acknowledged_since = set(), []
        await asyncio.sleep(seconds / 2)
        site.caught_up = None
        assert not site.acknowledged_since, f"acknowledged under a lock: {site.acknowledged_since}"

    if site.database:
        import asyncpg

        db = await asyncpg.connect(site.database)
        try:
            await db.execute("BEGIN; LOCK pokerdoor.schema_version, pokerdoor.tables IN EXCLUSIVE MODE")
            await nothing_moves()
        finally:
            await db.close()
    else:
        with closing(_connect(site)) as db:
            await asyncio.to_thread(db.execute, "BEGIN IMMEDIATE")
            await nothing_moves()
    await site.goes_on()


def _connect(site):
    return sqlite3.connect(site.state / DATABASE, timeout=30, isolation_level=None, check_same_thread=False)


async def restart_server(site, cluster, mode):
    await asyncio.to_thread(cluster.stop, mode)
    await asyncio.sleep(1)
    await asyncio.to_thread(cluster.start)
    await site.goes_on()


@contextmanager
def small_disk(folder):
    """Whether a tmpfs could be mounted there."""
    folder.mkdir()
    try:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_MB}m,mode=700", "tmpfs", folder]
        mounted = subprocess.run(mount, capture_output=True).returncode == 0
    except FileNotFoundError:
        mounted = False
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


async def fill_disk(site, tmpfs, seconds):
    """With no tmpfs, the nodes get a limit on the size of files instead."""

    def refusals():
        return sum(regular.refusals for regular in site.regulars)

    def limit_files(size):
        for process in site.nodes.values():
            _, hard = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (hard if size is None else size, hard))

    before = refusals()
    if tmpfs:
        if not site.database:
            with closing(_connect(site)) as db:  # or the log's old pages would serve for a long while
                await asyncio.to_thread(db.execute, "PRAGMA wal_checkpoint(TRUNCATE)")
        with (tmpfs / "ballast").open("wb", buffering=0) as ballast:
            try:
                for _ in range(DISK_MB * 16 + 1):
                    ballast.write(bytes(65536))
            except OSError as error:
                assert error.errno == errno.ENOSPC
    else:
        limit_files(site.log.stat().st_size + 100_000)  # room for the log, but far less than the database's
    await until(lambda: refusals() > before, lambda: "no caller was told that the disk is full")
    await asyncio.sleep(seconds)
    if tmpfs:
        (tmpfs / "ballast").unlink()
    else:
        limit_files(None)
    await site.goes_on()

"""The two servers as real processes, and what they cost."""

import asyncio
import re
import resource
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from argon2 import PasswordHasher

from door.services.node import DATABASE
from door.store.store import open_store

PASSWORD = "benchmark"
SETTINGS = (
    "poker: {delay_seconds: 3600, wait_seconds: 3600}\nlimits: {connections: 5000, chat_per_second: 10}\n"
)


class Server:
    def __init__(self, process, banner):
        self.pid = process.pid
        self.telnet = int(re.search(r"telnet \S+ (\d+)", banner)[1])
        self.ssh = int(re.search(r"ssh -p (\d+)", banner)[1])
        self.web = (page := re.search(r"http://\S+:(\d+)/", banner)) and int(page[1])

    def cpu_s(self):
        """Of all its threads, from the clock that clock_getcpuclockid(3) would name."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def resident_kb(self):
        return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1])


@asynccontextmanager
async def _running(*args):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        *map(str, args),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        yield Server(process, (await asyncio.wait_for(process.stdout.readuntil(b"ready"), 300)).decode())
    finally:
        process.kill()
        await process.wait()


def floor(folder):
    return _running("benchmarks.load.floor", folder / "floor.db")


def pokerdoor(state, *flags):
    return _running("commands.cli", "serve", "--state", state, "--telnet", 0, "--ssh", 0, *flags)


async def install(state, callers):
    """Accounts with the cheapest password hash, or logging in would be most of the run."""
    state.mkdir()
    (state / "pokerdoor.yaml").write_text(SETTINGS)
    hashed = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)
    store = await open_store(state / DATABASE)
    names = [f"c{number}" for number in range(callers)]
    opening = {"sysop": False, "chips": 10**7, "address": "", "at": 0}
    await asyncio.gather(*(store.accounts.create(name, name, hashed, **opening) for name in names))
    await store.close()
    return state

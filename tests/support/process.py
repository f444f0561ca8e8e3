"""The real `pokerdoor` command, in a process of its own."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

POKERDOOR = (sys.executable, "-m", "commands.cli")
ROOT = Path(__file__).parents[2]
QUICK_SETTINGS = "ai:\n  pace_seconds: 0\nlimits:\n  input_burst: 100000\n  work_burst_ms: 1000000000\n"
PIPE = asyncio.subprocess.PIPE


def _environment(database):
    """A test must never reach the database that the developer's own shell names."""
    own = {name: value for name, value in os.environ.items() if name != "POKERDOOR_DATABASE"}
    return own | ({"POKERDOOR_DATABASE": database} if database else {})


async def shell(*args, stdin="", program=POKERDOOR, cwd=ROOT, database=None):
    """The exit status, standard output and standard error."""
    process = await asyncio.create_subprocess_exec(
        *program, *map(str, args), stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=cwd, env=_environment(database)
    )
    out, err = await process.communicate(stdin.encode())
    return process.returncode, out.decode(), err.decode()


@asynccontextmanager
async def serving(state, *args, program=POKERDOOR, cwd=ROOT, database=None, log=None):
    """A server's process once it is ready, with `banner`, `telnet`, `ssh` and `web` set on it."""
    settings = state / "pokerdoor.yaml"
    if not settings.exists():
        settings.write_text(QUICK_SETTINGS)
    command = (*program, "serve", "--state", str(state), "--telnet", "0", "--ssh", "0", *map(str, args))
    with (log or state / "server.log").open("ab") as errors:
        process = await asyncio.create_subprocess_exec(
            *command, stdout=PIPE, stderr=errors, cwd=cwd, env=_environment(database)
        )
    try:
        process.banner = (await asyncio.wait_for(process.stdout.readuntil(b" ready"), 60)).decode()
        process.telnet = int(re.search(r"telnet \S+ (\d+)", process.banner)[1])
        process.ssh = int(re.search(r"ssh -p (\d+)", process.banner)[1])
        process.web = (page := re.search(r"https?://\S+:(\d+)/", process.banner)) and int(page[1])
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()

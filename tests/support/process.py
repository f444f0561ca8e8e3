"""The real `pokerdoor` command, in a process of its own."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

POKERDOOR = (sys.executable, "-m", "commands.cli")
ROOT = Path(__file__).parents[2]
QUICK_SETTINGS = "ai:\n  pace_seconds: 0\nlimits:\n  input_burst: 100000\n"
PIPE = asyncio.subprocess.PIPE


async def shell(*args, stdin="", program=POKERDOOR, cwd=ROOT):
    """The exit status, standard output and standard error."""
    process = await asyncio.create_subprocess_exec(
        *program, *map(str, args), stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=cwd
    )
    out, err = await process.communicate(stdin.encode())
    return process.returncode, out.decode(), err.decode()


@asynccontextmanager
async def serving(state, *args, program=POKERDOOR, cwd=ROOT):
    """A server's process once it is ready, with `banner`, `telnet` and `ssh` set on it."""
    settings = state / "pokerdoor.yaml"
    if not settings.exists():
        settings.write_text(QUICK_SETTINGS)
    command = (*program, "serve", "--state", str(state), "--telnet", "0", "--ssh", "0", *map(str, args))
    with (state / "server.log").open("ab") as log:
        process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=log, cwd=cwd)
    try:
        process.banner = (await asyncio.wait_for(process.stdout.readuntil(b" ready"), 60)).decode()
        process.telnet = int(re.search(r"telnet \S+ (\d+)", process.banner)[1])
        process.ssh = int(re.search(r"ssh -p (\d+)", process.banner)[1])
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()

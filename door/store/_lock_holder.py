"""Which process holds a SQLite database's write lock. Only Linux says."""

import re
from contextlib import suppress
from pathlib import Path

WRITE_LOCK_BYTE = 120  # of the -shm file: see sqlite.org/walformat.html
_HELD = re.compile(r"^\d+: POSIX +\w+ +WRITE +(\d+) +\w+:\w+:(\d+) +(\d+) +(\d+)", re.MULTILINE)


def lock_holder(database: Path) -> str:
    """The file is never opened, as closing it would drop this process's own locks."""
    with suppress(OSError):
        inode = Path(f"{database.resolve()}-shm").stat().st_ino
        for pid, locked, first, last in _HELD.findall(Path("/proc/locks").read_text()):
            if int(locked) == inode and int(first) <= WRITE_LOCK_BYTE <= int(last):
                stopped = "\nState:\tT" in Path(f"/proc/{pid}/status").read_text()
                return f"process {pid}" + ", which is paused: resume it or kill it" * stopped
    return "another program"

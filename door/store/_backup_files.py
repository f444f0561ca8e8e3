"""The names and places of the backups that pokerdoor takes by itself."""

import logging
import shutil
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from door._owners import hand_over
from door.errors import SetupError

log = logging.getLogger(__name__)

BACKUPS = "backups"  # in the state folder
STAMP = "%Y%m%d-%H%M%S"


def new_file(folder: Path, kind: str, now: float) -> Path:
    """A name that is free, in a folder that exists."""
    try:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
            hand_over(folder)
    except OSError as error:
        raise SetupError(f"Can't make the folder {folder}: {(error.strerror or '').lower()}.") from None
    while (path := folder / f"{kind}-{datetime.fromtimestamp(now, UTC):{STAMP}}.db").exists():
        now += 1
    return path


def files_of(folder: Path, kind: str) -> dict[Path, float]:
    """Each with the time in its name, newest first."""
    found = {}
    for path in sorted(folder.glob(f"{kind}-*.db"), reverse=True):
        with suppress(ValueError):
            found[path] = datetime.strptime(path.name, f"{kind}-{STAMP}.db").replace(tzinfo=UTC).timestamp()
    return found


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """For the holder of the upkeep lock. The name is fixed, so what a killed process left is cleared."""
    scratch = folder / ".unfinished"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(mode=0o700)
    hand_over(scratch)
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


async def back_up_before_upgrade(
    folder: Path, version: int, write: Callable[[Path], Awaitable[None]]
) -> None:
    try:
        target = new_file(folder, "before-upgrade", time.time())
        await write(target)
    except SetupError as error:
        raise SetupError(f"The database needs an upgrade, which needs a backup first. {error}") from error
    log.warning("Upgrading the database from schema %d. It is backed up to %s.", version, target)

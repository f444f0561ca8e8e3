"""Scheduled backups. The files' names say when the next is due, so any node can take it, however brief."""

import logging
import os
from contextlib import closing
from pathlib import Path

from door.errors import SetupError
from door.settings._backups import Backups
from door.store._backup_files import files_of, new_file, scratch_in
from door.store._locks import UPKEEP, try_lock
from door.store.store import Store

log = logging.getLogger(__name__)

KIND = "scheduled"


async def back_up_if_due(store: Store, state: Path, settings: Backups, now: float) -> None:
    if not settings.every_hours:
        return
    folder = state / os.path.expanduser(settings.folder)  # noqa: PTH111 (Path's raises on an unknown ~name)
    try:
        if _is_due(folder, settings, now) and (held := try_lock(state / UPKEEP)):
            with closing(held):
                if _is_due(folder, settings, now):  # Another node may have just finished.
                    await _back_up(store, folder, settings.keep, now)
    except (SetupError, OSError) as error:
        log.error("the scheduled backup failed: %s", error)


def _is_due(folder: Path, settings: Backups, now: float) -> bool:
    # A file dated far ahead by a wrong clock mustn't put off every backup until then.
    return all(abs(now - at) >= settings.every_hours * 3600 for at in files_of(folder, KIND).values())


async def _back_up(store: Store, folder: Path, keep: int, now: float) -> None:
    earlier = files_of(folder, KIND)
    target = new_file(folder, KIND, now)
    with scratch_in(folder) as scratch:
        await store.back_up(scratch / target.name)
        (scratch / target.name).replace(target)
    log.info("the database is backed up to %s", target)
    for old in sorted(earlier, key=lambda path: abs(now - earlier[path]))[keep - 1 :]:
        old.unlink(missing_ok=True)

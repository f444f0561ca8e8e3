"""What root writes in another user's folder is given to that user, who could otherwise not write to it.

Root's rights aren't dropped, as it may need them for a low port, a certificate or a backup's folder.
"""

import atexit
import os
import stat
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

SWEEP_S = 1
DEPTH = 2  # the state folder's files, and those in its folders

if sys.platform == "win32":

    def hand_over(path: Path) -> None:
        """A new file takes its folder's rights by itself."""

    def keep_handing_over(folder: Path) -> None:
        """A new file takes its folder's rights by itself."""

    def take_rights_of(old: Path, descriptor: int) -> None:
        """A new file takes its folder's rights by itself."""

else:

    def take_rights_of(old: Path, descriptor: int) -> None:
        """For a file that is to replace another. If there is none, all may read it."""
        found = old.lstat() if old.exists() else None
        os.fchmod(descriptor, found.st_mode & 0o666 if found else 0o644)
        if found:
            with suppress(OSError):  # Only root can give a file away.
                os.fchown(descriptor, found.st_uid, found.st_gid)

    def hand_over(path: Path) -> None:
        """Give a file or folder that root has just made to the owner of the folder that it is in."""
        if os.geteuid() == 0:
            with suppress(OSError):
                parent = os.open(path.parent, os.O_RDONLY | os.O_DIRECTORY)
                try:
                    _give(parent, path.name, os.fstat(parent))
                finally:
                    os.close(parent)

    @cache
    def keep_handing_over(folder: Path) -> None:
        """Give the folder's owner all that root writes there from now on: each second, and at exit."""
        if os.geteuid() != 0 or (owner := folder.stat()).st_uid == 0:
            return
        untouched = {version for _, _, version in _roots_in(folder)}

        def sweep() -> None:
            for parent, name, version in _roots_in(folder):
                if version not in untouched:
                    _give(parent, name, owner)

        def keep_sweeping() -> None:
            while True:
                time.sleep(SWEEP_S)
                sweep()

        atexit.register(sweep)
        threading.Thread(target=keep_sweeping, name="owners", daemon=True).start()

    def _roots_in(folder: Path) -> Iterator[tuple[int, str, tuple[int, int]]]:
        """Each with its folder's descriptor, its name, and what tells it from a later file."""
        top = Path(os.path.realpath(folder))
        with suppress(OSError):
            for path, folders, files, parent in os.fwalk(top):
                for name in folders + files:
                    with suppress(FileNotFoundError):
                        found = os.lstat(name, dir_fd=parent)
                        if found.st_uid == 0:
                            yield parent, name, (found.st_ino, found.st_mtime_ns)
                if len(Path(path).parts) - len(top.parts) + 1 >= DEPTH:
                    folders.clear()

    def _give(parent: int, name: str, owner: os.stat_result) -> None:
        """Never through a link, which the folder's owner could aim at any file of root's."""
        if owner.st_uid == 0:
            return
        with suppress(OSError):  # It has gone, or its file system has no owners.
            if hasattr(os, "O_PATH"):
                # Closing any other descriptor would drop this process's locks on a database.
                held = os.open(name, os.O_PATH | os.O_NOFOLLOW, dir_fd=parent)
                try:
                    if _is_roots_alone(os.fstat(held)):
                        os.chown(f"/proc/self/fd/{held}", owner.st_uid, owner.st_gid)
                finally:
                    os.close(held)
            elif _is_roots_alone(os.lstat(name, dir_fd=parent)):
                os.chown(name, owner.st_uid, owner.st_gid, dir_fd=parent, follow_symlinks=False)


def _is_roots_alone(found: os.stat_result) -> bool:
    plain = stat.S_ISDIR(found.st_mode) or (stat.S_ISREG(found.st_mode) and found.st_nlink == 1)
    return plain and found.st_uid == 0


def make_folder(folder: Path, mode: int = 0o777) -> None:
    """With its parents. Each new one belongs to the owner of the one above."""
    missing = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    folder.mkdir(mode=mode, parents=True, exist_ok=True)
    for each in reversed(missing):
        hand_over(each)

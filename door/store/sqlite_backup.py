"""A copy of a live SQLite database, which appears whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from door._owners import hand_over
from door.errors import SetupError

SIDE_FILES = ("-wal", "-shm", "-journal")


@contextmanager
def draft_of(target: Path, database: Path | None) -> Iterator[Path]:
    """An empty private file to fill, which then takes the target's place."""
    try:
        final = Path(os.path.realpath(target))
        if fault := _fault(final, database and database.resolve()):
            raise SetupError(f"Can't back up to {target}: {fault}. Choose another file name.")
        descriptor, name = tempfile.mkstemp(dir=final.parent, prefix=".backup")  # Mode 0600.
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield draft
                os.fsync(file.fileno())
            if database and database.parent.stat().st_uid == final.parent.stat().st_uid:
                hand_over(draft)  # It holds secrets, so only to one who has them already.
            draft.replace(final)
        finally:
            for suffix in ("", *SIDE_FILES):
                Path(f"{draft}{suffix}").unlink(missing_ok=True)
    except OSError as error:
        cause = "its folder doesn't exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise SetupError(f"Can't back up to {target}: {(cause or str(error)).lower()}.") from None


def _fault(target: Path, database: Path | None) -> str | None:
    live = [Path(f"{database}{suffix}") for suffix in ("", *SIDE_FILES) if database]
    if target in live or (target.exists() and any(path.exists() and path.samefile(target) for path in live)):
        return "that is the live database"
    if database and target.parent == database.parent and target.is_file() and not target.stat().st_size:
        return "the state folder's empty files are its locks and marks"
    if target.is_dir():
        return "it is a folder"
    if target.exists() and not (target.is_file() and _is_replaceable(target)):
        return "that file exists, and isn't an earlier backup"
    return None


def _is_replaceable(path: Path) -> bool:
    """Empty, or ours and never served from: serving turns the header's format byte to 2, for WAL."""
    with path.open("rb") as file:
        header = file.read(72)
    return not header or (header[68:] == b"PKDR" and header[18] == 1)

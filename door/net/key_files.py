"""A private key's file, made on first run."""

import os
import tempfile
from pathlib import Path

MOST_KEY_BYTES = 1024 * 1024  # or a chain of certificates


def create_key_file(path: Path, contents: bytes) -> None:
    """Of several nodes that start at once one wins, and none sees half a key."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".new_key")  # Mode 0600.
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(descriptor)
        try:
            os.link(draft, path)
        except OSError:
            if not path.exists():  # A file system without hard links.
                draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)

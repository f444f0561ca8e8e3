"""The SSH host keys, made on first run."""

import os
import tempfile
from pathlib import Path

import asyncssh

from door.errors import SetupError

# SyncTERM needs the RSA key.
_ALGORITHMS = {"ssh_host_ed25519_key": "ssh-ed25519", "ssh_host_rsa_key": "ssh-rsa"}


def load_host_keys(key_dir: Path) -> list[asyncssh.SSHKey]:
    return [_load(key_dir / name, algorithm) for name, algorithm in _ALGORITHMS.items()]


def _load(path: Path, algorithm: str) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            _create(path, algorithm)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise SetupError(f"Can't use the SSH host key {path}: {error.strerror}.") from error
    except ValueError as error:
        raise SetupError(
            f"The SSH host key {path} is damaged. Restore it from a backup, or delete it to get a new one."
        ) from error


def _create(path: Path, algorithm: str) -> None:
    """Of several nodes that start at once one wins, and none sees half a key."""
    key = asyncssh.generate_private_key(algorithm)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".new_key")  # Mode 0600.
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(key.export_private_key())
            file.flush()
            os.fsync(descriptor)
        try:
            os.link(draft, path)
        except OSError:
            if not path.exists():  # A file system without hard links.
                draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)

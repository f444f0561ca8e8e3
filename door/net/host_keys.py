"""The SSH host keys, made on first run."""

from pathlib import Path

import asyncssh

from door.errors import SetupError
from door.files import require_small
from door.net.key_files import MOST_KEY_BYTES, create_key_file

# SyncTERM needs the RSA key.
_ALGORITHMS = {"ssh_host_ed25519_key": "ssh-ed25519", "ssh_host_rsa_key": "ssh-rsa"}


def load_host_keys(key_dir: Path) -> list[asyncssh.SSHKey]:
    return [_load(key_dir / name, algorithm) for name, algorithm in _ALGORITHMS.items()]


def _load(path: Path, algorithm: str) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            create_key_file(path, asyncssh.generate_private_key(algorithm).export_private_key())
        require_small(path, MOST_KEY_BYTES)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise SetupError(f"Can't use the SSH host key {path}: {error.strerror}.") from error
    except ValueError as error:
        raise SetupError(
            f"The SSH host key {path} is damaged. Restore it from a backup, or delete it to get a new one."
        ) from error

"""A private PgBouncer on loopback, in front of a private PostgreSQL."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.postgres import free_port


@contextmanager
def pgbouncer(cluster, **settings):
    """The address of the cluster's database, through it."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if program is None:
        pytest.skip("PgBouncer isn't installed")
    user = "postgres" if os.geteuid() == 0 else None  # It won't run as root.
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="pokerdoor-pgbouncer-") as name:
        folder = Path(name)
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": port,
            "unix_socket_dir": "",
            "auth_type": "scram-sha-256",
            "auth_file": "users",
            "server_login_retry": 1,
            **settings,
        }
        lines = ["[databases]", f"postgres = host=127.0.0.1 port={cluster.port}", "[pgbouncer]"]
        lines += [f"{key} = {value}" for key, value in settings.items()]
        (folder / "ini").write_text("\n".join(lines) + "\n")
        (folder / "users").write_text('"postgres" "hunter2"\n')
        if user:
            shutil.chown(folder, user)
        with subprocess.Popen([program, "-q", "ini"], user=user, cwd=folder) as process:
            try:
                while not _listens(port):
                    assert process.poll() is None, "PgBouncer didn't start"
                    time.sleep(0.02)
                yield f"postgresql://postgres:hunter2@127.0.0.1:{port}/postgres"
            finally:
                process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

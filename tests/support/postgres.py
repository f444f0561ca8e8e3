"""A private PostgreSQL server on loopback, and an empty database for each test.

Run the tests with one: python -m tests.support.postgres make test
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

VARIABLE = "POKERDOOR_TEST_DATABASE"
ABSENT = f"needs PostgreSQL: set {VARIABLE}, or run under `python -m tests.support.postgres`"

on_both = pytest.mark.parametrize("database", ["sqlite", "postgres"], indirect=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def cluster_or_skip(*options):
    pytest.importorskip("asyncpg")
    try:
        return Cluster(*options)
    except FileNotFoundError as error:
        pytest.skip(str(error))


class Cluster:
    def __init__(self, *options):
        installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
        if installed[-1] is None:
            raise FileNotFoundError("PostgreSQL's initdb isn't installed")
        self._bin = Path(installed[-1]).parent
        self._user = "postgres" if os.geteuid() == 0 else None  # It won't run as root.
        self.folder = Path(tempfile.mkdtemp(prefix="pokerdoor-postgres-"))
        self.port = port = free_port()
        self._options = " ".join(
            [f"-h 127.0.0.1 -p {port} -k {self.folder}", *(f"-c {each}" for each in options)]
        )
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"

    def _run(self, program, *args, check=True):
        command = [self._bin / program, "-D", self.folder / "data", *args]
        subprocess.run(
            command, user=self._user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL, timeout=90
        )

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", self._options)

    def stop(self, mode="fast"):
        """`immediate` is a crash."""
        self._run("pg_ctl", "stop", "-w", "-m", mode, check=False)

    def sql(self, statement):
        command = [self._bin / "psql", "-XAtq", "-d", self.url, "-c", statement]
        return subprocess.run(command, check=True, capture_output=True, text=True, timeout=90).stdout.strip()

    def put(self, name, content):
        """A private file in the server's data folder."""
        path = self.folder / "data" / name
        path.write_bytes(content)
        path.chmod(0o600)
        if self._user:
            shutil.chown(path, self._user)

    def __enter__(self):
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop("immediate")
        shutil.rmtree(self.folder)


def require_postgres():
    if not os.environ.get(VARIABLE):
        pytest.skip(ABSENT)
    return pytest.importorskip("asyncpg")


async def empty_database():
    """Its address. Each test process has a database of its own, which is emptied here."""
    asyncpg = require_postgres()
    name = f"pokerdoor_test_{os.environ.get('PYTEST_XDIST_WORKER', os.getpid())}"
    url = urlsplit(os.environ[VARIABLE])._replace(path=f"/{name}").geturl()
    try:
        db = await asyncpg.connect(url)
        await db.execute("DROP SCHEMA IF EXISTS pokerdoor CASCADE")
    except asyncpg.InvalidCatalogNameError:
        db = await asyncpg.connect(os.environ[VARIABLE])
        await db.execute(f"CREATE DATABASE {name}")
    await db.close()
    return url


if __name__ == "__main__":
    with Cluster("fsync=off") as cluster:
        status = subprocess.run(sys.argv[1:], env=os.environ | {VARIABLE: cluster.url}).returncode
    sys.exit(status)

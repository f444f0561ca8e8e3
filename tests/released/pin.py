"""Has release 0.1.0 write the databases in the folder beside this: python -m tests.released.pin

It needs git and PostgreSQL's programs. The dumps stand for what sysops already have, so run it
only to add a scene, and never to make a failing test pass.
"""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.postgres import Cluster

COMMIT = "05e3139"
HERE = Path(__file__).parent
DUMPS = HERE / "0.1.0"


def play(release, state, *database):
    """The release's own account of what it stored."""
    state.mkdir()
    subprocess.run(
        [sys.executable, shutil.copy(HERE / "evening.py", release), state, *database],
        cwd=release,
        env=os.environ | {"PYTHONPATH": str(release)},
        check=True,
    )
    return json.loads((state / "facts.json").read_text())


def sqlite_dump(path):
    with closing(sqlite3.connect(path)) as db:
        marks = [
            f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("journal_mode", "application_id", "user_version")
        ]
        return "\n".join([*marks, *db.iterdump(), ""])


def postgres_dump(url):
    """Plain statements, without psql's commands or the settings that only some servers know."""
    command = ["pg_dump", "--schema=pokerdoor", "--no-owner", "--rows-per-insert=10000", url]
    text = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    return re.sub(r"(?m)^(--.*|\\.*|SET .*|SELECT pg_catalog.set_config.*|)\n", "", text)


def keep(engine, dump, facts):
    (DUMPS / f"{engine}.sql").write_text(dump, encoding="utf-8")
    (DUMPS / f"{engine}.json").write_text(json.dumps(facts, indent=1) + "\n")


def main():
    with tempfile.TemporaryDirectory() as scratch, Cluster("fsync=off") as cluster:
        folder = Path(scratch)
        release = folder / "release"
        subprocess.run(["git", "archive", "-o", folder / "release.tar", COMMIT], check=True)
        shutil.unpack_archive(folder / "release.tar", release)
        facts = play(release, folder / "sqlite")
        keep("sqlite", sqlite_dump(folder / "sqlite" / "pokerdoor.db"), facts)
        facts = play(release, folder / "postgres", cluster.url)
        keep("postgres", postgres_dump(cluster.url), facts)


if __name__ == "__main__":
    main()

"""An upgrade from 0.1.0 can be gone back on."""

import sqlite3
from contextlib import closing

import pytest

from door.errors import SetupError
from door.store._sqlite_restore import restore
from door.store._state_folder import MARKER, open_installation
from tests.support.postgres import on_both

BALANCES = "SELECT owner, table_id, chips FROM balances ORDER BY 1, 2"


async def open_and_close(pub):
    await (await open_installation(pub.state, pub.database, create=False)).close()


@on_both
async def test_a_migration_takes_one_backup_first_and_says_so(pub, old, caplog):
    balances = await old.rows(BALANCES)
    await open_and_close(pub)
    await open_and_close(pub)
    [backup] = (pub.state / "backups").iterdir()
    assert f"It is backed up to {backup}." in caplog.text
    assert (pub.state / MARKER).exists() == (pub.database is None)
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("PRAGMA user_version").fetchall() == [(5,)]
        assert db.execute(BALANCES).fetchall() == balances

    async def check(copy):
        assert await copy.problems() == []

    (spare := pub.state / "spare").mkdir()
    assert await restore(backup, spare, check) is None
    with closing(sqlite3.connect(spare / "pokerdoor.db")) as db:
        assert db.execute(BALANCES).fetchall() == balances


@on_both
async def test_without_its_backup_nothing_is_migrated(pub, old):
    (pub.state / "backups").touch()
    with pytest.raises(SetupError, match="needs a backup first"):
        await open_and_close(pub)
    version = "SELECT version FROM schema_version" if pub.database else "PRAGMA user_version"
    assert await old.rows(version) == [(1 if pub.database else 5,)]

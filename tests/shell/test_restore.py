import asyncio
import itertools
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from door.errors import SetupError
from door.store import _locks, _sqlite_restore, _state_folder
from door.store._state_folder import open_installation
from tests.support.process import shell

LIVE = "pokerdoor.db"


def names(path):
    with closing(sqlite3.connect(path)) as db:
        return {name for (name,) in db.execute("SELECT name FROM accounts WHERE id > 0")}


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


@pytest.fixture
def backup(pokerdoor, played):
    """It has Ann and Bob. In the live database Bob has since become Cyd."""
    assert pokerdoor("backup", played / "copy.db")[0] == 0
    run_sql(played / LIVE, "UPDATE accounts SET name = 'Cyd' WHERE name = 'Bob'")
    return played / "copy.db"


def test_a_restore_keeps_what_it_replaces_and_can_be_undone(pokerdoor, played, backup):
    before = backup.read_bytes()
    status, out, _ = pokerdoor("restore", backup)
    [kept] = (played / "backups").iterdir()
    assert status == 0 and "All is sound" in out and str(kept) in out
    assert names(played / LIVE) == {"Ann", "Bob"} and backup.read_bytes() == before
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in (kept, played / LIVE)} == {0o600}
    assert pokerdoor("restore", kept)[0] == 0
    assert names(played / LIVE) == {"Ann", "Cyd"}
    assert len(list((played / "backups").iterdir())) == 2


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.unlink(), "no such file"),
        (lambda path: path.write_bytes(b""), "not a pokerdoor backup"),
        (lambda path: os.truncate(path, 8192), "it is damaged."),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer pokerdoor"),
        (lambda path: run_sql(path, "UPDATE balances SET chips = chips + 1"), "failed the check"),
        (lambda path: run_sql(path, "DROP TABLE settings"), "failed the check"),
        (lambda path: path.unlink() or os.link(path.with_name(LIVE), path), "the live database"),
    ],
)
def test_a_bad_backup_changes_nothing(pokerdoor, played, backup, spoil, reason):
    spoil(backup)
    before = (played / LIVE).read_bytes()
    status, _, error = pokerdoor("restore", backup)
    assert status == 1 and reason in error and str(backup) in error
    assert (played / LIVE).read_bytes() == before
    assert not (played / _locks.RESTORING).exists()  # so no node was stopped


def test_a_closed_door_stays_closed(pokerdoor, played, backup):
    assert "closed" not in pokerdoor("restore", backup)[1].replace(str(played), "")
    assert pokerdoor("close", "Back at 9.")[0] == 0
    assert "The door is closed: Back at 9." in pokerdoor("restore", backup)[1]
    assert "The door is closed: Back at 9." in pokerdoor("who")[1]
    assert pokerdoor("open")[1] == "The door is open.\n"


def test_force_restores_a_backup_that_fails_the_check(pokerdoor, played, backup):
    run_sql(backup, "UPDATE balances SET chips = chips + 1")
    assert pokerdoor("restore", backup, "--force")[0] == 0
    assert names(played / LIVE) == {"Ann", "Bob"}


def test_a_damaged_database_is_replaced_and_kept(pokerdoor, played, backup):
    (played / LIVE).write_bytes(b"rubble" * 999)
    assert pokerdoor("restore", backup)[0] == 0
    assert [path.read_bytes() for path in (played / "backups").iterdir()] == [b"rubble" * 999]
    assert names(played / LIVE) == {"Ann", "Bob"}


def test_another_programs_connection_stops_a_restore(pokerdoor, played, backup):
    with closing(sqlite3.connect(played / LIVE)) as other:
        other.execute("SELECT * FROM accounts").fetchall()
        assert "still has the database open" in pokerdoor("restore", backup)[2]
    assert names(played / LIVE) == {"Ann", "Cyd"}


def test_on_postgresql_it_says_what_to_use(pokerdoor, tmp_path):
    status, _, error = pokerdoor("restore", "copy.db", "--database", f"postgresql:///x?host={tmp_path}")
    assert status == 1 and "pokerdoor copy" in error
    (tmp_path / "uses-postgresql").touch()
    assert "pokerdoor copy" in pokerdoor("restore", "copy.db")[2]


@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0)])
def test_a_lost_database_is_an_error_until_it_is_restored(pokerdoor, played, backup, lose):
    lose(played / LIVE)
    for command in ("play", "user add Dee", "check", "config"):
        status, _, error = pokerdoor(*command.split(), stdin=b"a long password\n")
        assert status == 1 and "is missing or empty" in error
    assert not _state_folder.has_content(played / LIVE)
    assert pokerdoor("restore", backup)[0] == 0
    assert names(played / LIVE) == {"Ann", "Bob"}


async def test_settings_and_keys_do_not_make_a_folder_used(pub):
    (pub.state / "pokerdoor.yaml").write_text("server:\n  name: The Anchor\n")
    (pub.state / "ssh_host_ed25519_key").touch()
    await pub.call("Ann")
    assert await pub.node.accounts.find("Ann")


async def test_an_opening_waits_for_a_restore_and_then_says_why(tmp_path, monkeypatch):
    with closing(_locks.try_lock(tmp_path / _locks.RESTORING)):
        patient = asyncio.create_task(open_installation(tmp_path, None, create=True))
        await asyncio.sleep(0)
        monkeypatch.setattr(_state_folder, "LOCK_WAIT_S", 0)
        with pytest.raises(SetupError, match="restoring a backup"):
            await open_installation(tmp_path, None, create=True)
        assert not (tmp_path / LIVE).exists()
    await (await patient).close()


async def test_a_node_that_stays_stops_the_restore(tmp_path, monkeypatch):
    monkeypatch.setattr(_sqlite_restore, "WAIT_S", 0)
    store = await open_installation(tmp_path, None, create=True)
    try:
        await store.back_up(tmp_path / "copy.db")
        assert await store.next_id("hand") == 1
        with pytest.raises(SetupError, match="still has the database open"):
            await _sqlite_restore.restore(tmp_path / "copy.db", tmp_path, lambda copy: copy.problems())
        assert await store.next_id("hand") == 2
    finally:
        await store.close()


CRASH = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("UPDATE accounts SET name = 'Dee' WHERE name = 'Cyd'")
os._exit(0)
"""
KILLED_AT_STEP = """
import os, signal, sys
from commands.cli.main import main

left = int(sys.argv.pop(1))

def step(event, args):
    global left
    if event in ("os.rename", "shutil.copyfile", "shutil.rmtree") or (
        event == "os.remove" and "pokerdoor.db" in str(args[0])
    ):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(step)
main()
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="SIGKILL is POSIX")
async def test_a_restore_killed_at_any_step_loses_neither_copy(played, backup, tmp_path_factory):
    await shell(played / LIVE, program=(sys.executable, "-c", CRASH))
    assert (played / f"{LIVE}-wal").stat().st_size  # Dee is only in the log.
    old, new, before = {"Ann", "Dee"}, {"Ann", "Bob"}, backup.read_bytes()
    outcomes = []
    for steps in itertools.count():
        state = shutil.copytree(played, tmp_path_factory.mktemp("killed"), dirs_exist_ok=True)
        program = (sys.executable, "-c", KILLED_AT_STEP, str(steps))
        status, _, error = await shell("restore", backup, "--state", state, program=program)
        if status == 0:
            break
        assert status == -signal.SIGKILL, error
        store = await open_installation(state, None, create=True)
        assert await store.problems() == []
        await store.close()
        outcomes.append(live := names(state / LIVE))
        assert live == old or (live == new and [*map(names, state.glob("backups/replaced-*"))] == [old])
        assert backup.read_bytes() == before
        await _sqlite_restore.restore(backup, state, lambda copy: copy.problems())
        assert names(state / LIVE) == new and not (state / ".unfinished").exists()
    assert old in outcomes and new in outcomes

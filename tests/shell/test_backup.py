import asyncio
import os
import shutil

import pytest

from tests.calls.scenes import held, seated
from tests.support.client import play_out
from tests.support.process import shell
from tests.support.pub import Pub


@pytest.mark.slow
async def test_a_backup_taken_during_play_restores_sound_and_playable(pub, tmp_path):
    alice, bob = await seated(pub, "alice", "bob")
    copy, restored = tmp_path / "copy.db", tmp_path / "restored"
    await alice.do("deal")
    backup = asyncio.create_task(shell("backup", copy, "--state", pub.state))
    while not backup.done():
        await alice.do("hold")
        await alice.do("unhold")
    assert backup.result()[0] == 0
    cards = held(await bob.news())
    restored.mkdir()
    shutil.copy(copy, restored / "pokerdoor.db")
    assert (await shell("check", "--all", "--state", restored))[0] == 0

    again = Pub(restored)
    try:
        alice, bob = await again.call("alice"), await again.call("bob")
        assert held(bob.welcome) == cards
        await play_out(alice, bob)
        assert await again.problems() == []
    finally:
        await again.close()


def test_a_backup_is_private_and_replaces_an_earlier_one(pokerdoor, played):
    copy = played / "copy.db"
    assert [pokerdoor("backup", copy)[0] for _ in range(2)] == [0, 0]
    assert os.name == "nt" or copy.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("pokerdoor.db", "live database"),
        ("pokerdoor.db-wal", "live database"),
        ("link.db", "live database"),
        ("in-use.lock", "locks and marks"),
        ("notes.txt", "isn't an earlier backup"),
        (".", "is a folder"),
        ("gone/copy.db", "folder doesn't exist"),
    ],
)
def test_a_bad_target_is_refused_and_nothing_is_touched(pokerdoor, played, name, reason):
    (played / "notes.txt").write_text("mine")
    os.link(played / "pokerdoor.db", played / "link.db")
    before = {path: path.read_bytes() for path in played.iterdir()}
    status, _, error = pokerdoor("backup", played / name)
    assert status == 1 and reason in error
    assert {path: path.read_bytes() for path in played.iterdir()} == before


def test_a_backup_that_fails_leaves_no_file(pokerdoor, played, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    before = set(played.iterdir())
    assert "no space left" in pokerdoor("backup", played / "copy.db")[2]
    assert set(played.iterdir()) == before

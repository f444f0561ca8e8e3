"""Root runs commands on a state folder that is the board's user's."""

import asyncio
import os

import pytest

from tests.support.process import serving, shell

pytestmark = pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")

BOARD = 54321, 54322


def owners(folder):
    return {(path.lstat().st_uid, path.lstat().st_gid) for path in folder.rglob("*")}


@pytest.fixture
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    os.chown(folder, *BOARD)
    return folder


def test_bulletins_and_exports_go_to_their_folders_owner(pokerdoor, played, home):
    assert pokerdoor("scores", "--ansi", home / "scores.ans")[0] == 0
    assert pokerdoor("export", "--out", home / "new" / "hands")[0] == 0
    assert owners(home) == {BOARD}
    assert owners(played) == {(0, 0)}


def test_a_backup_goes_only_to_the_state_folders_owner(pokerdoor, played, home):
    assert pokerdoor("backup", home / "copy.db")[0] == 0
    assert owners(home) == {(0, 0)}
    os.chown(played, *BOARD)
    assert pokerdoor("backup", home / "copy.db")[0] == 0
    assert owners(home) == {BOARD}


def test_a_bulletin_keeps_its_owner_and_is_not_written_through_a_link(pokerdoor, played):
    (bulletin := played / "scores.asc").touch()
    os.chown(bulletin, *BOARD)
    (played / "link").symlink_to(bulletin)
    assert "it is a link" in pokerdoor("scores", "--ascii", played / "link")[2]
    assert pokerdoor("scores", "--ascii", bulletin)[0] == 0
    assert (bulletin.stat().st_uid, bulletin.stat().st_gid) == BOARD


@pytest.mark.slow
async def test_a_new_state_folder_is_the_users(home):
    state = home / ".local" / "pokerdoor"
    assert (await shell("user", "add", "Ann", "--state", state, stdin="secret"))[0] == 0
    assert (await shell("backup", state / "copy.db", "--state", state))[0] == 0
    assert owners(home) == {BOARD}
    assert state.stat().st_mode & 0o777 == 0o700


@pytest.mark.slow
async def test_a_running_server_hands_over_its_files_and_no_others(home, tmp_path):
    linked = [tmp_path / "soft", tmp_path / "hard"]
    async with serving(home, log=tmp_path / "log"), asyncio.timeout(30):
        for path in linked:
            path.touch()
        (home / "soft").symlink_to(linked[0])
        (home / "hard").hardlink_to(linked[1])
        (home / "elsewhere").symlink_to(tmp_path)
        while (home / "pokerdoor.db").stat().st_uid == 0:
            await asyncio.sleep(0.1)
    roots = {path.name for path in home.iterdir() if path.lstat().st_uid == 0}
    assert roots == {"pokerdoor.yaml", "soft", "hard", "elsewhere"}
    assert owners(tmp_path) == {(0, 0)}

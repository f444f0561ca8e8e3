"""The shell's commands on PostgreSQL."""

import pytest

from tests.support.client import Client, play_out
from tests.support.process import serving, shell

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database", ["postgres"], indirect=True)]


async def test_a_hand_begun_on_sqlite_ends_on_postgresql(tmp_path, database):
    flags = ("--state", tmp_path, "--database", database)
    async with serving(tmp_path) as server:
        alice = await Client.connect(server.telnet, "alice")
        await alice.log_in()
        await alice.do("start")
        await alice.do("deal")
        await alice.do("turn")
        status, _, error = await shell("copy", *flags)
        assert (status, "Stop every node first" in error) == (1, True)
    alice.hang_up()
    assert "no card room in it yet" in (await shell("check", *flags))[2]
    assert (await shell("copy", *flags))[0] == 0
    (tmp_path / "pokerdoor.db").unlink()

    async with serving(tmp_path, database=database) as server:
        alice = await Client.connect(server.telnet, "alice")
        assert "back in your seat" in await alice.log_in()
        await play_out(alice)
        alice.hang_up()
    assert "All is sound" in (await shell("check", "--all", "--state", tmp_path, database=database))[1]
    assert not (tmp_path / "pokerdoor.db").exists()
    assert "has been used with PostgreSQL" in (await shell("user", "list", "--state", tmp_path))[2]

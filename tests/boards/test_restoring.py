"""`pokerdoor restore` on a board that is up."""

import asyncio
import itertools
import sqlite3
import sys
from contextlib import closing

import pytest

from door.store._state_folder import open_installation
from tests.boards.drops import door32, write
from tests.support.client import play_out
from tests.support.process import PIPE, POKERDOOR, ROOT, serving, shell

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="doors need POSIX")]

LASTING = (
    "SELECT id, name FROM accounts",
    "SELECT * FROM balances",
    "SELECT * FROM transfers",
    "SELECT * FROM hands",
)


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return [db.execute(query).fetchall() for query in LASTING]


async def door(state, alias, number, node=1):
    drop = write(state / f"node{node}", "DOOR32.SYS", door32(alias, number, node=node))
    command = (*POKERDOOR, "door", drop, "--state", state)
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=ROOT)


async def call(state, alias, number, node=1):
    process = await door(state, alias, number, node)
    out, err = await process.communicate(b"logoff\r")
    return process.returncode, (out + err).decode("cp437")


async def test_a_restore_while_doors_keep_launching_ends_with_exactly_the_backups_data(pub):
    state, backup = pub.state, pub.state / "copy.db"
    ann, bob = await pub.call("Ann"), await pub.call("Bob")
    for client, line in ((ann, "start"), (bob, "join 1"), (ann, "deal")):
        await client.do(line)
    await play_out(ann, bob)
    for client in (ann, bob):
        await client.do("leave")
    await pub.close()
    regulars = range(1, 4)  # Their accounts are in the backup, so a later call adds no row.
    for number in regulars:
        assert (await call(state, f"Regular {number}", number))[0] == 0
    assert (await shell("backup", backup, "--state", state))[0] == 0
    wanted = contents(backup)
    assert all(wanted)

    async def keep_calling(number):
        calls = []
        for _ in range(200):
            last = restoring.done()
            calls.append(await call(state, f"Regular {number}", number, node=number))
            if last:
                return calls
        raise AssertionError("The restore never ended.")

    async with serving(state) as server:
        late = await door(state, "Latecomer", 9, node=9)
        try:
            await late.stdout.readuntil(b"Latecomer")
            restoring = asyncio.create_task(shell("restore", backup, "--state", state))
            calls = await asyncio.gather(*map(keep_calling, regulars))
            assert restoring.result()[0] == 0, restoring.result()
            told = await late.stdout.read()
            assert b"restoring a backup" in told and b"are saved" not in told
        finally:
            await late.communicate(b"")
        assert await server.wait() == 1  # so that a supervisor starts it again

    assert all(status == 0 or "restoring a backup" in seen for status, seen in itertools.chain(*calls))
    assert [each[-1][0] for each in calls] == [0, 0, 0]
    assert contents(state / "pokerdoor.db") == wanted
    [kept] = (state / "backups").iterdir()
    assert any("Latecomer" in name for _, name in contents(kept)[0])
    assert (await shell("check", "--all", "--state", state))[0] == 0


async def test_a_door_makes_no_database_in_place_of_a_missing_one(tmp_path):
    await (await open_installation(tmp_path, None, create=True)).close()
    (tmp_path / "pokerdoor.db").unlink()
    status, seen = await call(tmp_path, "Ann", 1)
    assert status == 1 and "is missing" in seen
    assert not (tmp_path / "pokerdoor.db").exists()

"""Scheduled backups."""

import asyncio
from contextlib import closing

from door.store._locks import UPKEEP, try_lock
from door.store.store import open_store
from tests.support.postgres import on_both

HOUR = 3600
FIRST = "scheduled-20270115-080000.db"  # when the tests' clock starts


def taken(pub, folder="backups"):
    return sorted(path.name for path in (pub.state / folder).glob("*"))


async def visit(pub, **backups):
    """A node as brief as a door."""
    await (await pub.serve(backups=backups)).stop()


async def test_there_are_none_unless_asked_for(pub):
    await visit(pub)
    assert not (pub.state / "backups").exists()


@on_both
async def test_one_of_two_nodes_takes_each_backup(pub, caplog):
    caplog.set_level("INFO", "door")
    await pub.call("Ann")
    await asyncio.gather(*(pub.serve(backups={"every_hours": 1}) for _ in range(2)))
    await pub.clock.settle()
    assert taken(pub) == [FIRST]
    pub.clock.jump(HOUR)
    await pub.clock.advance(1)
    assert taken(pub) == [FIRST, "scheduled-20270115-090000.db"]
    assert caplog.text.count("is backed up to") == 2
    copy = await open_store(pub.state / "backups" / FIRST, create=False)
    try:
        assert await copy.problems() == []
        assert await copy.tables.all_open() == await pub.node.store.tables.all_open()
        assert await copy._driver.fetch("SELECT name FROM accounts WHERE id > 0") == [("Ann",)]
    finally:
        await copy.close()


async def test_brief_nodes_keep_the_schedule_and_rotate_only_its_files(pub):
    others = ["before-upgrade-20200101-000000.db", "scheduled-mine.db"]
    (pub.state / "vault").mkdir()
    for name in (*others, "scheduled-20990101-000000.db"):  # the last from a wrong clock
        (pub.state / "vault" / name).touch()
    for _ in range(5):
        await visit(pub, every_hours=2, keep=2, folder="vault")
        pub.clock.jump(HOUR)
    kept = ["scheduled-20270115-100000.db", "scheduled-20270115-120000.db"]
    assert taken(pub, "vault") == sorted(others + kept)


async def test_none_is_taken_beside_another(pub):
    with closing(try_lock(pub.state / UPKEEP)):
        await visit(pub, every_hours=1)
    assert taken(pub) == []


async def test_a_failure_is_logged_and_tried_again(pub, caplog):
    await pub.serve(backups={"every_hours": 24, "folder": "disk/backups"})
    await pub.clock.settle()
    assert "the scheduled backup failed: Can't make the folder" in caplog.text
    (pub.state / "disk").mkdir()
    pub.clock.jump(300)
    await pub.clock.advance(1)
    assert len(taken(pub, "disk/backups")) == 1

"""What a caller is told when the database goes in the middle of a command."""

from door.store.errors import Unavailable


async def test_a_command_that_was_stored_is_not_called_undone(pub, monkeypatch):
    alice, store = await pub.call("alice"), pub.node.store
    commit, fetch = store.tables.commit, store._driver.fetch

    async def gone(*args):
        monkeypatch.setattr(store._driver, "fetch", fetch)
        raise Unavailable("gone")

    async def commit_and_go(change):
        await commit(change)
        monkeypatch.setattr(store._driver, "fetch", gone)

    monkeypatch.setattr(store.tables, "commit", commit_and_go)
    assert "may or may not be done" in await alice.do("start")
    assert await store.tables.open_numbers() == {1}

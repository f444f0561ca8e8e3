"""What `tests/support/shortcuts.py` spares the other tests."""

import pytest

from door.store.sqlite_setup import open_sqlite

pytestmark = pytest.mark.full_cost


async def test_a_password_is_hashed_by_owasps_profile(pub):
    await pub.call("Alice")
    [account] = await pub.node.accounts.all()
    assert account.password_hash.startswith("$argon2id$v=19$m=19456,t=2,p=1$")


async def test_every_commit_is_synced(tmp_path):
    driver = await open_sqlite(tmp_path / "pokerdoor.db", create=True, lock_wait_s=1)
    try:
        async with driver.transaction() as tx:
            assert await tx.fetch("PRAGMA synchronous") == [(2,)]  # FULL
    finally:
        await driver.close()

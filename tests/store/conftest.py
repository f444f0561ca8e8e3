"""The contract suite reaches the database only through these fixtures, so any driver can run it."""

import sqlite3
from contextlib import closing

import pytest

from door.store.store import open_store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "state" / "door.db"


@pytest.fixture
async def connect(path, database):
    stores = []

    async def connect(**options):
        stores.append(await open_store(database or path, **options))
        return stores[-1]

    yield connect
    for store in stores:
        await store.close()


@pytest.fixture
async def store(connect):
    return await connect()


@pytest.fixture
async def other(store, connect):
    """A second node on the same database."""
    return await connect()


@pytest.fixture
def outsider(store, path):
    """A connection that goes round the store, as a sysop's SQL shell would."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        yield db

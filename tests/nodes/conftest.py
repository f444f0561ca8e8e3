from types import SimpleNamespace

import pytest

from door.services.tables import _runner
from tests.nodes.room import Room


@pytest.fixture
async def room(pub, monkeypatch):
    # The same deal every time, so that no showdown is a tie.
    monkeypatch.setattr(_runner, "secrets", SimpleNamespace(token_bytes=bytes))
    east, west = await pub.serve("east"), await pub.serve("west")
    return Room(pub, east, west, await pub.call("Ann", east), await pub.call("Bob", west))

import pytest

from tests.session.room import open_room


@pytest.fixture
async def room(tmp_path, database):
    async with open_room(tmp_path, database=database) as room:
        yield room

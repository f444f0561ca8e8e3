import pytest

from tests.nodes.room import Room
from tests.sysop.scenes import dial_ssh


@pytest.fixture
async def room(pub):
    """Ann, a sysop, calls east. Bob calls west."""
    east, west = await pub.serve("east"), await pub.serve("west")
    room = Room(pub, east, west, await pub.call("Ann", east, sysop=True), await pub.call("Bob", west))
    await room.news(room.ann)
    await room.news(room.bob)
    return room


@pytest.fixture(scope="session")
def host_keys(tmp_path_factory):
    return tmp_path_factory.mktemp("host_keys")


@pytest.fixture
async def ssh(room, host_keys):
    """Calls west over SSH."""
    port = await room.west.listeners.open_ssh("127.0.0.1", 0, host_keys)
    return lambda name, **options: dial_ssh(port, name, **options)

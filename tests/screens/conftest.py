import pytest

from tests.calls.conftest import seeded_deals  # noqa: F401
from tests.support.emulator import Emulator


@pytest.fixture
async def dial(pub):
    """Calls in with a terminal emulator and, given a name, logs in."""
    emulators = []

    async def dial(name=None, *client, server=None, **options):
        server = server or (pub.servers[-1] if pub.servers else await pub.serve())
        emulators.append(emulator := await Emulator.connect(server.port, *client, **options))
        if name:
            await emulator.log_in(name)
        return emulator

    yield dial
    for emulator in emulators:
        emulator.hang_up()


@pytest.fixture
async def heads_up(pub, dial):
    """alice on a full screen and bob on a plain one, in a hand of draw. It is her turn to bet."""
    alice, bob = await dial("alice"), await pub.call("bob")
    await alice.do("start", "Table 1 is open")
    await bob.do("join 1")
    await alice.do("deal", "bob to bet")
    await bob.do("bet 4")
    await alice.until("Your turn  ")
    return alice, bob

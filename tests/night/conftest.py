import pytest

from tests.calls.conftest import seeded_deals  # noqa: F401
from tests.night.scenes import code_in, guest


@pytest.fixture
async def friends(pub):
    """ann hosts hold'em at table 1. bob has an account and gus is a guest. The code is `ann.code`."""
    ann, bob = await pub.call("ann"), await pub.call("bob")
    ann.code = code_in(await ann.do("start private holdem"))
    await bob.do(f"join {ann.code.lower()}")
    gus = await guest(pub, "gus", ann.code)
    for caller in (ann, bob, gus):
        await caller.news()
    return ann, bob, gus


@pytest.fixture
async def playing(friends):
    """In a hand: ann has the button and is to bet, bob has the small blind and gus the big."""
    await friends[0].do("deal")
    for caller in friends:
        await caller.news()
    return friends

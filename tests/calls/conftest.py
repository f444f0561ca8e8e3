from random import Random
from types import SimpleNamespace

import pytest

from tests.calls.scenes import seated


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    monkeypatch.setattr(
        "door.services.tables._runner.secrets", SimpleNamespace(token_bytes=Random(1).randbytes)
    )


@pytest.fixture
async def pair(pub):
    """alice, the dealer, and bob at table 1, before its first hand."""
    return await seated(pub, "alice", "bob")


@pytest.fixture
async def dealt(pair):
    """The pair in a hand. alice has the button, so bob is to bet."""
    alice, bob = pair
    await alice.do("deal")
    await bob.news()
    return pair

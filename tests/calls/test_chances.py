"""All-in chances reach the table from the worker, and play goes on if they can't."""

import re

import pytest

from door.games.poker._chances import chances_of
from door.games.poker.timing import RUNOUT_PAUSE_S
from door.services.runtime import WorkerFailed


@pytest.fixture
async def shoved(pub):
    """alice is all in, and bob has yet to call."""
    alice, bob = await pub.call("alice"), await pub.call("bob")
    await alice.do("start holdem 100")
    await bob.do("join 1 100")
    await alice.do("deal")
    assert "Your turn" in await alice.do("turn")
    await alice.do("allin")
    await bob.news()
    return alice, bob


async def test_the_worker_finds_each_streets_chances_once(pub, shoved):
    run, jobs = pub.node.worker.run, []
    pub.node.worker.run = lambda job, *args: jobs.append(job) or run(job, *args)
    alice, bob = shoved
    told = re.search(r"Chances, roughly: bob (\d+)%, alice (\d+)%\.", await bob.do("call"))
    live = await pub.node.tables.by_number(1)
    assert [each.percent for each in live.view(0).hand.chances().hands] == list(map(int, told.groups()))
    await pub.clock.advance(3 * RUNOUT_PAUSE_S)
    seen = await alice.news()
    assert re.findall(r"Chances(, roughly)?:", seen) == [", roughly", "", ""]
    assert re.search(r"wins? \d+", seen)
    assert jobs == [chances_of] * 3


async def test_a_runout_goes_on_without_a_worker(pub, shoved):
    async def dead(job, *args):
        raise WorkerFailed("it has died")

    pub.node.worker.run = dead
    alice, bob = shoved
    await bob.do("call")
    await pub.clock.advance(3 * RUNOUT_PAUSE_S)
    seen = await alice.news()
    assert re.search(r"wins? \d+", seen) and "Chances" not in seen

"""An ended call is freed without a full collection, and play leaves nothing for one."""

import asyncio
import gc

import asyncssh
import pytest

from door import _cycles
from door.net.terminal import Terminal
from door.services.runtime._collector import Collector
from door.session import Session
from tests.support.client import PASSWORD, play_out


@pytest.fixture
async def collector(pub):
    await pub.serve()
    await (await pub.browse("warm")).do("help")  # Imports make cycles, once.
    _cycles.calls.ended.clear()
    collector = Collector()
    gc.freeze()
    gc.disable()
    yield collector
    gc.enable()
    gc.unfreeze()


def _alive(*kinds):
    return sum(issubclass(type(each), kinds) for each in gc.get_objects())


async def _until_ended(count):
    async with asyncio.timeout(10):
        while len(_cycles.calls.ended) < count:
            await asyncio.sleep(0.001)


async def test_calls_that_have_grown_old_are_freed_and_those_still_open_are_whole(pub, collector):
    ann, bob, cat = await pub.call("ann"), await pub.call("bob"), await pub.browse("cat")
    await bob.do("set screen full")
    port = await pub.servers[0].listeners.open_ssh("127.0.0.1", 0, pub.state)
    (await pub.call("dan")).hang_up()
    apart = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
    async with asyncssh.connect("127.0.0.1", port, username="dan", password=PASSWORD, **apart) as ssh:
        await (await ssh.create_process()).stdout.readuntil("dan")
        gc.collect()
    bob.hang_up()
    await cat.close()
    await _until_ended(8)  # a connection and a session for each
    await pub.settle()
    assert _alive(Session) > 1
    await collector.free_ended_calls()
    await pub.clock.advance(10)  # A timer may hold a call for a while.
    await collector._free(collector._lingering)
    assert (_alive(Session), _alive(Terminal)) == (1, 1)
    assert "Chips: " in await ann.do("balance")


async def test_a_call_that_is_still_in_use_is_left_alone(pub, collector):
    ann = await pub.call("ann")
    gc.collect()
    [session] = [each for each in gc.get_objects() if type(each) is Session]
    _cycles.calls.end(session)
    del session
    await collector.free_ended_calls()
    assert "Chips: " in await ann.do("balance")


async def test_play_and_chat_make_no_cycles(pub, collector):
    ann, bob = await pub.call("ann"), await pub.call("bob")
    await ann.do("start holdem")
    await bob.do("join 1")
    for _ in range(2):
        gc.collect()
        await ann.do("hello all")
        await bob.do("raise 99999")
        await ann.do("deal")
        await play_out(ann, bob)
    assert gc.collect() == 0


async def test_a_leak_is_collected_in_the_end(pub, collector, monkeypatch):
    leak = []
    leak.append(leak)
    gc.collect()
    del leak
    full_collections = gc.get_stats()[-1]["collections"]
    await collector.look_for_leaks()
    assert gc.get_stats()[-1]["collections"] == full_collections
    monkeypatch.setattr("sys.getallocatedblocks", lambda: 10**9)
    await collector.look_for_leaks()
    assert gc.collect() == 0

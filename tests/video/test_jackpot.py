import asyncio
import re

from tests.calls.scenes import chips

ROYAL = "Th Ah Kh Jh Qh"
LINKED = {"unit_chips": 100, "jackpot_percent": 1}


async def lose(caller, stack):
    stack("2c 4d 9h Js 7c")
    await caller.do("d")
    await caller.do("stand")


async def test_two_nodes_cannot_both_win_it(pub, stack):
    servers = [await pub.serve(video=LINKED, chips={"starting": 10_000}) for _ in range(2)]
    callers = [await pub.call(name, server) for name, server in zip(("alice", "bob"), servers, strict=True)]
    for caller in callers:
        assert "Jackpot: 400," in await caller.do("video")
        for _ in range(4):
            await lose(caller, stack)
    for caller in callers:
        stack(ROYAL)
        await caller.do("d")

    # Both have read the jackpot before either writes.
    both_read = asyncio.Barrier(2)
    for server in servers:

        async def commit(change, real=server.node.store.tables.commit, first=[True]):  # noqa: B006
            if first.pop() if first else False:
                await both_read.wait()
            await real(change)

        server.node.store.tables.commit = commit
    results = await asyncio.gather(*(caller.do("stand") for caller in callers))
    pays = sorted(int(re.search(r"wins (\d+)", result)[1]) for result in results)
    assert pays in (
        [400_000, 400_040],
        [400_005, 400_040],
    )  # The first win's own bet may have grown it again.
    assert await pub.problems() == []


async def test_only_five_units_on_a_linked_game_for_chips_play_for_it(pub, stack):
    await pub.serve(video=LINKED | {"jackpot_games": "jacks or better"})
    alice = await pub.call("alice")
    assert "Jackpot" not in await alice.do("video bonus")
    await alice.do("video 1")
    await lose(alice, stack)
    assert "Jackpot: 400,005 chips" in await alice.do("video 1")
    stack(ROYAL)
    await alice.do("deal 4")
    assert "wins 100000 with Royal Flush." in await alice.do("stand")
    await alice.do("practice")
    await alice.do("max")
    stack(ROYAL)
    await alice.do("d")
    assert "wins 4000 with Royal Flush." in await alice.do("stand")
    await alice.do("practice off")
    stack(ROYAL)
    await alice.do("d")
    assert "800.0180  HOLD 1 2 3 4 5" in await alice.do("hint")
    assert "wins 400009 with Royal Flush: the jackpot." in await alice.do("stand")
    assert await chips(alice) == 1000 - 1400 + 500_009

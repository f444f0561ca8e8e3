"""A line that drops in a tournament, where an absent player is folded at once."""

import asyncio

import pytest

from commands._web.visit import REFRESH_S, SocketVisit


@pytest.mark.parametrize("comes_back", [True, False])
async def test_a_refresh_on_turn_keeps_the_hand_and_an_absence_folds_it(pub, monkeypatch, comes_back):
    ended, run = asyncio.Event(), SocketVisit.run

    async def watched(visit):
        await run(visit)
        ended.set()

    monkeypatch.setattr(SocketVisit, "run", watched)
    clients = {name: await pub.browse(name) for name in ("ann", "bob")}
    await clients["ann"].do("start sng")
    await clients["ann"].do("entrants 2")
    await clients["bob"].do("register 1")
    await pub.clock.advance(1)
    for _ in range(60):
        await clients["ann"].sync()
        if (view := clients["ann"].views.get(1)) and view["cards"]:
            break
        await pub.clock.advance(1)
    leaver = clients.pop("ann" if view["moves"] else "bob")
    [other] = clients.values()
    await leaver.sync()
    before, token = leaver.views[1], leaver.got("welcome")[-1]["token"]

    await leaver.close()
    await ended.wait()
    if comes_back:
        again = await (await pub.browse()).enter("login", token=token)
    await pub.clock.advance(REFRESH_S)
    if comes_back:
        await again.sync()
        assert (again.views[1]["cards"], again.views[1]["moves"]) == (before["cards"], before["moves"])
    else:
        await other.until("event", name="poker.fold")

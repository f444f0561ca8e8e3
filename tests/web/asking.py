"""Steps that the tests of asks share."""


async def answer(client, what, number=None):
    reply = await client.ask(what, number)
    assert reply["ok"], reply
    return reply["answer"]


async def refused(client, what, number=None):
    reply = await client.ask(what, number)
    assert not reply["ok"], reply
    assert "answer" not in reply
    return reply["code"]


async def as_if_absent(client, what, number):
    """Whether the refusal is that of a number which nothing has."""
    real, absent = await client.ask(what, number), await client.ask(what, 9876)
    assert real["code"] == absent["code"] == "not_found"
    return real["message"] == absent["message"].replace("9876", str(number))


async def guest(pub, name, code):
    return await (await pub.browse()).enter("guest", name=name, code=code)


async def play_hand(pub, dealer, *others, folders=(), table=1):
    """Everybody else checks or calls to the end. Returns each client's cards."""
    await pub.clock.advance(1)
    await dealer.do("deal", table=table)
    held = {}
    for _ in range(100):
        for client in (dealer, *others):
            await client.sync()
            view = client.views[table]
            held.setdefault(client, view["cards"])
            if view["over"]:
                return held
            if view["moves"]:
                await client.do("fold" if client in folders else view["moves"][0]["line"], table=table)
    raise AssertionError("the hand never ends")

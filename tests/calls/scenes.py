"""Steps and checks that many calls share."""

import re

CARD = r"\b[2-9TJQKA][cdhs]\b"


async def seated(pub, *names):
    """Callers at table 1, with nothing unread. The first is its dealer."""
    callers = [await pub.call(name) for name in names]
    await callers[0].do("start")
    for caller in callers[1:]:
        await caller.do("join 1")
    for caller in callers:
        await caller.news()
    return callers


async def chips(caller):
    return int(re.search(r"Chips: (\d+)", await caller.do("balance"))[1])


def held(text):
    """The cards in the last `Your hand:` line."""
    return re.findall(CARD, re.findall(r"Your hand:.*", text)[-1])


async def stored(pub):
    """Every open table and everyone's chips."""
    accounts = pub.node.accounts
    holdings = [await accounts.holdings(account.id) for account in await accounts.all()]
    return await pub.node.store.tables.all_open(), holdings


async def refused(pub, caller, reasons, witness=None):
    """Each line gets its reason, changes nothing, and is seen by nobody else."""
    if witness:
        await witness.news()
    before = await stored(pub)
    for line, reason in reasons.items():
        assert reason in await caller.do(line), line
        assert await stored(pub) == before, line
        if witness:
            assert await witness.news() == "", line

"""Steps that the calls about tournaments share."""


async def entered(pub, start, *names):
    """Callers in tournament 1, with nothing unread. The first is its host."""
    callers = [await pub.call(name) for name in names]
    await callers[0].do(start)
    for caller in callers[1:]:
        await caller.do("register")
    for caller in callers:
        await caller.news()
    return callers


async def shove_until(pub, words, *callers):
    """Everyone goes all-in at each turn, until the first is told the words. Returns what each read."""
    heard = ["" for _ in callers]
    for _ in range(500):
        moved = False
        for index, caller in enumerate(callers):
            news = await caller.news()
            while "Your turn to bet" in news:
                heard[index] += f"{news}\n"
                offers = news.rpartition("Your turn to bet")[2].splitlines()[0]
                news, moved = (
                    await caller.do("allin" if "RAISE" in offers or "BET" in offers else "call"),
                    True,
                )
            heard[index] += f"{news}\n"
        if words in heard[0]:
            return heard
        await pub.clock.advance(0 if moved else 2)
    raise AssertionError(f"Nobody said {words!r}:\n{heard[0][-3000:]}")

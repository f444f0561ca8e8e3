"""A game that asks for no move stops dealing to a caller who does nothing."""

from door.games.poker._absence import MOST_IDLE_HANDS


async def _showdowns(pub):
    alice = await pub.call("alice")
    for line in ("start draw 500", "cycles 0", "delay 0"):
        await alice.do(line)
    return alice


async def test_dealing_stops_and_sitin_starts_it_again(pub):
    alice = await _showdowns(pub)
    await pub.clock.advance(100)
    assert await pub.node.store.hands.count() == MOST_IDLE_HANDS
    assert "You sit out from the next hand, after 20 hands without a move. SITIN deals you in." in (
        await alice.news()
    )
    assert (await pub.node.tables.by_number(1)).row.due_at is None
    await alice.do("sitin")
    await pub.clock.advance(2)
    assert await pub.node.store.hands.count() > MOST_IDLE_HANDS + 1


async def test_doing_something_at_the_table_starts_the_count_again(pub):
    alice = await _showdowns(pub)
    await pub.clock.advance(MOST_IDLE_HANDS - 5)
    await alice.do("rebuy 1")
    await pub.clock.advance(10)
    assert await pub.node.store.hands.count() > MOST_IDLE_HANDS + 2
    assert "sit out" not in await alice.news()

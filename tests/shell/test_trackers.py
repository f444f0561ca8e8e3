import asyncio

from tests.support.pub import Pub


async def play_holdem(state):
    pub = Pub(state)
    try:
        ann, bob = await pub.call("Cat"), await pub.call("Dan")
        await ann.do("start holdem")
        await bob.do("join 2")
        await ann.do("deal")
        hand = (await pub.node.tables.by_number(2)).view(0).hand
        await (ann if hand.seats[hand.actor].player.name == "Cat" else bob).do("fold")
        await pub.settle()
    finally:
        await pub.close()


def test_holdem_is_written_and_the_rest_is_counted(pokerdoor, played):
    status, out, err = pokerdoor("export", "--format", "pokerstars")
    assert (status, out) == (1, "")
    assert "Skipped 2 hands: not hold'em or Omaha" in err
    asyncio.run(play_holdem(played))
    status, out, _ = pokerdoor("export", "--format", "pokerstars", "--player", "cat")
    assert (status, out.count("PokerStars Hand #"), out.count("Dealt to")) == (0, 1, 1)
    assert "Dealt to Cat [" in out
    assert "Wrote 1 hand to" in pokerdoor("export", "--format", "pokerstars", "--out", played / "out")[1]
    assert "Dealt to" not in next((played / "out").glob("*.txt")).read_text()

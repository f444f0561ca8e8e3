import re

from tests.calls.scenes import CARD, held, refused
from tests.support.client import play_out


async def test_a_spectator_sees_the_play_and_the_up_cards_only(pub, pair):
    alice, bob = pair
    await alice.do("game stud7")
    await bob.do("sitin")
    carol = await pub.call("carol")
    assert "You watch table 1" in await carol.do("watch")
    dealt = await alice.do("deal")
    *down, up = held(dealt)
    seen = await carol.do("view")
    assert f"alice: {up}, and 2 face down" in seen
    assert not set(down) & set(re.findall(CARD, carol.transcript))
    assert await carol.do("view ALICE") == f"alice: {up}, and 2 face down"
    await refused(pub, carol, {"fold": "aren't seated", "watch 1": "already", "view dan": "No player named"})
    assert await carol.do("quit") == "You stop watching table 1."
    await play_out(alice, bob)
    assert await carol.news() == ""


async def test_watching_leaves_commands_with_the_callers_seat_until_they_join(pub, pair):
    carol = await pub.call("carol")
    await carol.do("start")
    await carol.do("watch 1")
    assert "[Table 2]" in await carol.do("turn")
    await carol.do("join 1")
    assert "200 chips for your wallet" in await carol.do("quit")


async def test_history_and_replay_show_only_what_the_caller_saw(pub, dealt):
    alice, bob = dealt
    carol = await pub.call("carol")
    hers, his = held(await alice.do("hand")), held(await bob.do("hand"))
    await refused(
        pub, carol, {"replay 1": "still in play", "replay 2": "no hand 2", "history": "no finished"}
    )
    await bob.do("bet 5")
    await alice.do("fold")
    await bob.news()
    assert re.match(rf"Hand 1: lost 1 with {' '.join(hers)} \(.*, folded\)", await alice.do("history"))
    assert "Hand 1: won 1" in await bob.do("history")
    for caller, cards in ((alice, hers), (bob, his), (carol, [])):
        story = await caller.do("replay 1")
        assert re.findall(CARD, story) == cards
        assert "bob wins 2" in story
        assert "Your turn" not in story
    assert await alice.do("replay") == await alice.do("replay 1")


async def test_stats_for_a_table_a_caller_and_the_house(dealt):
    alice, bob = dealt
    await bob.do("bet 5")
    await alice.do("raise 5")
    await bob.do("fold")
    await alice.news()
    assert re.search(r"1 hand played. Average pot 12, biggest 12.\n +alice +\+6", await alice.do("stats 1"))
    figures = await alice.do("stats")
    assert "You: 1 hand of poker, 1 won, net +6, biggest pot won 12." in figures
    assert "The house: 1 hand dealt, 12 chips played" in figures
    assert re.search(r"1\. alice +\+6\n +2\. bob +-6", figures)

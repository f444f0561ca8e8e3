"""Mucking and showing, straddles, two boards and the rabbit, as callers meet them."""

import re

from tests.calls.scenes import CARD, held, refused
from tests.support.client import play_out


async def dealt(friends, *settings):
    """ann has the button and is to bet. Returns each player's cards."""
    for line in (*settings, "deal"):
        await friends[0].do(line)
    return [held(await caller.do("hand")) for caller in friends]


async def offers(pub, *players):
    live = await pub.node.tables.by_number(1)
    return [live.view(player).comforts.offers for player in players]


async def all_in(friends, *settings):
    """ann against bob, after gus folds."""
    ann, bob, gus = friends
    await dealt(friends, *settings)
    await ann.do("allin")
    await bob.do("call")
    return await gus.do("fold")


async def test_a_mucked_hand_reaches_nobody_else(pub, friends):
    ann = friends[0]
    watcher = await pub.call("wes", sysop=True)
    await watcher.do(f"watch {ann.code}")
    holes = await dealt(friends)
    told = await play_out(watcher, *friends)
    muckers = re.findall(r"(\w+) mucks\.", told)
    assert muckers
    everyone = (*friends, watcher)
    for caller in everyone:
        for line in ("history", "view", "hand", "scan 1"):
            await caller.do(line)
        assert re.search(r"mucks?\.", await caller.do("replay 1"))
    for owner, hole in zip(friends, holes, strict=True):
        for caller in everyone:
            seen = set(hole) & set(re.findall(CARD, caller.transcript))
            assert seen == (set(hole) if caller is owner or owner.name not in muckers else set())
    assert await pub.problems() == []


async def test_with_muck_off_a_beaten_hand_is_shown(friends):
    for caller in friends:
        await caller.do("set muck off")
    await dealt(friends)
    told = await play_out(*friends)
    assert "muck" not in told
    assert len(re.findall(r"\bshows? ", told)) == 3


async def test_cards_are_shown_by_choice_until_the_next_deal(pub, friends):
    ann, bob, gus = friends
    await refused(pub, ann, {"show": "once a hand is over", "rabbit": "once a hand is over"})
    (first, second), _, hole = await dealt(friends)
    await ann.do("fold")
    await refused(pub, ann, {"show": "once a hand is over"}, witness=bob)
    await bob.do("fold")
    await pub.settle()
    assert await offers(pub, 1, 3, 99) == [("SHOW",), ("SHOW",), ()]
    bad = {"show 3": "no card 3", f"show {hole[0]}": "You don't hold", "rabbit": "RABBIT ON allows it"}
    await refused(pub, ann, bad, witness=bob)
    await ann.do("show 2")
    assert await bob.news() == f"ann shows {second}."
    assert f"ann: folded, showing {second}" in await bob.do("view")
    assert first not in re.findall(CARD, bob.transcript)
    await gus.do("show")
    assert set(re.findall(CARD, await bob.news())) == set(hole)
    assert await offers(pub, 1, 3) == [("SHOW",), ()]
    await refused(pub, gus, {"show": "already seen those cards"}, witness=bob)
    late = await pub.call("lee")
    await late.do(f"watch {ann.code}")
    await refused(pub, late, {"show": "You aren't seated", "rabbit": "You aren't seated"})
    await late.do("join 1")
    await refused(pub, late, {"show": "You weren't in the last hand"})
    assert await pub.problems() == []


async def test_the_rabbit_is_shown_once(pub, friends):
    ann, bob, gus = friends
    await refused(pub, bob, {"rabbit on": "Only the dealer"})
    await dealt(friends, "rabbit on")
    await refused(pub, ann, {"rabbit": "once a hand is over"}, witness=gus)
    await ann.do("fold")
    await bob.do("fold")
    await pub.settle()
    assert await offers(pub, 2) == [("SHOW", "RABBIT")]
    await bob.do("rabbit")
    assert re.search(rf"The rabbit: ({CARD} ){{5}}would have come\.", await gus.news())
    assert await offers(pub, 2) == [("SHOW",)]
    await refused(pub, gus, {"rabbit": "shown already"}, witness=ann)
    assert await pub.problems() == []


async def test_a_straddle_is_posted_once_and_acts_last(pub, friends):
    ann, bob, gus = friends
    await refused(pub, ann, {"straddle": "hasn't allowed it"})
    await ann.do("straddle on")
    assert "You will straddle" in await ann.do("straddle")
    assert re.search(r"straddle.* 4", await ann.do("deal"))
    assert "CALL 3" in await bob.news()
    await bob.do("call")
    await gus.do("call")
    assert "CHECK" in await ann.news()
    await play_out(*friends)
    for _ in range(3):
        assert "straddle" not in await ann.do("deal")
        await play_out(*friends)
    assert await pub.problems() == []


async def test_a_straddle_can_be_taken_back_even_once_it_is_forbidden(friends):
    ann = friends[0]
    for line in ("straddle on", "straddle", "straddle off"):
        await ann.do(line)
    assert await ann.do("straddle") == "You won't straddle."
    await ann.do("straddle on")
    assert "straddle" not in await ann.do("deal")


async def test_the_runout_waits_until_all_agree_to_two_boards(pub, friends):
    ann, bob, gus = friends
    assert "TWICE" not in await all_in(friends, "twice on")
    assert "TWICE runs two boards, if all who are in type it within 10 seconds." in await ann.news()
    assert await offers(pub, 1, 2, 3) == [("TWICE",), ("TWICE",), ()]
    await ann.do("twice")
    assert await offers(pub, 1, 2) == [(), ("TWICE",)]
    await refused(pub, ann, {"twice": "already agreed"}, witness=gus)
    await refused(pub, gus, {"twice": "You have folded"})
    await pub.clock.advance(5)
    assert (
        await gus.do("turn")
        == "The hands are turned up. Those who are in have 5 seconds to agree with TWICE."
    )
    await bob.do("twice")
    await pub.settle()
    assert "Flop, second board:" in await gus.news()
    assert re.search(r"(?s)Board: .*\nSecond board: .*\(.* / .*\)", await ann.do("hand"))
    assert "Second board:" in await gus.do("view")
    await pub.clock.advance(4)
    told = await gus.news()
    assert sum(map(int, re.findall(r"wins (\d+) on the first board", told))) == 201
    assert sum(map(int, re.findall(r"wins (\d+) on the second board", told))) == 201
    assert "River, second board:" in await gus.do("replay 1")
    assert await pub.problems() == []


async def test_one_who_says_nothing_has_it_run_once(pub, friends):
    ann, bob, gus = friends
    await all_in(friends, "twice on")
    await ann.do("twice")
    await pub.clock.advance(9)
    assert "Flop" not in await gus.news()
    await pub.clock.advance(1)
    await refused(pub, bob, {"twice": "too late"})
    await pub.clock.advance(4)
    assert " wins " in await gus.news()
    assert "second board" not in gus.transcript
    assert await pub.problems() == []


async def test_a_runout_waits_for_nobody_who_has_left(pub, friends):
    _, bob, gus = friends
    await all_in(friends, "twice on")
    await bob.do("quit")
    await pub.clock.advance(2)
    assert "Flop" in await gus.news()


async def test_without_the_dealers_word_there_is_no_wait(pub, friends):
    ann = friends[0]
    await all_in(friends)
    await refused(pub, ann, {"twice": "TWICE ON allows it"})
    await pub.clock.advance(2)
    assert "Flop" in await ann.news()


async def test_agreeing_early_takes_no_turn_and_ends_no_hold(pub, friends):
    ann, bob, gus = friends
    await dealt(friends, "twice on")
    await ann.do("hold")
    for caller in friends:
        assert "You agree to run it twice." in await caller.do("twice")
    assert "The clock is held" in await ann.do("turn")
    await ann.do("allin")
    await bob.do("call")
    await gus.do("call")
    await pub.clock.advance(2)
    assert "It is run twice" in await gus.news()
    assert "TWICE runs" not in gus.transcript


async def test_an_ai_agrees_with_the_caller(pub):
    ann = await pub.call("ann")
    for line in ("start holdem", "twice on", "deal"):
        await ann.do(line)
    assert re.search(r"You agree to run it twice\.\n\w+\[AI\] agrees", await ann.do("twice"))

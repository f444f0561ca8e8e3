"""The clock, moves in advance, sizes, short forms and changing games."""

import pytest

from tests.calls.scenes import refused, seated
from tests.night.scenes import come_as_guest


async def test_the_time_bank_is_used_and_then_the_player_sits_out_in_their_seat(pub, playing):
    ann, bob, gus = playing
    await pub.clock.advance(30)
    assert (await ann.news()).endswith("You are into your time bank: 30 seconds left.")
    await pub.clock.advance(20)
    await ann.do("call")
    await bob.do("call")
    await gus.news()
    await pub.clock.advance(60)
    assert "Your seat is kept: SITIN brings you back.\nYou check." in await gus.news()
    assert "gus checks." in await bob.do("check")
    await pub.clock.advance(30)
    assert (await ann.news()).endswith("time bank: 10 seconds left.")
    await ann.do("bet 2")
    assert "gus folds." in await bob.do("call")
    assert "You are in from the next hand" in await gus.do("sitin")


async def test_a_public_table_removes_by_default_and_its_dealer_may_be_kinder(pub):
    alice, bob = await seated(pub, "alice", "bob")
    assert "runs out of time sits out" in await alice.do("timeout sitout")
    await alice.do("deal")
    await pub.clock.advance(60)
    assert "You check." in await bob.news()


async def test_the_clock_never_removes_a_learner_who_is_alone_with_an_ai(pub):
    ann = await pub.call("ann")
    await ann.do("start classic")
    await ann.do("deal")
    await pub.clock.advance(600)
    assert "Your turn" in await ann.do("turn")
    await pub.clock.advance(120)
    assert "ann" in await ann.do("scan 1")


async def test_a_move_in_advance_is_secret_and_survives_a_restart(pub, playing):
    ann, bob, gus = playing
    assert "you will call 1, unless" in await bob.do("next call 1")
    await gus.do("check/fold")
    assert await ann.news() == ""
    views = [(await pub.node.tables.load(1)).view(player) for player in (1, 2, 99)]
    assert [view.comforts.plan for view in views] == [None, "call", None]
    await pub.servers[0].stop()
    await pub.serve()
    ann = await pub.call("ann")
    assert "bob calls 1.\ngus checks.\nFlop" in await ann.do("call")
    gus = await come_as_guest(await pub.connect("gus"), gus.code, named=False)
    assert "Waiting for bob" in gus.welcome


@pytest.mark.parametrize(
    ("plan", "result"),
    [
        ("next call 1", "Your NEXT CALL is off: the price is now 9."),
        ("next call any", "You call 9."),
        ("next check/fold", "You fold."),
    ],
)
async def test_a_move_in_advance_never_calls_more_than_was_agreed(playing, plan, result):
    ann, bob, _ = playing
    await bob.do(plan)
    await ann.do("raise to 10")
    news = await bob.news()
    assert result in news
    assert ("Your turn" in news) == ("is off" in result)


async def test_a_move_in_advance_lapses_with_the_round_or_is_refused(pub, playing):
    ann, bob, gus = playing
    await refused(
        pub, bob, {"next check": "it costs 1", "next call 5": "You owe 1, not 5", "next off": "no move"}, ann
    )
    await ann.do("call")
    await ann.do("next call any")
    await bob.do("call")
    await gus.do("check")
    assert "NEXT CALL ANY is off: the betting round is over." in await ann.news()


@pytest.mark.parametrize(
    ("line", "raised"),
    [
        ("raise pot", 5),
        ("raise half", 3),
        ("raise 200%", 10),
        ("raise 3x", 4),
        ("r 2.5x", 3),
        ("raise 1%", 2),
        ("raise min", 2),
        ("raise max", 198),
        ("raise 9999%", 198),
        ("R 6", 6),
        ("r to 9", 7),
    ],
)
async def test_sizes(playing, line, raised):
    assert f"You call 2 and raise {raised}" in await playing[0].do(line)


async def test_a_size_above_the_limit_is_refused(pub):
    alice, bob = await seated(pub, "alice", "bob")
    await alice.do("deal")
    await bob.news()
    await refused(pub, bob, {"bet 2000%": "The largest bet is 20", "bet 3x": "no bet to multiply"}, alice)
    assert "You bet 2." in await bob.do("b pot")


async def test_a_letter_is_a_move_on_ones_turn_and_never_chat_just_after(pub, playing):
    ann, bob, gus = playing
    assert await gus.do("f") == "[Table 1] <gus> f"
    assert "You call 2." in await ann.do("c")
    await refused(pub, ann, dict.fromkeys(("c", "k", "f", "b 6", "r 6"), "It isn't your turn now"), gus)
    assert "You fold." in await bob.do("f")
    assert "You check." in await gus.do("k")


async def fold_round(callers):
    """Deals a hand and folds it to the host. Returns what she saw."""
    seen = await callers[0].do("deal")
    for caller in callers[1:]:
        await caller.do("fold")
    return seen + await callers[0].news()


async def test_a_rotation_changes_each_orbit_at_the_same_scale(pub, friends):
    ann, bob, _ = friends
    await refused(
        pub, ann, {"game rotate holdem": "2 to 10 games", "game rotate holdem omha": "Did you mean omaha"}
    )
    await ann.do("blinds 5 10")
    assert "hold'em, blinds 10/20, fixed limit 20/40" in await ann.do("game horse")
    changes = [("The game is now" in await fold_round(friends)) for _ in range(6)]
    assert changes == [False, False, True] * 2
    assert "ante 5, bring-in 10, fixed limit 20/40" in await ann.do("scan")
    assert "SITIN" not in bob.transcript


async def test_in_dealers_choice_each_button_picks_in_turn(pub, friends):
    ann, bob, _ = friends
    assert "Your pick" in await ann.do("game choice")
    await bob.news()
    await refused(pub, bob, {"pick razz": "It is ann's pick."}, ann)
    assert "You pick razz" in await ann.do("pick razz")
    await refused(pub, ann, {"pick stud": "It isn't time to pick"})
    assert [("bob picks the next" in await fold_round(friends)) for _ in range(4)] == [False] * 3 + [True]
    await pub.clock.advance(20)
    assert "Hand 5" in await bob.news()
    assert "razz" in await bob.do("scan")

import re

from tests.calls.scenes import chips, held, refused
from tests.support.client import play_out


async def test_a_whole_hand_in_the_fixed_phrases(pub, pair):
    alice, bob = pair
    await pub.clock.advance(9)
    assert await alice.do("turn") == "The next hand starts in 1 second."
    await pub.clock.advance(1)
    first = await alice.news()
    assert "Hand 1 at table 1. Everyone antes 1." in first
    assert re.search(r"^Your hand: 1:\w\w 2:\w\w 3:\w\w 4:\w\w 5:\w\w \(.+\)$", first, re.M)
    assert "Your turn to bet. Pot: 2. CHECK, BET 1-20 or FOLD." in await bob.news()
    await bob.do("bet 4")
    assert await alice.news() == "bob bets 4.\nYour turn to bet. Pot: 6. CALL 4, RAISE 4-20 or FOLD."
    assert "You call 4 and raise 6." in await alice.do("raise 6")
    assert await alice.do("turn") == "Waiting for bob to bet. 60 seconds left."
    assert "Your turn to draw. DISCARD up to 5 cards by number, or STAND." in await bob.do("call")
    assert "Pot: 22" in await bob.do("pot")

    old = held(await bob.do("hand"))
    assert set(old) & set(held(await bob.do(f"discard {old[0].upper()} {old[3]}"))) == {*old[1:3], old[4]}
    assert set(held(first)) & set(held(await alice.do("discard 45"))) == set(held(first)[:3])
    await bob.do("check")
    winner = re.search(r"^(alice|bob) wins 22 with ", await alice.do("check"), re.M)[1]
    assert f"{winner} wins 22" in await bob.news()
    for caller in pair:
        assert await chips(caller) == (1011 if caller.name == winner else 989)
    assert await pub.problems() == []


async def test_illegal_moves_name_the_choices_and_change_nothing(pub, pair):
    alice, bob = pair
    idle = dict.fromkeys(("call", "fold", "stand", "hand", "pot"), "No hand is in play")
    await refused(pub, bob, idle, witness=alice)
    await alice.do("deal")
    await refused(pub, alice, dict.fromkeys(("bet 1", "check", "stand"), "isn't your turn"), witness=bob)
    opening = ("bet 0", "bet 21", "allin", "call 3", "discard 1", "stand")
    await refused(pub, bob, dict.fromkeys(opening, "BET 1-20"), witness=alice)
    await bob.do("bet 4")
    facing = ("bet 8", "check", "call 3", "raise 3", "raise 21", "raise to 7", "raise to 25", "all in")
    await refused(pub, alice, dict.fromkeys(facing, "CALL 4, RAISE 4-20 or FOLD"), witness=bob)
    await alice.do("call")
    drawing = (
        "discard 1 1",
        "discard 6",
        "discard 0",
        f"discard {held(alice.transcript)[0]}",
        "bet 1",
        "call",
    )
    await refused(pub, bob, dict.fromkeys(drawing, "or STAND"), witness=alice)
    assert "You stand pat" in await bob.do("discard")


async def test_a_fold_out_of_turn_ends_the_hand_and_shows_nothing(dealt):
    alice, bob = dealt
    assert "bob wins 2." in await alice.do("fold")
    assert "show" not in await bob.news()


async def test_a_short_all_in_makes_a_side_pot_and_still_draws(pub, pair):
    alice, bob = pair
    carol = await pub.call("carol")
    await carol.do("join 1 6")
    await alice.do("deal")
    await bob.do("bet 10")
    assert "You call 5, all-in." in await carol.do("ALL IN")
    await alice.do("call")
    pots = await carol.do("pot")
    assert "Pot: 28" in pots
    assert "main pot holds 18, for bob, carol and alice" in pots
    assert "Side pot 1 holds 10, for bob and alice" in pots
    await bob.do("stand")
    assert "Your turn to draw" in await carol.news()
    await pub.clock.advance(60)
    assert "You stand pat" in await carol.news()
    seen = await play_out(alice, bob, carol)
    assert "wins 18 from the main pot" in seen
    assert "wins 10 from side pot 1" in seen
    assert await chips(alice) + await chips(bob) + await chips(carol) == 3000

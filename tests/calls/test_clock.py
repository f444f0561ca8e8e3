from tests.calls.scenes import chips, held, refused, seated


async def test_five_warnings_and_then_the_toss(pub, dealt):
    alice, bob = dealt
    for pause_s, left in ((30, 30), (10, 20), (10, 10), (5, 5), (2.5, 3)):
        await pub.clock.advance(pause_s - 0.25)
        assert await bob.news() == ""
        await pub.clock.advance(0.25)
        assert await bob.news() == f"{left} seconds left."
    assert await alice.news() == ""
    await pub.clock.advance(2.5)
    assert "You ran out of time and left table 1, with 199 chips" in await bob.news()
    assert "alice wins 2" in await alice.news()
    assert await bob.do("balance") == "Chips: 999 (999 in your wallet)"


async def test_a_short_wait_sits_the_others_out_and_merges_warnings(pub, pair):
    alice, bob = pair
    assert "3 seconds a turn" in await alice.do("wait 3")
    assert "SITIN deals you in" in await bob.news()
    await bob.do("sitin")
    await alice.do("deal")
    await bob.news()
    await pub.clock.advance(2.9)
    assert await bob.news() == "2 seconds left.\n1 second left."


async def test_delay_sets_the_pause_between_hands(pub, dealt):
    alice, bob = dealt
    assert "from the next hand: 2 seconds between hands" in await alice.do("delay 2")
    assert "next hand starts in 2 seconds" in await bob.do("fold")
    await pub.clock.advance(2)
    assert "Hand 2 at table 1" in await bob.news()


async def test_the_dealers_commands_and_their_refusals(pub, dealt):
    alice, bob = dealt
    theirs = ("deal", "hurry", "hold", "unhold", "delay 5", "wait 30", "dealer off", "dealer bob")
    reasons = dict.fromkeys(theirs, "Only the dealer, alice") | {"dealer on": "alice is the dealer"}
    await refused(pub, bob, reasons, witness=alice)
    reasons = {
        "deal": "A hand is in play",
        "hurry": "before their first warning",
        "unhold": "isn't held",
        "wait 2": "can't be set",
        "wait 999999999999999999": "can't be set",
        "delay 999999999999999999": "can't be set",
        "dealer zed": "Choose from: alice, bob",
        "dealer on": "already the dealer",
    }
    await refused(pub, alice, reasons, witness=bob)
    assert await alice.do("dealer BOB") == "bob is now the dealer."
    assert "has no dealer" in await bob.do("dealer off")
    assert "There is no dealer" in await alice.do("dealer")
    assert await alice.do("dealer on") == "You are now the dealer."
    await pub.clock.advance(30)
    assert await alice.do("hurry") == "You hurry bob: 10 seconds left."
    assert (await bob.news()).endswith("alice hurries you: 10 seconds left.")
    await pub.clock.advance(10)
    assert "bob ran out of time" in await alice.news()


async def test_a_sysop_deals_without_a_seat_and_sees_no_cards(pub, pair):
    boss = await pub.call("boss", sysop=True)
    assert await boss.do("1 deal") == "Done, at table 1."
    assert "Your hand:" in await pair[0].news()
    assert "You aren't in this hand" in await boss.do("1 hand")


async def test_hold_stops_the_clock_until_unhold_or_a_move(pub, dealt):
    alice, bob = dealt
    await pub.clock.advance(5)
    await alice.do("hold")
    await refused(pub, alice, {"hold": "already held"})
    await pub.clock.advance(70)
    assert (await bob.do("turn")).endswith("55 seconds left. The clock is held.")
    assert await alice.do("unhold") == "The clock runs again."
    await pub.clock.advance(25)
    assert (await bob.news()).endswith("30 seconds left.")
    await alice.do("hold")
    assert "The clock runs again." in await bob.do("check")


async def test_a_dropped_caller_keeps_the_seat_until_the_clock_takes_it(pub, dealt):
    alice, bob = dealt
    bob.hang_up()
    await alice.expect("bob hangs up")
    await pub.clock.advance(20)
    back = await pub.call("bob")
    assert held(back.welcome) == held(bob.transcript)
    assert "40 seconds left" in back.welcome
    back.hang_up()
    await alice.expect("bob hangs up")
    await pub.clock.advance(40)
    assert "alice wins 2" in await alice.news()
    back = await pub.call("bob")
    assert "While you were away: You ran out of time and left table 1, with 199 chips" in back.welcome
    assert await back.do("balance") == "Chips: 999 (999 in your wallet)"


async def test_a_dropped_caller_can_win_and_leaves_after_five_minutes(pub):
    alice, bob = await seated(pub, "alice", "bob")
    await alice.do("deal")
    await bob.do("bet 5")
    bob.hang_up()
    await alice.expect("bob hangs up")
    end = await alice.do("fold")
    assert "bob wins 2" in end
    await alice.do("sitout")
    await pub.clock.advance(299)
    assert "left table" not in end + await alice.news()
    await pub.clock.advance(1)
    assert "bob lost the connection and left table 1" in await alice.news()
    assert await chips(await pub.call("bob")) == 1001

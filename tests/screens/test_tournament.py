from tests.night.scenes import code_in, guest


async def test_the_felt_has_the_level_its_clock_and_the_standings_at_80_by_24(pub, dial):
    ann, bob = await dial("ann"), await pub.call("bob")
    await ann.do("start tournament", "Tournament 1 is open")
    await ann.do("delay 60", "60 seconds between hands")
    await bob.do("register")
    await ann.do("begin", "Tournament 1 begins")
    await pub.settle()
    await ann.until(r"Level 1 \(5:00\), blinds 10/20")
    await ann.until("Left 2/2  You 1st  Average 1500  Prizes 200")
    await ann.until("1st ann 1500")
    await ann.until("1st bob 1500")
    await pub.clock.advance(7.5)
    await ann.until(r"Level 1 \(4:53\), blinds 10/20")


async def test_a_pause_in_a_hand_stops_the_titles_clock_and_says_so(pub, dial):
    ann, bob = await pub.call("ann"), await dial("bob")
    code = code_in(await ann.do("start private tournament"))
    await ann.do("delay 5")
    await bob.do(f"join {code}", "You register")
    await guest(pub, "gus", code)
    await ann.do("begin")
    await pub.settle()
    await pub.clock.advance(5)
    await bob.until(r"Level 1 \(4:55\)")
    await bob.until(r"to bet|Your turn")
    await ann.do("pause")
    await bob.until(r"Level 1 \(4:55\).*Paused")
    await pub.clock.advance(10)
    await bob.do("/table still here", "<bob> still here")
    await bob.until(r"Level 1 \(4:55\).*Paused")
    await ann.do("resume")
    await pub.clock.advance(2.5)
    await bob.until(r"Level 1 \(4:53\)(?![^\n]*Paused)")

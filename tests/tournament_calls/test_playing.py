import re

from tests.calls.scenes import chips
from tests.night.scenes import code_in, guest, ledger_in
from tests.tournament_calls.scenes import entered, shove_until


async def test_one_caller_plays_five_ais_to_a_finish_and_a_prize(pub):
    ann = await pub.call("ann")
    before = await chips(ann)
    assert "Tournament 1" in await ann.do("start sng")
    assert await chips(ann) == before - 100
    await ann.do("levels 1 hands")
    await ann.do("payouts 30 25 15 12 10 8")  # so that any finish has a prize
    ann.send("begin")
    (heard,) = await shove_until(pub, "Tournament 1 is over", ann)
    assert "6 entrants at 1 table" in heard and "1500 tournament chips" in heard
    assert "practice" not in heard and "table -1" not in heard.lower()
    finishes = re.findall(r"(?m)^(\S+) (?:finishes \d\w\w|wins the tournament).* (\d+) chips\.$", heard)
    prizes = {name: int(prize) for name, prize in finishes}
    assert len(finishes) == len(prizes) == 6 and sum(prizes.values()) == 600
    assert heard.count("wins the tournament") == 1
    for name in re.findall(r"(?m)^(\S+\[AI\]) finishes", heard):
        assert heard.index(f"{name} is out of chips") < heard.index(f"{name} finishes")
    assert await chips(ann) == before - 100 + prizes["ann"]
    assert f"and won {prizes['ann']} chips" in await ann.do("standings 1")
    assert "practice" not in await ann.do("history")
    assert "You: no hands of poker yet for wallet chips. Tournament," in await ann.do("stats")
    assert await pub.problems() == []


async def test_a_private_one_takes_a_guest_pauses_and_ends_in_a_ledger(pub):
    ann, eve = await pub.call("ann"), await pub.call("eve")
    before = await chips(ann)
    code = code_in(await ann.do("start private tournament holdem 50"))
    gus = await guest(pub, "gus", code)
    assert "You register for tournament 1, for 50 home chips" in gus.welcome
    assert code in await ann.do("standings")
    assert "2 registered" in (seen := await gus.do("standings")) and code not in seen
    assert "Only the host, ann" in await gus.do("begin")
    await ann.do("welcome")
    assert "[Tournament 1] <ann> welcome" in await gus.news()
    assert "welcome" not in await eve.news()
    assert "No tournament is open" in await eve.do("tournaments")
    for line in ("standings 1", "register 1", "ledger tournament 1", "cancel 1", "1 begin"):
        assert "There is no tournament 1" in await eve.do(line)
    await ann.do("stack 10")  # The blinds put both all-in.
    await ann.do("begin")
    await pub.settle()
    assert "You pause tournament 1" in await ann.do("pause")
    await pub.clock.advance(60)
    assert "Hand 1" not in await gus.news()
    assert "with 5:00 left. It is paused" in await gus.do("standings")
    assert ledger_in(await gus.do("ledger")) == {"ann": (50, 0, 50, 0), "gus": (50, 0, 50, 0)}
    assert "You resume tournament 1" in await ann.do("resume")
    (heard,) = await shove_until(pub, "Tournament 1 is over", ann)
    assert "wins the tournament, and 100 home chips" in await gus.closed()
    assert sorted(ledger_in(heard).values()) == [(50, 0, 0, -50), (50, 100, 0, 50)]
    assert ledger_in(await ann.do("ledger tournament 1")) == ledger_in(heard)
    assert await chips(ann) == before
    assert await pub.problems() == []


async def test_a_deal_needs_everyone_and_pays_by_icm(pub):
    callers = ann, bob, cyd = await entered(pub, "start tournament", "ann", "bob", "cyd")
    before = await chips(ann)
    assert "Only those still playing" in await ann.do("chop")
    await ann.do("begin")
    await pub.settle()
    assert "waits for" in await ann.do("chop")
    assert "CHOP NO declines" in await bob.news()
    assert "You decline the deal" in await bob.do("chop no")
    await bob.do("chop")
    assert "waits for ann" in await cyd.do("chop")
    ann.send("chop")
    heard, *_ = await shove_until(pub, "Tournament 1 is over", *callers)
    assert "ends in a deal" in heard
    assert [await chips(caller) for caller in callers] == [before + 100] * 3


async def test_quit_says_that_you_stay_in(pub):
    ann, bob = await entered(pub, "start sng", "ann", "bob")
    await ann.do("begin")
    await pub.settle()
    assert "You stay in the tournament" in await bob.do("quit")
    assert "bob is away" in await ann.news()
    assert "You are back" in await bob.do("sitin")
    assert "have no dealer" in await bob.do("dealer")
    assert "no refund" in await bob.do("unregister")
    text = await bob.do("standings")
    assert "6 of 6 players left, with an average stack of 1500" in text
    assert "Level 1: blinds 10/20, no limit, with 5:00 left" in text
    assert "Prizes: 1st 390, 2nd 210" in text and "You are 1st, with 1500 tournament chips" in text


async def test_one_who_runs_out_of_time_is_told_that_the_blinds_go_on(pub):
    callers = await entered(pub, "start tournament", "ann", "bob")
    await callers[0].do("begin")
    for _ in range(7):
        await pub.clock.advance(10)
    assert "sit out. You still post blinds and antes" in "".join([await each.news() for each in callers])


async def test_a_sysop_kills_tournaments_and_no_chip_is_lost(pub):
    ann, bob = await entered(pub, "start tournament", "ann", "bob")
    before, sue = await chips(ann), await pub.call("sue", sysop=True)
    await ann.do("begin")
    await pub.settle()
    assert "KILL TOURNAMENT 1" in await sue.do("kill 1")
    assert "Tournament 1 is ended" in await sue.do("kill tournament 1")
    assert "ended by the sysop, sue" in await bob.news()
    assert "is over already" in await sue.do("kill tournament 1")
    for line in ("start tournament", "start sng", "begin"):
        await ann.do(line)
    await pub.settle()
    assert "Tournament 2 is ended" in (text := await sue.do("kill all")) and "Tournament 3 is ended" in text
    assert await chips(ann) == await chips(bob) == before + 100
    assert " won " not in await sue.do("news")
    assert await pub.node.tables.all_open() == [] and await pub.problems() == []


async def test_two_tables_with_bounties_merge_and_the_busted_go_on_watching(pub):
    callers = await entered(pub, "start tournament", "ann", "bob", "cyd", "dee", "eve")
    ann, before = callers[0], await chips(callers[0]) + 100
    for line in ("maxpl 3", "bounty 10"):
        await ann.do(line)
    for caller in callers[1:]:
        await caller.do("register")
    await ann.do("begin")
    heard = await shove_until(pub, "Tournament 1 is over", *callers)
    for text, caller in zip(heard, callers, strict=True):
        text += await caller.news()
        assert "down to its final table" in text and "wins the tournament" in text
        assert len(re.findall(r"(?m)^\w+ finishes \d\w\w", text)) == 4
        assert "practice" not in text and "no caller is seated" not in text
    assert any("bounty" in text for text in heard)
    assert sum([await chips(caller) for caller in callers]) == 5 * before


async def test_one_who_is_out_is_told_how_to_reenter(pub):
    callers = await entered(pub, "start tournament", "ann", "bob", "cyd", "dee")
    for line in ("late 3", "reentry 1"):
        await callers[0].do(line)
    for caller in callers[1:]:
        await caller.do("register")
    await callers[0].do("begin")
    await pub.settle()
    assert "late entry is still open" in await callers[0].do("chop")
    for caller in callers[2:]:
        await caller.do("sitout")
    heard = await shove_until(pub, "out of chips", *callers[:2])
    loser = callers["You are out of tournament 1" in heard[1]]
    assert "REGISTER 1 buys you back in" in "".join(heard)
    assert "You are out." in await loser.do("tournaments")
    assert "tournament" not in await loser.do("balance")
    await callers[2].do("start sng")
    assert "You re-enter tournament 1, for 100 chips" in await loser.do("register")
    assert "2 entries" in await loser.do("standings")


async def test_plain_chat_reaches_every_table_of_a_private_one_and_table_talk_only_one(pub):
    ann, eve = await pub.call("ann"), await pub.call("eve")
    code = code_in(await ann.do("start private tournament"))
    await ann.do("maxpl 3")
    gus, *others = [await guest(pub, name, code) for name in ("gus", "hal", "ida", "joy", "kit")]
    await ann.do("begin")
    await pub.settle()
    await gus.do("good luck all")
    await gus.do("/table just us")
    heard = [await each.news() for each in (ann, *others)]
    assert [text.count("[Tournament 1] <gus> good luck all") for text in heard] == [1] * 5
    assert sum("<gus> just us" in text for text in heard) == 2
    assert "<gus>" not in await eve.news()

"""Codes, the host's commands and the ledger."""

import re

import pytest

from door.services.poker import new_code
from door.services.poker._invitations import FREE_GUESSES
from door.store.errors import Unavailable
from tests.calls.scenes import chips, refused
from tests.night.scenes import code_in, come_as_guest, confirmed, guest, ledger_in
from tests.support.postgres import on_both
from tests.support.process import shell

DAY_S = 86_400


def test_a_code_has_no_look_alikes_and_is_no_name():
    codes = {new_code() for _ in range(2000)}
    assert len(codes) == 2000
    assert all(re.fullmatch(r"\d[^012058BILOSUZ]{9}", code) for code in codes)


async def test_home_chips_never_touch_a_wallet_or_the_leaders(pub, playing):
    ann, bob, gus = playing
    await ann.do("rebuy 5000")
    await ann.do("fold")
    await bob.do("quit")
    assert ledger_in(await gus.do("ledger")) == {
        "gus": (200, 0, 201, 1),
        "ann": (5200, 0, 5200, 0),
        "bob": (200, 199, 0, -1),
    }
    assert "bob hands 1 to gus." in await bob.do("ledger")
    assert [await chips(ann), await chips(bob)] == [1000, 1000]
    assert "no hands of poker yet" in await ann.do("stats")
    assert await pub.problems() == []


async def test_chips_in_a_pot_count_as_their_owners(playing):
    await playing[0].do("raise 50")
    assert {row[2] for row in ledger_in(await playing[0].do("ledger")).values()} == {200}


async def test_a_mistyped_code_is_refused_and_guesses_are_slowed(pub, friends):
    ann, _, _ = friends
    cat = await pub.call("cat")
    slips = (f"join {ann.code[:-1]}", f"watch {ann.code[1:]}", f"join {ann.code}Q")
    await refused(
        pub, cat, dict.fromkeys(slips, "No table has that code") | {f"jion {ann.code}": "not sent"}, ann
    )
    cat.send(f"join {ann.code}")
    await ann.news()
    await pub.settle()
    assert await ann.news() == ""
    await pub.clock.advance(1)
    await cat.expect("You join table 1")


async def test_a_code_on_its_own_is_never_chat(pub, friends):
    code, own = friends[0].code, friends[2].code
    cat, dan = await pub.call("cat"), await pub.call("dan")
    slips = (code[1:], code[:-1], f"{code}x", f"{code[:3]}o{code[4:]}", own)
    lines = (
        code,
        f"{code.lower()}.",
        f"{code} 500",
        f"jion {code} 500",
        f"http://a.example/t/{code}",
        *slips,
    )
    await refused(pub, cat, dict.fromkeys(lines, "looks like an invite code, so it was not sent"), dan)
    for line in ("1000chips", "3wayaction", f"come to {code}", f"say {code}"):
        assert "<cat>" in await cat.do(line)
    assert "You watch table 1" in await dan.do(f"watch table {code}")
    assert "You join table 1" in await cat.do(f"join table {code}")


async def test_a_code_that_lost_its_first_digit_is_pointed_out_at_login(pub):
    client = await pub.connect("cat")
    client.send("QVXX3K93V")
    await client.expect("If that was meant as a code, answer N")


async def test_a_guest_cannot_pass_for_a_sysop(pub, friends):
    await pub.call("boss", sysop=True)
    await pub.call("cat")
    client = await pub.connect("cat")
    client.send(friends[0].code)
    for name in ("boss", "B0SS"):
        client.send(name)
        await client.expect(f"{name} could be taken for boss, who is a sysop")
    client.send("cat")
    await client.expect("Hello, cat. You are a guest")


async def test_a_guest_is_reminded_of_the_way_back_and_promised_no_wallet(friends):
    gus = friends[2]
    assert f"personal code: {gus.code}" in await gus.do("help")
    gus.send("logoff")
    await gus.expect(rf"(?s){gus.code}.*Goodbye, gus. Your personal code brings you back.")


@on_both
async def test_it_outlives_its_players_and_the_server_until_it_has_been_idle(pub, friends):
    ann, bob, gus = friends
    await ann.do("blinds 2 4")
    for caller in (bob, gus, ann):
        await caller.do("quit")
    await pub.servers[0].stop()
    pub.clock.jump(29 * DAY_S)
    await pub.serve()
    bob, ann = await pub.call("bob"), await pub.call("ann")
    assert "blinds 2/4, no limit, private" in await bob.do("scan")
    assert "You join table 1" in await bob.do("join")
    assert "You are now the dealer" in await ann.do(f"join {friends[0].code}")
    assert set(ledger_in(await ann.do("ledger"))) == {"ann", "bob", "gus"}
    for caller in (bob, ann):
        await caller.do("quit")
    await pub.servers[1].stop()
    pub.clock.jump(30 * DAY_S)
    await pub.serve()
    await pub.settle()
    assert "No table has that code" in await (await pub.call("ann")).do(f"join {friends[0].code}")
    assert await pub.problems() == []


async def test_no_ai_sits_in_unless_the_host_asks(pub):
    ann = await pub.call("ann")
    await ann.do("start private")
    assert "waits for 1 more player" in await ann.do("deal")
    await ann.do("maxai 1")
    assert "[AI] joins table 1 with 200 chips" in await ann.do("deal")


async def test_only_the_host_runs_it_and_the_role_passes_for_good(pub, friends):
    ann, bob, _ = friends
    lines = (
        "lock",
        "boot ann",
        "stake bob 5",
        "newcode",
        "approve on",
        "end",
        "pause",
        "blinds up 5",
        "host bob",
    )
    await refused(pub, bob, dict.fromkeys(lines, "Only the host, ann"), ann)
    await ann.do("quit")
    await bob.news()
    assert "You pause the table" in await bob.do("pause")
    await refused(pub, bob, {"stake bob 5": "Only the host, ann"})
    await ann.do("join 1")
    assert "bob is now the host" in await ann.do("host bob")
    await refused(pub, ann, {"lock": "Only the host, bob"})


async def test_approval_holds_seats_and_rebuys(pub, friends):
    ann, bob, _ = friends
    await ann.do("approve on")
    assert "It waits for a word from the host" in await bob.do("rebuy 50")
    cat = await guest(pub, "cat", ann.code)
    assert "cat asks for a seat with 200 chips. ADMIT cat agrees." in await ann.news()
    assert set(ledger_in(await ann.do("ledger"))) == {"ann", "bob", "gus"}
    await refused(pub, ann, {"admit zed": "Choose from: bob, cat"})
    await ann.do("admit cat")
    await ann.do("admit bob")
    assert ledger_in(await ann.do("ledger"))["bob"] == (250, 0, 250, 0)
    assert "You leave table 1" in await cat.do("quit")


async def test_a_locked_table_takes_no_newcomers_and_a_new_code_replaces_the_old(pub, friends):
    ann, bob, _ = friends
    cat = await pub.call("cat")
    await ann.do("lock")
    await refused(pub, cat, {f"join {ann.code}": "locked", f"watch {ann.code}": "locked"}, ann)
    stranger = await pub.connect()
    stranger.send(ann.code)
    await stranger.expect("That table is locked")
    await bob.do("quit")
    assert "You join" in await bob.do("join 1")
    await ann.do("unlock")
    fresh = code_in(await ann.do("newcode"))
    assert fresh not in await bob.news()
    await refused(pub, cat, {f"join {ann.code}": "No table has that code"})
    assert "You join" in await cat.do(f"join {fresh}")


async def test_a_booted_player_finishes_the_hand_and_cannot_come_back(pub, playing):
    ann, bob, gus = playing
    assert "after this hand" in await ann.do("boot bob")
    await ann.do("boot gus")
    await ann.do("fold")
    assert "You are removed from table 1" in await bob.do("fold")
    await refused(
        pub, bob, {f"join {ann.code}": "removed you", "join 1": "no table 1", "watch 1": "no table 1"}
    )
    assert "host has removed you" in await gus.closed()
    again = await pub.connect()
    again.send(gus.code)
    await again.expect("removed you")
    assert ledger_in(await ann.do("ledger"))["bob"] == (200, 199, 0, -1)


async def test_a_stake_is_announced_applies_from_the_next_hand_and_never_goes_below_zero(pub, playing):
    ann, bob, _ = playing
    await refused(
        pub, ann, {"stake bob -200": "only 199 chips to take", "stake zed 5": "Nobody named zed"}, bob
    )
    await ann.do("stake bob -150")
    await ann.do("stake gus 30")
    assert "ann takes 150 chips from your stack, from the next hand." in await bob.news()
    await ann.do("fold")
    assert "RAISE 2-198" in await bob.do("turn")
    await bob.do("fold")
    rows = ledger_in(await ann.do("ledger"))
    assert (rows["bob"], rows["gus"]) == ((200, 150, 49, -1), (230, 0, 231, 1))
    assert await pub.problems() == []


async def test_a_pause_has_no_limit_and_stops_the_rising_blinds(pub, playing):
    ann, bob, _ = playing
    for line in ("blinds up 10", "pause", "fold"):
        await ann.do(line)
    await bob.do("fold")
    await pub.clock.advance(1000)
    assert "Hand 2" not in await ann.news()
    await refused(pub, ann, {"deal": "paused", "pause": "already paused"})
    await ann.do("resume")
    assert "posts the small blind, 1" in await ann.do("deal")
    pub.clock.jump(600)
    await bob.do("fold")
    await ann.do("fold")
    assert "The stakes go up: blinds 2/4" in await ann.do("deal")


@pytest.mark.parametrize(
    ("line", "stakes"),
    [("wait 40", "blinds 1/2"), ("blinds 5 10", "blinds 5/10"), ("game holdem", "blinds 1/2")],
)
async def test_the_next_night_starts_at_the_stakes_last_set_by_hand(pub, friends, line, stakes):
    ann, bob, _ = friends
    await refused(pub, ann, {"blinds up off": "aren't rising"})
    await ann.do("blinds up 1")
    pub.clock.jump(60)
    assert "The stakes go up: blinds 2/4" in await ann.do("deal")
    await ann.do("fold")
    await bob.do("fold")
    await ann.do(line)
    await confirmed(ann, "end")
    assert stakes in await ann.do("join 1")


async def test_new_stakes_sit_nobody_out(friends):
    ann, bob, _ = friends
    for line in ("blinds 5 10", "game stud7", "wait 5"):
        await ann.do(line)
    assert "SITIN" not in await bob.news()


@on_both
async def test_the_end_of_a_night_and_the_start_of_the_next(pub, playing, database):
    ann, bob, gus = playing
    ann.send("end")
    await ann.expect(r"\[y/N\]")
    assert "The night goes on" in await ann.do("")
    assert "this is the last hand" in await confirmed(ann, "end")
    await ann.do("fold")
    await bob.do("fold")
    first = {"gus": (200, 201, 0, 1), "ann": (200, 200, 0, 0), "bob": (200, 199, 0, -1)}
    assert ledger_in(await gus.news()) == ledger_in(await gus.do("ledger")) == first
    told = await shell("ledger", ann.code.lower(), "--state", pub.state, database=database)
    assert told[:2] == (
        0,
        "player,bought,cashed,stack,net\ngus,200,201,0,1\nann,200,200,0,0\nbob,200,199,0,-1\n",
    )
    assert "Night 2 begins" in await gus.do("join")
    await pub.node.store.streams.prune(pub.clock.now() + 1)
    await ann.do("join 1 50")
    assert ledger_in(await ann.do("ledger 1")) == first
    assert ledger_in(await ann.do("ledger"))["ann"] == (50, 0, 50, 0)
    assert "closed for good" in await confirmed(ann, "end for good")
    assert "No table has that code" in await ann.do(f"join {ann.code}")
    assert await pub.problems() == []


async def test_a_guest_comes_back_to_their_seat_and_may_make_an_account(pub, playing):
    ann, _, gus = playing
    gus.hang_up()
    await ann.expect("gus's line has dropped")
    back = await come_as_guest(await pub.connect("gus"), gus.code.lower(), named=False)
    assert "You are back in your seat at table 1" in back.welcome
    assert await back.do("hi all") == "[Table 1] <gus> hi all"
    for line in ("password", "correct horse", "correct horse"):
        back.send(line)
    assert "Your account is open, with 1,000 chips" in await back.news()
    assert "3 callers online" in await back.do("who")
    assert "You are back in your seat at table 1" in (await pub.call("gus")).welcome
    assert await pub.problems() == []


async def test_a_guest_who_opens_an_account_under_a_new_name_goes_by_it(pub, friends):
    ann = friends[0]
    cat, namesake = await pub.call("cat"), await guest(pub, "cat", ann.code)
    for line in ("password", "kit", "correct horse", "correct horse"):
        namesake.send(line)
    assert "log in as kit" in await namesake.news()
    await namesake.do("say hello")
    assert "<kit> hello" in await cat.news()
    await namesake.do("quit")
    await namesake.do("join 1")
    assert ledger_in(await ann.do("ledger"))["kit"] == (400, 200, 200, 0)
    assert "You join table 1" in await cat.do(f"join {ann.code}")
    assert "kit is removed" in await ann.do("boot kit")


async def test_a_guest_who_calls_back_for_the_result_starts_no_night(pub, friends):
    ann, _, gus = friends
    await confirmed(ann, "end")
    gus.hang_up()
    back = await come_as_guest(await pub.connect("gus"), gus.code, named=False)
    assert "The last night is over. LEDGER shows how it ended" in back.welcome
    assert set(ledger_in(await back.do("ledger"))) == {"ann", "bob", "gus"}
    assert "Night 2 begins" in await back.do("join")


async def test_a_sized_short_move_out_of_turn_is_not_chat(pub, playing):
    ann, _, gus = playing
    await refused(pub, gus, {"r 6": "neither a RAISE nor chat", "b pot": "neither a BET nor chat"}, ann)
    assert "<gus> k" in await gus.do("k")


@pytest.mark.parametrize(
    ("name", "why"), [("Bob", "called Bob already"), ("B0b", "too much like bob"), ("Dealer", "dealer")]
)
async def test_a_nickname_cannot_pose_as_another(pub, friends, name, why):
    stranger = await pub.connect()
    stranger.send(friends[0].code)
    stranger.send(name)
    await stranger.expect(why)
    await stranger.expect("Nickname:")


async def test_a_sysop_sees_guests_and_kicks_the_one_meant(pub, friends):
    ann, bob, gus = friends
    sue = await pub.call("sue", sysop=True)
    other = await guest(pub, "gus", code_in(await bob.do("start private tournament")))
    assert "gus" not in await ann.do("who")
    assert sorted(re.findall(r"(?m)^  gus .* (\w+) +guest$", await sue.do("who"))) == ["1", "T1"]
    await refused(pub, sue, {"/kick gus": "gus#1 or gus#T1", "/kick gus#2": "No guest gus#2"})
    assert "gus is kicked" in await sue.do("/kick gus#t1 spam")
    assert "kicked by sue (spam)" in await other.closed()
    assert "gus is kicked" in await sue.do("/kick GUS")
    assert "kicked by sue" in await gus.closed()
    assert ledger_in(await ann.do("ledger"))["gus"] == (200, 200, 0, 0)


async def test_admit_all_grants_what_it_can_and_says_why_not_the_rest(pub, friends):
    ann, bob, _ = friends
    await ann.do("maxpl 4")
    await ann.do("approve on")
    _, dee = [await guest(pub, name, ann.code) for name in ("cat", "dee")]
    await bob.do("rebuy 50")
    assert "dee can't be admitted, and is told: Table 1 is full" in await ann.do("admit all")
    assert "You can't be admitted. Table 1 is full" in await dee.news()
    ledger = ledger_in(await ann.do("ledger"))
    assert set(ledger) == {"ann", "bob", "gus", "cat"} and ledger["bob"] == (250, 0, 250, 0)
    assert "Nobody is waiting" in await ann.do("admit all")
    assert await pub.problems() == []


async def test_an_outage_is_no_wrong_guess(pub, monkeypatch):
    async def down(code):
        raise Unavailable("down")

    await pub.serve()
    monkeypatch.setattr(pub.node.store.tables, "by_code", down)
    for _ in range(FREE_GUESSES + 1):  # One that was slowed would wait for ever on this clock.
        with pytest.raises(Unavailable):
            await pub.node.cardroom.invitations.look_up("code", "203.0.113.7")

"""Playing a machine by typed lines."""

import re

import pytest

from tests.calls.scenes import chips, held, refused

JACKS = "Jc Jd 4c 6h 7s 2c 3d Jh 6d Qs"
FOUR_TO_A_ROYAL = "Th Ah Kh Jh 3c 2c 2d 2s 4c Qh"


@pytest.fixture
async def alice(pub):
    alice = await pub.call("alice")
    alice.opening = await alice.do("video")
    return alice


async def test_a_hand_from_the_bet_to_the_records(pub, alice, stack):
    assert re.search(r"Royal Flush +250 +500 +750 +1000 +4000", alice.opening)
    stack(JACKS)
    assert "Your hand: 1:Jc 2:Jd 3:4c 4:6h 5:7s (Jacks or Better)" in await alice.do("d")
    assert "Chips: 1000 (995 in your wallet, 5 at table 1)" in await alice.do("balance")
    drawn = await alice.do("12")
    assert held(drawn) == ["Jc", "Jd", "Jh", "6d", "Qs"]
    assert "alice wins 15 with" in drawn
    assert await chips(alice) == 1010
    assert "Hand 1: paid 15, Jc Jd 4c 6h 7s to Jc Jd Jh 6d Qs" in await alice.do("history")
    assert re.search(r"1:Jc 2:Jd 3:4c.*hold Jc Jd.*3:Jh.*wins 15", await alice.do("replay 1"), re.DOTALL)
    stats = await alice.do("stats")
    assert (
        stats.count("1 hand, 1 win, 0 losses") == stats.count("a return of 300.0%. Mistakes cost 0.00") == 2
    )
    assert "1 hand, 1 win" in await alice.do("quit")
    assert "machine" not in await alice.do("scan")
    assert await pub.problems() == []


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        *[
            (line, "Jd 6h 7s")
            for line in ("245", "5 4 2", "2,4,5", "HOLD 2 4 5", "hold jd 6h 7s", "discard 13")
        ],
        *[
            ("hold none", "nothing"),
            ("1 hold 1", "Jc"),
            ("stand", "Jc Jd 4c 6h 7s"),
            ("hold all", "Jc Jd 4c 6h 7s"),
        ],
    ],
)
async def test_the_ways_to_hold(alice, stack, line, kept):
    stack(JACKS)
    await alice.do("deal")
    assert f"You hold {kept}." in await alice.do(line)


async def test_digits_and_d_are_moves_only_when_the_machine_waits_for_them(pub, alice):
    bob = await pub.call("bob")
    assert "<alice> 245" in await alice.do("245")
    assert "<bob> d" in await bob.do("d")
    await alice.do("start")
    assert "<alice> d" in await alice.do("d")
    assert "Your hand:" in await alice.do("1 d")
    await alice.do("main 1")
    assert "<alice> D" in await alice.do("D")
    assert "<alice> hold on" in await alice.do("hold on")


async def test_mistakes_are_refused_and_change_nothing(pub, alice, stack):
    early = {
        "bet 6": "1 to 5 units",
        "bet 0": "1 to 5 units",
        "deal 9": "1 to 5",
        "hold 1": "no cards to hold",
    }
    others = {
        "raise 5": "plays video poker",
        "ante 5": "plays video poker",
        "video duces": "no video poker game",
    }
    await refused(pub, alice, early | others | {"hint": "no cards", "practice reset": "Only practice"})
    stack(JACKS)
    await alice.do("d")
    late = dict.fromkeys(("deal", "bet 1", "max", "video 2", "practice"), "Finish")
    await refused(pub, alice, late | {"11": "twice", "16": "no card 6", "hold As": "don't have the As"})
    bob = await pub.call("bob")
    await bob.do("watch 1")
    await refused(pub, bob, {"hold 1": "alice's machine", "join 1": "one seat", "hint": "alice's machine"})


async def test_units_are_the_sysops_chips_and_a_short_wallet_is_told(pub, stack):
    await pub.serve(video={"unit_chips": 300})
    alice = await pub.call("alice")
    await alice.do("video")
    assert "That bet is 1500 chips, and your wallet has 1000. BET 3 fits it" in await alice.do("d")
    stack("4c 4d 9h Js 2c")
    await alice.do("bet 2")
    await alice.do("d")
    assert "No win: a pair of fours" in await alice.do("stand")
    assert await chips(alice) == 400


async def test_the_hint_and_the_trainer(alice, stack):
    stack("4c 4d 5h 6s 7c")
    await alice.do("d")
    hint = await alice.do("hint")
    assert re.search(r"0\.82\d\d +HOLD 1 2 +4c 4d", hint)
    assert re.search(r"16,215 draws: .* 45, .* 165, .* 1,854, .* 2,592, nothing 11,559", hint)
    await alice.do("train on")
    warning = await alice.do("2345")
    assert "HOLD 1 2 is better" in warning
    assert "costs 0.71 chips" in warning
    assert "You hold 4d 5h 6s 7c" in await alice.do("2345")
    assert "Mistakes cost 0.71 chips" in await alice.do("stats")
    stack("4c 4d 4h 4s 7c")
    await alice.do("d")
    assert "wins 125" in await alice.do("1234")
    stack("4c 4d 4h 4s 7c")
    await alice.do("d")
    assert "wins 125" in await alice.do("stand")


async def test_a_dealt_hand_survives_a_dropped_line_and_a_restart(pub, alice):
    cards = held(await alice.do("d"))
    alice.hang_up()
    await pub.servers[0].stop()
    pub.clock.jump(7200)
    await pub.serve()
    await pub.clock.advance(600)
    again = await pub.call("alice")
    assert held(again.welcome) == cards
    assert await chips(again) == 1000
    assert held(await again.do("stand")) == cards


@pytest.mark.parametrize("way", ["quit", "logoff", "a day"])
async def test_a_hand_that_is_left_gets_the_best_hold(pub, alice, stack, way):
    stack(FOUR_TO_A_ROYAL)
    await alice.do("d")
    if way == "a day":
        alice.hang_up()
        await pub.settle()
        row = (await pub.node.tables.by_number(1)).row
        pub.clock.jump(row.due_at - pub.clock.now())
        await pub.node.runner.advance(row.id)
    else:
        alice.send(way)
        await alice.expect("The house makes the best hold: Th Ah Kh Jh")
    assert await chips(await pub.call("alice")) == 4995
    assert await pub.problems() == []


async def test_a_sysops_kill_returns_the_wager(pub, alice):
    await alice.do("d")
    await (await pub.call("root1", sysop=True)).do("kill 1")
    assert "Chips: 1000 (1000 in your wallet)" in await alice.do("balance")


async def test_practice_credits_are_apart_and_kept_as_the_caller_prefers(pub, alice, stack):
    async def lose():
        stack("2c 4d 9h Js 7c")
        await alice.do("d")
        return await alice.do("stand")

    assert "1,000 credits" in await alice.do("practice")
    await alice.do("practice reset 100")
    for _ in range(21):
        last = await lose()
    assert "You have -5 credits" in last
    assert await chips(alice) == 1000
    assert "-5 credits" in await alice.do("video deuces")
    await alice.do("set credits visit")
    assert "-5 credits" in await alice.do("video joker")
    alice = await pub.call("alice")
    await alice.do("quit")
    assert "You have 100 credits" in await alice.do("practice")
    await lose()
    await alice.do("set credits game")
    assert "You have 100 credits" in await alice.do("video 2")
    assert "1,000 chips" in await alice.do("practice off")
    assert await pub.problems() == []


async def test_a_reloaded_pay_table_never_changes_a_dealt_hand(pub, stack):
    mine = pub.state / "mine.gam"
    mine.write_text("[House Special]\nJacks or Better; 1P; 2\n")
    boss = await pub.call("boss", sysop=True)
    await boss.do("video house special")
    stack(JACKS)
    await boss.do("d")
    mine.write_text("[House Special]\nJacks or Better; 1P; 7\n")
    await boss.do("config reload")
    assert "wins 10" in await boss.do("stand")
    mine.write_text("[House Special]\nJacks or Better; 9Z; 9\nFlush; FL; lots\n")
    assert re.search(r"line 2.*line 3", await boss.do("config reload"), re.DOTALL)
    stack(JACKS)
    assert "The sysop has changed this machine" in await boss.do("d")
    assert "wins 35" in await boss.do("stand")
    mine.unlink()
    await boss.do("config reload")
    assert "withdrawn" in await boss.do("d")
    assert await pub.problems() == []


async def test_games_over_100_percent_are_pointed_out_and_can_be_kept_for_practice(pub):
    boss = await pub.call("boss", sysop=True)
    listing = await boss.do("video list")
    assert re.search(r"1\. Jacks or Better +99\.5439%", listing)
    assert "makes chips at Joker Poker, Deuces Wild, Deuces Wild - Full Pay, Deuces Deluxe." in listing
    await boss.do("video joker")
    await boss.do("config video.practice_only_over_100 on")
    await pub.settle()
    assert "for practice only" in await boss.do("d")
    assert "credits" in await boss.do("video deuces")
    assert "1,000 chips" in await boss.do("video 1")


async def test_a_dearer_unit_is_announced_before_any_bet_is_taken(pub):
    boss = await pub.call("boss", sysop=True)
    await boss.do("video")
    await boss.do("config video.unit_chips 100")
    assert re.search("A unit is 100 chips.*no bet was taken", await boss.do("d"), re.DOTALL)
    assert "(1000 in your wallet)" in await boss.do("balance")
    await boss.do("config video.unit_chips 2")
    assert "units of 2 chips" in await boss.do("rules")
    assert "You bet 10." in await boss.do("/d")
    assert "with deuces wild" in await boss.do("rules deuces wild")


async def test_the_sysop_hears_of_doubtful_files_and_settings(pub):
    boss = await pub.call("boss", sysop=True)
    (pub.state / "mine.gam").write_text("[Mine]\nStraight; ST; 4\n Flush; FL; 3\n")
    assert "line 3" in await boss.do("config reload")
    assert "no game 'nosuch'" in await boss.do("config video.jackpot_games all, nosuch")


async def test_credits_reset_to_any_sensible_amount_which_is_remembered(pub, alice):
    await alice.do("practice")
    for amount in ("1", "1,000,000", "50"):
        assert f"reset to {amount}." in await alice.do(f"practice reset {amount}")
    for amount in ("0", "1,000,001"):
        assert f"between 1 and 1,000,000, not {amount}." in await alice.do(f"practice reset {amount}")
    assert "reset to 50." in await (await pub.call("alice")).do("practice reset")

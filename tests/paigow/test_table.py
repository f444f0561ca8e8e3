"""Pai gow over sockets."""

import re

import pytest

from tests.calls.scenes import CARD, chips, held, refused
from tests.support.client import Client
from tests.support.process import serving, shell

WINNER = "As Ad Qc Jd 8h 6s 3c"
SPLITTER = "Qs Qd Jh Tc 6d 3h 2d"
LOSER = "Th 8s 7c 6c 4h 3s 2c"
QUADS = "8c 8d 8h 8s Ac Qh 3d"
TABLES = """
casino_tables:
  - id: dragon
    game: paigow
    min_bet: 5
    max_bet: 2000
    betting_ticks: 20
    pai_gow: {envy: on, action_ticks: 45}
"""


async def sat(pub, table, *names):
    callers = [await pub.call(name) for name in names]
    for caller in callers:
        caller.felt = await caller.do(f"join {table}")
    for caller in callers:
        await caller.news()
    return callers


@pytest.fixture
async def trio(pub):
    (pub.state / "pokerdoor.yaml").write_text(TABLES)
    return await sat(pub, "dragon", "alice", "bob", "carol")


@pytest.mark.parametrize(
    ("table", "dealer", "deciders", "nets"),
    [
        ("paigow", None, "", (95, 0, -100)),
        ("ez", None, "", (100, 0, -100)),
        ("ez", "Qh Td 9c 7h 5d 4c 2s", "", (0, 0, 0)),
        ("nopush", None, "Ah Kh", (100, 100, -100)),
        ("nopush", None, "Ah O", (100, -100, -100)),
        ("faceup", None, "", (100, 0, -100)),
        ("faceup", "Ah Td 9c 7h 5d 4c Ks", "", (0, 0, 0)),
    ],
)
async def test_each_variant_with_three_callers(pub, stack, table, dealer, deciders, nets):
    callers = await sat(pub, table, "alice", "bob", "carol")
    stack(WINNER, SPLITTER, LOSER, deciders=deciders, **({"dealer": dealer} if dealer else {}))
    for caller in callers:
        await caller.do("bet 100")
    for caller, line in zip(callers, ("34", "house way", "set house"), strict=True):
        await caller.news()
        seen = set(re.findall(CARD, caller.transcript))
        assert len(seen) == (14 if table == "faceup" else 7)
        await caller.do(line)
    assert [await chips(caller) - 1000 for caller in callers] == list(nets)
    assert re.search(r"The high hand \w+\. The low hand \w+.*\n.*Main 100 .*: \w+", callers[0].transcript)
    assert "Dealer: high" in await callers[1].do("replay 1")
    assert "(pai gow)" in await callers[1].do("history")
    assert await pub.problems() == []


@pytest.mark.parametrize(
    ("wager", "won"), [(1, 1), (2, 1), (19, 18), (20, 19), (21, 19), (500_000_000, 475_000_000)]
)
async def test_commission_rounds_down_and_a_lone_player_never_waits(pub, stack, wager, won):
    await pub.serve(chips={"starting": 500_000_000})
    [alice] = await sat(pub, "paigow", "alice")
    stack(WINNER)
    assert held(await alice.do(f"bet {wager}")) == WINNER.split()
    assert f"alice wins {won}." in await alice.do("1 2 5 6 7")
    assert await chips(alice) == 500_000_000 + won


async def test_the_largest_fortune_is_paid_whole(pub, stack):
    await pub.serve(chips={"starting": 500_000_000})
    [alice] = await sat(pub, "ez", "alice")
    stack("Ah Kh Qh Jh Th 9h 8h")
    await alice.do("bet 499999999 fortune")
    await alice.do("bet 1")
    assert "Fortune 499999999 pays 499999999000" in await alice.do("house")
    assert "limit on any amount" in await alice.do("bet 500000001")
    assert await pub.problems() == []


async def test_envy_is_for_other_active_players_hands(pub, trio, stack):
    alice, bob, carol = trio
    assert re.search(r"second highest.*Four of a kind +25 +5\n", alice.felt, re.DOTALL | re.IGNORECASE)
    stack(SPLITTER, QUADS, "6h 6s 6c O 5c 5h 5s")
    await alice.do("bet 5 fortune")
    await alice.do("bet 10")
    await bob.do("bet 10")
    await carol.do("bet 7 fortune")
    await pub.clock.advance(20)
    assert "You sit this round out, with 7 on Fortune returned" in await carol.news()
    await bob.do("house")
    result = await alice.do("house")
    assert re.findall(r"Envy pays (\d+): (\w+)", result) == [("5", "bob")]
    assert "Fortune 5 is lost" in result
    assert [await chips(alice), await chips(carol)] == [1000, 1000]


async def test_push_ace_high(pub, stack):
    [alice] = await sat(pub, "faceup", "alice")
    await alice.do("bet 10 pushace")
    await refused(pub, alice, {"bet 19": "needs a main wager of 20"})
    stack(SPLITTER, dealer="O Td 9c 7h 5d 4c Ks")
    assert "Dealer: high" in await alice.do("bet 20")
    assert "Push Ace High 10 pays 150" in await alice.do("house")


async def test_unbet_and_stop(pub, trio):
    alice, bob, carol = trio
    await alice.do("bet 5 fortune")
    assert "20 seconds left" in await alice.do("bet 50")
    assert "945 in your wallet" in await alice.do("balance")
    assert "take back 50." in await alice.do("unbet main")
    await pub.clock.advance(30)
    assert "Hand" not in await alice.news()
    assert "take back 5 on Fortune" in await alice.do("unbet all")
    await alice.do("bet 20")
    await bob.do("bet 5 fortune")
    assert "You leave table 101" in await bob.do("stop")
    assert "(1000 in your wallet)" in await bob.do("balance")
    await carol.do("quit")
    assert "Your hand:" in await alice.news()


async def test_mistakes_are_refused_and_change_nothing(pub, trio, stack):
    alice, bob, carol = trio
    early = {"bet 4": "from 5 to 2,000", "bet 2001 fortune": "from 5 to 2,000", "bet 1500": "only 1000 chips"}
    early |= {
        "bet 5 pushace": "Face Up",
        "unbet fortune": "no Fortune wager",
        "house": "no cards",
        "fold": "pai gow",
    }
    await refused(pub, alice, early | {"join dargon": "Usage", "bet 5 fortnue": "Usage"}, witness=bob)
    assert "<alice> 24" in await alice.do("24")
    stack(WINNER)
    for caller in trio:
        await caller.do("bet 10")
    late = {
        "12": "Foul",
        "set 33": "twice",
        "123": "two cards",
        "18": "no card 8",
        "stop": "can't be abandoned",
    }
    await refused(pub, alice, late | {"unbet all": "wagers stand", "bet 20": "wagers stand"}, witness=carol)
    assert "THEME is now red" in await alice.do("set theme red")
    await alice.do("set Jd Qc")
    await refused(pub, alice, {"set 56": "final", "house": "final"})


async def test_the_clock_a_dropped_line_and_quit_each_set_the_house_way(pub, trio, stack):
    alice, bob, carol = trio
    stack(WINNER, SPLITTER, LOSER)
    for caller in trio:
        await caller.do("bet 100")
    bob.hang_up()
    await alice.expect("bob's cards are set the house way")
    assert "you leave once it is paid" in await carol.do("quit")
    await pub.clock.advance(45)
    assert re.search(
        r"22 seconds left.*7 seconds left.*Time is up.*alice wins 95", await alice.news(), re.DOTALL
    )
    assert re.search(r"carol loses 100.*You leave", await carol.news(), re.DOTALL)
    assert "1 of 6 seats: alice" in await alice.do("scan")
    assert "While you were away: Hand 1: broke even" in (await pub.call("bob")).welcome
    assert "While you were away" not in (await pub.call("bob")).welcome
    assert await pub.problems() == []


async def test_kill_returns_every_wager_and_the_table_reopens(pub, trio):
    for caller in trio:
        await caller.do("bet 5 fortune")
        await caller.do("bet 100")
    await (await pub.call("boss", sysop=True)).do("kill dragon")
    for caller in trio:
        assert "(1000 in your wallet)" in await caller.do("balance")
    assert "Table 101 (dragon)" in await trio[0].do("scan")
    assert "Table 1 is open" in await trio[0].do("start")
    assert "You join table 1 " in await trio[1].do("join")
    assert "You join table 101" in await trio[2].do("join 101")


async def test_new_settings_wait_for_the_round_and_never_catch_a_wager_unawares(pub, trio, stack):
    alice, bob, carol = trio
    boss = await pub.call("boss", sysop=True)
    await bob.do("stop")
    await carol.do("stop")
    stack(WINNER)
    await alice.do("bet 100")
    (pub.state / "pokerdoor.yaml").write_text(TABLES.replace("envy: on", "variant: ez"))
    await boss.do("config reload")
    assert "Classic" in await boss.do("scan")
    assert "alice wins 95" in await alice.do("house")
    assert re.search("changed this table: EZ.*wasn't placed", await alice.do("bet 100"), re.DOTALL)
    (pub.state / "pokerdoor.yaml").write_text("casino_tables: []")
    await boss.do("config reload")
    assert "pai gow" not in await boss.do("scan")
    assert "withdrawn" in await alice.news()


@pytest.mark.parametrize("size", [(80, 24), (132, 50), (40, 24)], ids=str)
async def test_the_full_screen(dial, stack, size):
    alice = await dial("alice", size=size)
    await alice.do("join faceup", "Place your bets")
    assert "ace high pushes" in alice.text
    assert bool(re.search(r"(?i)Four of a kind +30", alice.text)) == (size[0] >= 80)
    stack(WINNER)
    await alice.do("bet 20", "Choose two cards")
    assert re.search("K♠ +K♦ +5♦", alice.text)
    alice.click(*alice.find("Q♣"))
    alice.click(*alice.find("J♦"))
    await alice.until("2 +LOW +LOW +5")
    alice.click(*alice.find("SET 34"))
    await alice.until("High wins, low wins: alice wins 20")


@pytest.mark.slow
async def test_kill_9_in_a_round(tmp_path):
    async def call(server, name):
        client = await Client.connect(server.telnet, name)
        client.welcome = await client.log_in()
        return client

    async with serving(tmp_path) as server:
        alice, bob = await call(server, "alice"), await call(server, "bob")
        for line in ("join paigow", "bet 5 fortune", "bet 100"):
            await alice.do(line)
            dealt = await bob.do(line)
        await alice.do("house")
        server.kill()
        alice.hang_up(), bob.hang_up()
    async with serving(tmp_path) as server:
        alice, bob = await call(server, "alice"), await call(server, "bob")
        assert held(bob.welcome) == held(dealt)
        assert "final" in await alice.do("house")
        assert [await chips(alice), await chips(bob)] == [1000, 1000]
        assert "Main 100" in await bob.do("house")
        alice.hang_up(), bob.hang_up()
    assert (await shell("check", "--all", "--state", tmp_path))[0] == 0


async def test_a_table_whose_number_passes_to_another_closes(pub):
    [alice] = await sat(pub, "ez", "alice")
    boss = await pub.call("boss", sysop=True)
    (pub.state / "pokerdoor.yaml").write_text(f"{TABLES}  - {{id: other, game: paigow}}")
    await boss.do("config reload")
    assert "Table 102 (other)" in await boss.do("scan 102")
    assert "withdrawn table 102" in await alice.news()


async def test_the_natural_ways_to_ask(pub, trio, stack):
    dan = await pub.call("dan")
    assert "shown as O" in await dan.do("rules pai gow")
    assert "You join table 101" in await dan.do("start paigow")
    assert "You bet 6 on Fortune" in await dan.do("fortune 6")
    assert "You bet 7 on Fortune" in await dan.do("bet fortune 7")
    stack(WINNER)
    for caller in (*trio, dan):
        await caller.do("bet 10")
    assert "low Qc Jd" in await trio[0].do("3-4")

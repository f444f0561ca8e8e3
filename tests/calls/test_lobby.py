import re

from tests.calls.scenes import chips, held, refused, seated
from tests.support.client import play_out


async def test_start_join_scan_and_quit(pub):
    alice, bob = await pub.call("alice"), await pub.call("bob")
    assert (await bob.do("scan")).endswith("\nNo poker table is open. START opens one.")
    opened = await alice.do("start")
    assert "Table 1 is open: five-card draw, ante 1, bets 1-20. You sit down with 200 chips" in opened
    assert "starts in 10 seconds" in opened
    assert "You join table 1 with 50 chips" in await bob.do("JOIN TABLE 1 50")
    assert await alice.news() == "bob joins table 1 with 50 chips."
    assert await bob.do("balance") == "Chips: 1000 (950 in your wallet, 50 at table 1)"
    assert "2 of 8 seats: alice, bob" in await bob.do("scan")
    assert re.search(r"alice +200 +dealer\n +bob +50", await bob.do("scan 1"))
    assert "200 chips for your wallet" in await alice.do("quit")
    assert "You are now the dealer." in await bob.news()
    await bob.do("quit 1")
    assert "No poker table is open" in await alice.do("scan")
    alice.send("quit")
    assert "Goodbye" in await alice.closed()


async def test_refusals_away_from_a_table(pub, pair):
    carol = await pub.call("carol")
    moves = "hand,pot,turn,bet 1,call,check,raise 1,allin,fold,discard,stand,rebuy,sitout,sitin,deal,dealer"
    reasons = dict.fromkeys(moves.split(","), "You aren't at a table") | {
        "join 7": "There is no table 7",
        "scan 0": "There is no table 0",
        "join 1 0": "Buy from 1 to 1000",
        "join 1 1001": "Your wallet has only 1000",
        "start 1001": "Your wallet has only 1000",
        "start draw 500000001": "limit on any amount",
        "main 1": "You aren't at table 1",
        "quit 1": "You aren't at table 1",
        "1 fold": "You aren't at table 1",
        "1 deal": "Only the dealer, alice",
        "1 dealer on": "You aren't seated",
        "2 join 1": "two tables",
        "quit all": "LOGOFF hangs up",
        "kill 1": "Only a sysop",
        "kill all": "Only a sysop",
    }
    await refused(pub, carol, reasons, witness=pair[0])
    await pair[0].do("deal")
    assert await carol.news() == ""


async def test_one_caller_plays_at_several_tables(pub, pair):
    alice, bob = pair
    carol = await pub.call("carol")
    assert "Table 2 is open" in await alice.do("start")
    assert "Say which one" in await carol.do("join")
    await carol.do("join 2")
    await alice.news()
    for number in (1, 2):
        lines = (await alice.do(f"{number} deal")).splitlines()
        assert all(line.startswith(f"[Table {number}] ") for line in lines)
    await bob.do("bet 3")
    await carol.do("bet 7")
    assert "[Table 2] You call 7." in await alice.do("call")
    assert await alice.do("main 1") == "Table 1 is your main table."
    assert "[Table 1] You call 3." in await alice.do("call")
    assert "table 2" not in bob.transcript.lower()

    for line in ("2 check", "2 deal", "2 sitin", "2 rebuy 0", "2 unhold", "2 pot", "2 hand", "2 dealer"):
        assert (await alice.do(line)).startswith("[Table 2] "), line
    await alice.do("main off")
    await refused(pub, alice, {"fold": "MAIN 1 or MAIN 2", "quit": "no main table", "1 quit 2": "two tables"})

    again = await pub.call("alice")
    for number in (1, 2):
        assert f"[Table {number}] Your hand:" in again.welcome
    await again.do("quit all")
    assert await again.do("balance") == "Chips: 988 (988 in your wallet)"
    assert await pub.problems() == []


async def test_many_tables_deal_at_once(pub):
    await pub.serve(limits={"seats_per_caller": 12}, chips={"starting": 5000})
    alice, bob = await pub.call("alice"), await pub.call("bob")
    for _ in range(12):
        await alice.do("start")
    assert (await bob.do("join all")).count("You join") == 12
    await pub.clock.advance(10)
    assert (await bob.news()).count("Your turn to bet") == 12
    for number in range(1, 13):
        assert f"[Table {number}] alice wins 2" in await bob.do(f"{number} fold")
    assert (await chips(alice), await chips(bob)) == (5012, 4988)


async def test_the_limits_on_tables_seats_and_amounts(pub):
    await pub.serve(limits={"tables": 3, "seats_per_caller": 2, "amount": 300})
    alice, bob = await pub.call("alice"), await pub.call("bob")
    for caller in (alice, alice, bob):
        await caller.do("start")
    seats = dict.fromkeys(("start", "join 3", "join all"), "You hold 2 seats")
    amounts = dict.fromkeys(("rebuy 301", "bet 301", "raise to 301", "rebuy 101"), "300 chips")
    await refused(pub, alice, seats | amounts | {"join 1": "already at table 1"}, witness=bob)
    await refused(pub, bob, {"start": "limit of 3 tables"}, witness=alice)
    await alice.do("quit 1")
    assert "Table 1 is open" in await bob.do("start")


async def test_a_ninth_caller_finds_the_table_full(pub):
    callers = await seated(pub, *(f"p{number}" for number in range(8)))
    await refused(pub, await pub.call("late"), {"join": "Table 1 is full"}, witness=callers[0])


async def test_a_latecomer_is_dealt_in_from_the_next_hand(pub, dealt):
    carol = await pub.call("carol")
    assert "from the next one" in await carol.do("join")
    await refused(pub, carol, {"hand": "You aren't in this hand", "fold": "You aren't in this hand"})
    await dealt[1].do("fold")
    await pub.clock.advance(10)
    assert len(held(await carol.news())) == 5


async def test_rebuy(pub, pair):
    alice, bob = pair
    await refused(pub, bob, {"rebuy": "tops up to 200", "rebuy 801": "only 800"}, witness=alice)
    await alice.do("deal")
    assert "You add 30 chips, in play from the next hand" in await alice.do("rebuy 30")
    await bob.do("fold")
    assert await bob.do("rebuy") == "You add 1 chip."
    assert await alice.do("balance") != await bob.do("balance")
    assert await alice.do("balance") == "Chips: 1001 (770 in your wallet, 231 at table 1)"
    assert await pub.problems() == []


async def test_sitting_out_and_in(pub):
    alice, bob, carol = await seated(pub, "alice", "bob", "carol")
    await refused(pub, carol, {"sitin": "You aren't sitting out"})
    assert "SITIN deals you in" in await carol.do("sitout")
    await refused(pub, carol, {"sit out": "already sitting out"})
    await alice.do("deal")
    await play_out(alice, bob)
    assert "Your hand:" not in await carol.do("sit in")
    assert await chips(carol) == 1000
    await alice.do("deal")
    assert "Your hand:" in await carol.news()


async def test_a_sysop_kills_tables_and_every_chip_returns(pub, dealt):
    alice, bob = dealt
    boss = await pub.call("boss", sysop=True)
    await bob.do("bet 20")
    await alice.do("raise 20")
    assert "Table 1 is closed" in await boss.do("kill 1")
    for caller in dealt:
        assert "closed by the sysop, boss" in await caller.news()
        assert await caller.do("balance") == "Chips: 1000 (1000 in your wallet)"
        await caller.do("start")
    assert (await boss.do("kill all")).count("is closed") == 2
    await refused(pub, boss, {"kill 1": "no table 1", "kill all": "No table is open"})
    assert await pub.problems() == []

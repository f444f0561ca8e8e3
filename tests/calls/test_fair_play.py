"""Fair play, and what a caller is told of it."""

import pytest

from door.games.poker.actions import Play
from door.games.poker.moves import Call, Fold
from tests.calls.scenes import chips, refused, seated
from tests.nodes.database import sql


async def two_tables(pub):
    """alice's main table is 1, where bob is on turn. She is on turn at table 2."""
    alice, bob = await seated(pub, "alice", "bob")
    await bob.do("start")
    await alice.do("join 2")
    await alice.do("1 deal")
    await bob.do("2 deal")
    await alice.do("main 1")
    return alice, bob


async def test_a_move_out_of_turn_asks_which_table_is_meant(pub):
    alice, bob = await two_tables(pub)
    asked = {"fold": "Which table? Type 2 FOLD or 1 FOLD.", "/bet 5": "Type 2 BET 5 or 1 BET 5."}
    await refused(pub, alice, asked, witness=bob)
    assert "[Table 1] You fold." in await alice.do("1 fold")


async def test_a_caller_who_reconnects_is_still_on_turn(pub):
    await two_tables(pub)
    back = await pub.call("alice")
    await back.do("main 1")
    await refused(pub, back, {"fold": "It is your turn at table 2"})


async def test_a_drop_between_hands_keeps_the_seat(pub, pair):
    alice, bob = pair
    bob.hang_up()
    await alice.expect("bob's line has dropped")
    assert "[AI] joins" in await alice.do("deal")
    assert "line dropped" in await alice.do("scan 1")
    await alice.do("fold")
    back = await pub.call("bob")
    assert "You are back in your seat at table 1" in back.welcome
    await alice.do("deal")
    assert "Your hand:" in await back.news()


async def test_a_lost_seat_is_told_once_and_only_if_it_was_not_seen(pub, pair):
    alice, bob = pair
    bob.hang_up()
    await alice.expect("bob's line has dropped")
    await (await pub.call("boss", sysop=True)).do("kill 1")
    await alice.do("balance")
    await pub.settle()
    assert "While you were away" not in (await pub.call("alice")).welcome
    assert "While you were away: Table 1 was closed by the sysop" in (await pub.call("bob")).welcome
    await pub.settle()
    assert "While you were away" not in (await pub.call("bob")).welcome


async def test_buy_in_bounds_and_returns(pub, pair):
    alice, bob = pair
    assert await alice.do("buyin 50 300") == "You set the table: buy-in 50 to 300."
    await refused(pub, alice, {"buyin 9 5": "can't be above the most", "rebuy 101": "Buy from 1 to 100."})
    await bob.do("quit")
    await refused(pub, bob, {"join 1 1": "Buy from 200 to 300."})


async def test_a_newcomer_is_told_of_the_post_and_may_wait(pub, pair):
    alice, _ = pair
    await alice.do("game holdem")
    await pair[1].do("sitin")
    await alice.do("deal")
    carol = await pub.call("carol")
    assert "You post 2 to be dealt in. SITIN LATER waits" in await carol.do("join 1")
    assert "You are in from your big blind" in await carol.do("sitin later")


async def test_a_tables_figures_keep_those_who_left(pub, dealt):
    alice, bob = dealt
    await bob.do("quit")
    await alice.news()
    figures = [" ".join(line.split()) for line in (await alice.do("stats 1")).splitlines()[2:]]
    assert figures == ["alice +1 in 1 hand", "bob -1 in 1 hand, left"]


async def test_the_leaders_count_a_limited_amount_a_day_from_one_opponent(pub):
    await pub.serve(poker={"leaders_daily_cap": 30})
    alice, bob = await seated(pub, "alice", "bob")

    async def dump():
        await alice.do("deal")
        if "Your turn" not in await bob.do("turn"):
            await alice.do("check")
        await bob.do("bet 20")
        await bob.do("fold")
        return " ".join((await alice.do("stats")).split())

    assert "1. alice +21 2. bob -21" in await dump()
    figures = await dump()
    assert "net +42," in figures
    assert "1. alice +30 2. bob -42" in figures
    await alice.do("hold")
    pub.clock.jump(86_400)
    assert "1. alice +51 2. bob -63" in await dump()
    assert "January: 1. alice +51 2. bob -63" in " ".join((await bob.do("leaders")).split())
    await alice.do("hold")
    pub.clock.jump(20 * 86_400)
    assert "1. alice +72 2. bob -84 In February: alice +21, bob -21." in await dump()


@pytest.fixture
def ai_plays(monkeypatch):
    def script(move):
        async def play(self, view, player):
            return Play(player.id, move(view.hand), view.hand.turn)

        monkeypatch.setattr("door.services.poker._ai_seats.AiSeats.move", play)

    return script


async def test_the_ais_never_lose_more_than_the_cap(pub, ai_plays):
    ai_plays(lambda hand: Call() if hand.phase == "bet" else Fold())
    await pub.serve(ai={"daily_cap": 15})
    alice = await pub.call("alice")
    await alice.do("start")
    await alice.do("start")
    assert "plays only 15 chips" in await alice.do("1 deal")
    await alice.do("2 deal")
    await pub.settle()
    await alice.do("1 bet 9")
    await alice.do("2 bet 9")
    await pub.settle()
    assert "You hand back 5 chips" in alice.transcript + await alice.news()
    assert await chips(alice) == 1015
    assert await pub.problems() == []


async def test_a_spectator_is_not_seated_when_the_player_reaches_the_cap(pub, ai_plays):
    ai_plays(lambda hand: Fold())
    await pub.serve(ai={"daily_cap": 1})
    alice, bob = await pub.call("alice"), await pub.call("bob")
    await alice.do("start")
    await bob.do("watch 1")
    await alice.do("deal")
    await bob.news()
    await pub.clock.advance(10)
    assert await bob.news() == "alice has won all that the AIs will lose to them today, so table 1 closes."
    assert "You aren't at a table" in await bob.do("hand")


@pytest.mark.parametrize(
    "damage", ["UPDATE hand_log SET move = 'junk'", "DELETE FROM hand_log", "UPDATE hands SET setup = '{}'"]
)
async def test_a_damaged_hand_locks_nobody_out(pub, dealt, database, damage):
    if database:
        pytest.skip("it damages the SQLite file")
    alice, bob = dealt
    alice.hang_up()
    await bob.expect("alice's line has dropped")
    await pub.clock.advance(1)
    await bob.do("fold")
    sql(pub.state, damage)
    back = await pub.call("alice")
    assert "While you were away: Hand 1: won 1 (its record is damaged)" in back.welcome
    assert "Hand 1: won 1 (its record is damaged)" in await back.do("history")
    assert "The record of hand 1 is damaged" in await back.do("replay")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE hand_log SET move = 'junk'", "the hand's stored log is damaged"),
        ("UPDATE hand_players SET opening_stack = 150", "its checksums didn't match"),
        ("UPDATE tables SET state = 'junk'", "its stored state is damaged"),
        ("UPDATE balances SET chips = 0 WHERE table_id > 0", "its stacks differ from the ledger"),
    ],
)
async def test_a_void_names_its_cause(pub, dealt, database, damage, cause):
    if database:
        pytest.skip("it damages the SQLite file")
    alice, bob = dealt
    await bob.do("check")
    sql(pub.state, damage)
    pub.node.tables.forget()
    assert f"Table 1 is closed: {cause}." in await alice.do("fold")

"""What takes a tournament, its tables and a database together."""

import pytest

from door.chips import ai_winnings_tally
from door.errors import Refusal
from door.games._ids import tournament_id
from door.games.contract import Leave, Return
from door.games.poker.actions import Play, PlayNext, SitIn
from door.games.poker.moves import Call, Fold
from door.games.tournament import actions as act
from door.store.errors import Unavailable
from tests.faults.gremlin import Gremlin
from tests.nodes.database import sql
from tests.tournament.hall import WALLET, open_hall

HOME = tournament_id(1)
FIRST, SECOND = HOME + 1, HOME + 2


@pytest.fixture
async def hall(tmp_path):
    async with open_hall(tmp_path) as hall:
        yield hall


async def begun(hall, entrants, *, online=True, **terms):
    """With the first hand dealt."""
    host, *others = players = [await hall.new_player() for _ in range(entrants)]
    await hall.announce(host, **terms)
    for player in players if online else ():
        await hall.log_in(player)
    for player in others:
        await hall.submit(1, act.Register(player))
    await hall.submit(1, act.Begin(host, False))
    await hall.clock.advance(3)
    return players


async def table(hall, table_id=FIRST):
    return (await hall.node.tables.load(table_id)).state


async def fold_round(hall):
    while (hand := (await table(hall)).hand) and hand.actor:
        await hall.node.runner.act(FIRST, Play(hand.actor.player.id, Fold(), hand.turn))


async def test_it_ends_with_everyone_absent(hall):
    players = await begun(hall, 4, online=False, stack=40, level_s=10, max_players=2, delay_s=0)
    for _ in range(60):
        if (await hall.tournament(1)).phase == "running":
            await hall.clock.advance(5)
    assert sorted([await hall.wallet(player) - WALLET for player in players]) == [-100, -100, -100, 300]
    assert not await hall.problems()


@pytest.mark.parametrize(
    "sign", [SitIn, lambda player: Play(player, Call(), None), lambda player: PlayNext(player, "call any")]
)
async def test_one_who_quits_stays_in_and_is_folded_until_they_give_a_sign(hall, sign):
    await begun(hall, 3)
    quitter = (await table(hall)).hand.actor.player
    await hall.node.runner.act(FIRST, Leave(quitter.id))
    now = await table(hall)
    assert now.seat_of(quitter.id).folded and now.chair_of(quitter.id).chips == 1500
    await hall.node.runner.act(FIRST, sign(quitter.id))
    chair = (await table(hall)).chair_of(quitter.id)
    assert not chair.away and not chair.sitting_out


async def test_one_who_times_out_keeps_the_seat_and_comes_back_with_a_login(hall):
    await begun(hall, 3, wait_s=3, timebank_s=0)
    dozer = (await table(hall)).hand.actor.player
    await hall.clock.advance(3)
    assert (await table(hall)).chair_of(dozer.id).away
    await hall.log_in(dozer)
    assert not (await table(hall)).chair_of(dozer.id).away


async def test_a_level_applies_from_the_next_hand_and_waits_out_an_outage(hall):
    await begun(hall, 2, level_s=20)
    await hall.stop_node("east")
    hall.clock.jump(3600)
    await hall.start_node("east")
    await hall.clock.advance(19)
    assert (await hall.tournament(1)).level == 0
    await hall.clock.advance(1)
    assert ((await hall.tournament(1)).level, (await table(hall)).hand.rules.big_blind) == (1, 20)
    await fold_round(hall)
    await hall.clock.advance(3)
    assert (await table(hall)).hands == 1 + bool((await table(hall)).last_hand)
    assert (await table(hall)).rules.big_blind == 30


@pytest.mark.parametrize("damage", ["log", "state"])
async def test_a_voided_hand_is_dealt_again_from_the_stacks_before_it(hall, damage):
    await begun(hall, 4)
    await fold_round(hall)
    await hall.clock.advance(3)
    before = await table(hall)
    if damage == "log":
        await hall.node.runner.act(FIRST, Play(before.hand.actor.player.id, Call(), before.hand.turn))
        sql(hall.state, "UPDATE hand_log SET move = '{' WHERE hand_id = 2")
        await fold_round(hall)
    else:
        sql(hall.state, "UPDATE tables SET state = '{' WHERE id = ?", FIRST)
        await table(hall)
    await hall.clock.advance(5)
    after = await table(hall)
    assert (await hall.node.store.hands.load(2)).status == "void"
    assert after.hand.setup.hand_id == 3
    assert {chair.player: chair.chips for chair in after.chairs} == {c.player: c.chips for c in before.chairs}
    if damage == "log":
        assert after.hand.setup.players == before.hand.setup.players
    assert not await hall.problems()


async def test_a_kill_in_mid_hand_goes_by_the_stacks_before_it(hall):
    players = await begun(hall, 4, max_players=2)
    with pytest.raises(Refusal, match="KILL TOURNAMENT 1"):
        await hall.node.tables.kill(FIRST, "sysop")
    hand = (await table(hall)).hand
    await hall.node.runner.act(FIRST, Play(hand.actor.player.id, Call(), hand.turn))
    await hall.node.tournaments.kill(await hall.node.tournaments.by_number(1), "sysop")
    assert [await hall.wallet(player) for player in players] == [WALLET] * 4
    assert not await hall.node.store.tables.with_stacks()
    assert not await hall.problems()


async def test_a_kill_that_other_nodes_keep_overtaking_takes_effect_after_the_hand(hall, monkeypatch):
    host, _ = await begun(hall, 2)
    east, west = hall.node, await hall.start_node("west")
    commit = east.store.tables.commit_together

    async def overtaken(changes):
        await west.tables.act(FIRST, Return(host.id))
        await commit(changes)

    with monkeypatch.context() as patch:
        patch.setattr(east.store.tables, "commit_together", overtaken)
        assert not await east.tournaments.kill(await east.tournaments.by_number(1), "sysop")
    assert (await hall.tournament(1)).phase == "running"
    await fold_round(hall)
    await hall.clock.advance(1)
    assert sorted(each.prize for each in (await hall.tournament(1)).entrants.values()) == [99, 101]
    assert not await hall.problems()


async def test_a_node_lets_go_of_a_table_whose_tournament_another_has_ended(hall):
    await begun(hall, 2)
    await fold_round(hall)
    west = await hall.start_node("west")
    await west.tournaments.kill(await west.tournaments.by_number(1), "sysop")
    await hall.clock.advance(4)
    assert hall.node.tables.cached(FIRST) is None


async def test_a_ruling_is_made_again_if_another_node_takes_the_last_seat_meanwhile(hall):
    await begun(hall, 3, max_players=4, late_levels=1)
    west, late, later = await hall.start_node("west"), await hall.new_player(), await hall.new_player()
    rivals = [late]

    async def overtaken(state, take):
        if rivals:
            await hall.submit(1, act.Register(rivals.pop()), west)
        return act.Register(later)

    await hall.node.tournaments.director.rule(HOME, overtaken)
    assert [len(record.players) for record in (await hall.tournament(1)).tables.values()] == [4, 1]
    assert not await hall.problems()


@pytest.mark.parametrize(("fate", "seated"), [("dies before", 0), ("dies after", 5)])
async def test_a_start_is_stored_whole_or_not_at_all(hall, fate, seated):
    host, *others = [await hall.new_player() for _ in range(5)]
    await hall.announce(host, max_players=3)
    for player in others:
        await hall.submit(1, act.Register(player))
    Gremlin(hall.node.store, {fate: 0}).plan(fate)
    with pytest.raises(Unavailable):
        await hall.submit(1, act.Begin(host, False))
    assert sql(hall.state, "SELECT COUNT(*) FROM members") == [(seated,)]
    assert not await hall.problems()


async def test_a_damaged_tournament_gives_back_its_pool_and_closes_every_table(hall):
    players = await begun(hall, 3, max_players=2)
    sql(hall.state, "UPDATE tables SET state = '{' WHERE id = ?", HOME)
    assert not await hall.node.tournaments.all_open()
    assert "Table 2: its tournament has closed. KILL 2 frees its players." in await hall.problems()
    await fold_round(hall)
    await hall.clock.advance(4)
    assert [await hall.wallet(player) for player in players] == [WALLET] * 3
    assert not await hall.node.store.tables.with_stacks()


@pytest.mark.parametrize(
    ("table_id", "old", "new", "fault"),
    [
        (HOME, '"stack":1500', '"stack":1400', "6000 chips are in play, not 5600"),
        (HOME, '"entrant2"],100', '"entrant2"],90', "its pool differs"),
        (SECOND, '"chairs":[{"player":[', '"chairs":[{"player":[9', "aren't each at the one table"),
    ],
)
async def test_check_finds_damage(hall, table_id, old, new, fault):
    await begun(hall, 4, max_players=2)
    assert not await hall.problems()
    sql(hall.state, "UPDATE tables SET state = replace(state, ?, ?) WHERE id = ?", old, new, table_id)
    assert any(line.startswith("Tournament 1: ") and fault in line for line in await hall.problems())


async def test_two_sit_and_gos_share_one_daily_cap(hall):
    host = await hall.new_player()
    for buy_in, field in ((300, 6), (200, 3)):
        number = await hall.announce(host, sit_and_go=True, buy_in=buy_in)
        await hall.submit(number, act.Begin(host, False))
        assert (await hall.tournament(number)).left == field
    assert (await hall.node.records.figures(host.id))[ai_winnings_tally(hall.clock.now())] == 1900

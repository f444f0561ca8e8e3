import pytest
from msgspec.structs import replace

from door.chips import AI_FUND, PRACTICE_BANK, Purse, Tally, Transfer
from door.store.errors import Conflict, Overdraft
from door.store.records import HandEnding, HandOpening, LogEntry, Post, StoredHand
from tests.store.builders import buy_in, change, commit_together, sign_up
from tests.support.postgres import on_both

pytestmark = on_both


async def test_a_table_reads_back_as_written(store):
    first = change(7, 1, number=2, due_at=1.5, events='["♠"]'.encode())
    first = replace(first, table=replace(first.table, review=b"{}"))
    await store.tables.commit(first)
    await store.tables.commit(change(8, 1, number=1))
    assert await store.tables.load(7) == await store.tables.by_number(2) == first.table
    assert [table.id for table in await store.tables.all_open()] == [8, 7]
    assert await store.tables.open_numbers() == {1, 2}
    assert await store.streams.read("table:7", 0) == [Post("table:7", 1, 1.0, first.events)]
    assert await store.tables.load(9) is None
    assert await store.tables.by_number(10**30) is None


@pytest.mark.parametrize(("table_id", "version"), [(1, 1), (1, 2), (1, 4), (2, 2)])
async def test_only_the_next_version_commits(store, table_id, version):
    await commit_together(store, change(1, 1), change(1, 2))
    with pytest.raises(Conflict):
        await store.tables.commit(change(table_id, version, action_id="rival"))
    assert await store.tables.all_open() == [change(1, 2).table]


async def test_a_retry_is_harmless_whenever_it_comes(store):
    ann = await sign_up(store, "Ann")
    first, last = change(1, 1, transfers=(buy_in(ann, 1, 600),)), change(1, 2, closed=True)
    assert await commit_together(store, first, first) == [None, None]
    assert await store.ledger.balance(Purse(ann)) == 400
    await store.tables.commit(last)
    assert await commit_together(store, first, last) == [None, None]
    assert await store.ledger.balance(Purse(ann)) == 1000


async def test_a_number_is_free_again_once_its_table_closes(store):
    await store.tables.commit(change(1, 1))
    assert await commit_together(
        store,
        change(2, 1, number=1),
        change(1, 2, closed=True),
        change(3, 1, number=1),
        change(4, 1, number=1),
        change(1, 3),
    ) == [Conflict, None, None, Conflict, Conflict]
    assert (await store.tables.by_number(1)).id == 3
    assert (await store.tables.load(1)).closed


async def test_an_overdraft_refuses_the_whole_change(store):
    ann = await sign_up(store, "Ann")
    cash_out = Transfer(Purse(ann, 1), Purse(ann), 600, "cash-out")
    with pytest.raises(Overdraft) as refusal:
        await store.tables.commit(
            change(1, 1, transfers=(buy_in(ann, 1, 600), buy_in(ann, 1, 600), cash_out))
        )
    assert (refusal.value.purse, refusal.value.balance) == (Purse(ann), 400)
    assert await store.tables.load(1) is None
    await store.tables.commit(change(1, 1, transfers=(buy_in(ann, 1, 600), cash_out, buy_in(ann, 1, 1000))))
    assert await store.ledger.balance(Purse(ann, 1)) == 1000


async def test_one_wallet_cannot_pay_twice_in_a_batch(store):
    ann = await sign_up(store, "Ann")
    changes = [
        change(n, 1, transfers=(buy_in(ann, n, chips),)) for n, chips in [(1, 700), (2, 700), (3, 300)]
    ]
    assert await commit_together(store, *changes) == [None, Overdraft, None]
    assert [stacks for _, stacks in await store.tables.with_stacks()] == [{ann: 700}, {ann: 300}]
    assert await store.problems() == []


async def test_deadlines_and_members(store):
    await commit_together(
        store,
        change(1, 1, due_at=20, members=(5, 6)),
        change(2, 1, due_at=10, members=(5,)),
        change(3, 1, due_at=21),
        change(4, 1, due_at=1, members=(5,)),
    )
    await commit_together(
        store,
        change(1, 2, due_at=20, members=(5,)),
        change(2, 2, due_at=10),
        change(4, 2, due_at=1, closed=True),
    )
    assert await store.tables.due(20) == [2, 1]
    assert [table.id for table in await store.tables.of_member(5)] == [1, 2]
    assert await store.tables.of_member(6) == []


async def test_a_hand_is_recorded_from_opening_to_settlement(store):
    ann = await sign_up(store, "Ann")
    log = (LogEntry(9, 0, 2.0, b'"bet"'), LogEntry(9, 1, 2.5, b'"fold"'))
    await commit_together(
        store,
        change(4, 1, number=2, transfers=(buy_in(ann, 4, 100),)),
        change(4, 2, transfers=(buy_in(-3, 4, 50),), opening=HandOpening(9, b"{}", (ann, -3, 77)), log=log),
        change(
            4,
            3,
            transfers=(Transfer(Purse(-3, 4), Purse(ann, 4), 50, "pot", 9),),
            ending=HandEnding(9, "settled", "sum", b"[1]"),
        ),
    )
    await store.tables.commit(change(4, 4, ending=HandEnding(9, "void", "late", None)))
    assert await store.hands.load(9) == StoredHand(
        id=9,
        table_id=4,
        table_number=2,
        kind="poker",
        practice=False,
        status="settled",
        started_at=2.0,
        ended_at=3.0,
        setup=b"{}",
        opening_stacks={ann: 100, -3: 50, 77: 0},
        log=log,
        checksum="sum",
        review=b"[1]",
        note="",
    )
    assert await store.hands.net_transfers(9) == {ann: 50, -3: -50}
    assert await store.hands.load(8) is await store.hands.load(10**30) is None


async def test_recent_hands(store):
    for n, players in enumerate([(1, 2), (2, 3), (1, 3), (1, 2)], 1):
        await store.tables.commit(change(n, 1, opening=HandOpening(n, b"{}", players), closed=n % 2 == 0))
    assert await store.hands.count() == 4
    assert await store.hands.recent(3) == [4, 3, 2]
    assert await store.hands.recent(9, player=1, before_id=4) == [3, 1]
    assert await store.hands.recent(9, status="void") == [4, 2]
    assert await store.hands.recent(9, player=3, status="playing") == [3]


@pytest.mark.parametrize("practice", [False, True])
@pytest.mark.parametrize("ending", [None, HandEnding(1, "void", "sum", None, "nodes disagreed")])
async def test_closing_sends_every_stack_home(store, practice, ending):
    ann = await sign_up(store, "Ann")
    seats = tuple(buy_in(owner, 1, 100, practice=practice) for owner in (ann, -1))
    opening = HandOpening(1, b"{}", (ann, -1))
    await store.tables.commit(
        change(1, 1, practice=practice, transfers=seats, members=(ann,), opening=opening)
    )
    win = Transfer(Purse(-1, 1), Purse(ann, 1), 30, "pot")
    await store.tables.commit(change(1, 2, practice=practice, closed=True, transfers=(win,), ending=ending))
    balances = [await store.ledger.balance(purse) for purse in (Purse(ann), AI_FUND, PRACTICE_BANK)]
    assert balances == ([1000, 0, 0] if practice else [1030, -30, 0])
    hand = await store.hands.load(1)
    assert (hand.status, hand.note) == ("void", ending.note if ending else "the table closed")
    assert await store.tables.of_member(ann) == []
    assert await store.problems() == []


async def test_tallies(store):
    ann, bob = await sign_up(store, "Ann"), await sign_up(store, "Bob")
    won = [Tally(ann, "won", 5), Tally(ann, "won", -2), Tally(bob, "won", 4), Tally(-1, "won", 99)]
    best = [Tally(ann, "best", value, peak=True) for value in (3, 8, 5)]
    days = [Tally(bob, name, 1) for name in ("day_1", "day_2", "dayX1")]
    await store.tables.commit(change(1, 1, tallies=(*won, *best, *days)))
    await store.tallies.forget("day_", keep="day_2")
    assert await store.tallies.of(ann) == {"won": 3, "best": 8}
    assert await store.tallies.of(bob) == {"won": 4, "day_2": 1, "dayX1": 1}
    assert await store.tallies.values("best", [ann, bob]) == {ann: 8, bob: 0}
    assert await store.tallies.leaders("won", 5) == [("Bob", 4), ("Ann", 3)]


@pytest.mark.parametrize("moves", [199, 200, 201, 400, 450])
async def test_a_long_log_is_read_whole(store, moves):
    await sign_up(store, "Ann")
    log = tuple(LogEntry(1, seq, 0.0, b"%d" % seq) for seq in range(1, moves + 1))
    await store.tables.commit(change(1, 1, opening=HandOpening(1, b"{}", (1,)), log=log))
    assert (await store.hands.load(1)).log == log


async def test_plain_moves_in_one_batch_are_each_judged_alone(store):
    await commit_together(store, *(change(table_id, 1) for table_id in range(1, 6)))
    await commit_together(store, change(3, 2), change(4, 2, closed=True))
    fresh, skipping, repeated, closed, unknown = (
        change(*at) for at in ((1, 2), (2, 3), (3, 2), (4, 3), (9, 2))
    )
    outcomes = await commit_together(
        store, skipping, fresh, repeated, closed, unknown, change(5, 2, due_at=8)
    )
    assert outcomes == [Conflict, None, None, Conflict, Conflict, None]
    assert await store.tables.open_versions() == {1: 2, 2: 1, 3: 2, 5: 2}
    assert [len(await store.streams.read(f"table:{n}", 0)) for n in range(1, 6)] == [2, 1, 2, 2, 2]
    assert await store.tables.due(8) == [5]

import sqlite3

import pytest

from door.chips import PRACTICE_BANK, Purse, Transfer
from door.store.records import HandOpening
from tests.store.builders import buy_in, change, sign_up


@pytest.fixture(autouse=True)
async def table_in_play(store):
    ann = await sign_up(store, "Ann")
    opening = HandOpening(1, b"{}", (ann,))
    await store.tables.commit(change(1, 1, transfers=(buy_in(ann, 1, 100),), members=(ann,), opening=opening))
    assert await store.problems() == []


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("UPDATE balances SET chips = 101 WHERE table_id = 1", "101 chips, but its transfers add up to 100"),
        ("DELETE FROM balances WHERE table_id = 1", "0 chips, but its transfers add up to 100"),
        ("INSERT INTO balances VALUES (0, 9, 5)", "add up to 5, not zero"),
        ("PRAGMA ignore_check_constraints = ON; UPDATE balances SET chips = -1", "Purse(1, 0) is overdrawn"),
        ("UPDATE tables SET closed = TRUE", "100 chips at a table that is closed"),
        ("UPDATE tables SET closed = TRUE", "still seated"),
        ("UPDATE tables SET closed = TRUE", "still playing"),
        ("UPDATE tables SET practice = TRUE", "between practice and real play"),
        ("DELETE FROM hands", "1 in hand_players missing from hands"),
        ("DELETE FROM hands", "1 hands were dealt, but 0 are stored"),
        ("DROP TABLE transfers", "no such table: transfers"),
        (
            "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, '(at)', '(events)')"
            " WHERE name = 'posts_by_age'",
            "Integrity check: row 1 missing from index",
        ),
    ],
)
async def test_damage_is_found(store, outsider, damage, finding):
    outsider.executescript(damage)
    assert finding in "\n".join(await store.problems())


async def test_practice_chips_in_a_wallet_are_found(store):
    await store.tables.commit(change(1, 2, transfers=(Transfer(PRACTICE_BANK, Purse(1), 5, "leak"),)))
    assert await store.problems() == ["Transfer 3 moved 5 chips between practice and real play."]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE transfers SET chips = 1",
        "DELETE FROM transfers",
        "UPDATE balances SET chips = -1 WHERE owner = 1",
    ],
)
async def test_the_schema_itself_guards_the_ledger(outsider, sql):
    with pytest.raises(sqlite3.IntegrityError):
        outsider.execute(sql)

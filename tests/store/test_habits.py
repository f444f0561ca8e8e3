"""Habits commit with a table's change, once, and travel with the database."""

import pytest

from door.store._habits import HabitRow, Shelf
from door.store.errors import Conflict, Overdraft
from door.store.store import open_store
from tests.store.builders import buy_in, change, commit_together
from tests.support.postgres import empty_database, on_both

PUBLIC, PRIVATE = Shelf(0, "draw"), Shelf(2, "draw")


def row(hands, shelf=PUBLIC, player=7):
    return HabitRow(shelf, player, hands, b'{"hands":%d}' % hands)


@on_both
async def test_only_one_of_two_tables_adds_to_the_same_habits(store, other):
    first = change(1, 1, habits=(row(1),))
    rival = change(2, 1, habits=(row(1, player=8), row(1)))
    assert await commit_together(store, first, rival, change(3, 1, habits=(row(2),))) == [
        None,
        Conflict,
        None,
    ]
    await other.tables.commit(first)  # a retry
    with pytest.raises(Conflict):
        await other.tables.commit(change(1, 2, habits=(row(2),)))
    with pytest.raises(Overdraft):
        await other.tables.commit(change(1, 2, habits=(row(3),), transfers=(buy_in(7, 1, 5),)))
    assert await other.habits.of(PUBLIC, [7, 8]) == {7: row(2)}
    assert [(table.id, table.version) for table in await other.tables.all_open()] == [(1, 1), (3, 1)]


@on_both
async def test_closing_a_table_forgets_only_what_was_kept_to_it(store):
    await store.tables.commit(change(2, 1, habits=(row(1), row(1, PRIVATE))))
    await store.tables.commit(change(2, 2, habits=(row(2), row(2, PRIVATE)), closed=True))
    assert [await store.habits.of(shelf, [7]) for shelf in (PUBLIC, PRIVATE)] == [{7: row(2)}, {}]


@pytest.mark.slow
async def test_habits_go_through_backups_and_a_copy_to_postgres(tmp_path, store):
    url = await empty_database()
    from door.store.copying import copy_to_postgres

    await store.tables.commit(change(2, 1, habits=(row(1), row(1, PRIVATE))))
    await store.back_up(tmp_path / "first.db")
    await copy_to_postgres(tmp_path / "first.db", url, lambda: None)
    postgres = await open_store(url)
    await postgres.tables.commit(change(2, 2, habits=(row(2),)))
    await postgres.back_up(tmp_path / "second.db")
    await postgres.close()
    restored = await open_store(tmp_path / "second.db")
    found = [await restored.habits.of(shelf, [7]) for shelf in (PUBLIC, PRIVATE)]
    await restored.close()
    assert found == [{7: row(2)}, {7: row(1, PRIVATE)}]

"""Deletes old practice hands. Those of wallets, private tables and tournaments are kept, as are void ones."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from door.games._ids import tournament_id
from door.store.counters import advance
from door.store.driver import Transaction, fetch_in
from door.store.hands import PRUNED_HANDS
from door.store.store import Store

DAY_S = 86_400
SEARCHED_AT_ONCE = 2000
PRUNED_AT_ONCE = 32  # Every table's next move waits for the commit.

_PRUNED_TO_DAY = "store.pruned_to_day"


class Pruning:
    def __init__(self, store: Store) -> None:
        self._db = store._driver
        self._writer = store._writer

    async def prune(self, before: float, stopped: Callable[[], bool]) -> None:
        """Those begun on an earlier UTC day. The search reads real hands too, so it is made daily."""
        day = int(before // DAY_S)
        if await self._db.fetch(
            "SELECT 1 FROM counters WHERE name = ? AND value >= ?", (_PRUNED_TO_DAY, day)
        ):
            return
        after = 0
        while rows := await self._search(after, day * DAY_S):
            found = [hand_id for hand_id, old, prunable in rows if old and prunable]
            for start in range(0, len(found), PRUNED_AT_ONCE):
                if stopped():
                    return
                await self._writer.run(partial(_delete, hand_ids=found[start : start + PRUNED_AT_ONCE]))
            if stopped():
                return
            # Ids are only roughly in order of time.
            if len(rows) < SEARCHED_AT_ONCE or not any(old for _, old, _ in rows):
                break
            after = rows[-1][0]
        await self._writer.run(partial(_note, day=day))

    async def _search(self, after: int, before: float) -> list[tuple[int, bool, bool]]:
        async with self._db.snapshot() as db:
            return await db.fetch(
                "SELECT h.id, h.started_at < ?,"
                " h.status = 'settled' AND t.practice AND t.code IS NULL AND t.id < ?"
                " FROM hands h JOIN tables t ON t.id = h.table_id WHERE h.id > ? ORDER BY h.id LIMIT ?",
                (float(before), tournament_id(0), after, SEARCHED_AT_ONCE),
            )


async def _delete(tx: Transaction, hand_ids: list[int]) -> None:
    """It counts only what it deletes, as another node may have been first."""
    moved: Counter[tuple[int, int]] = Counter()
    for source_table, source, target_table, target, chips in await fetch_in(
        tx,
        "DELETE FROM transfers WHERE hand_id IN ({keys})"
        " RETURNING source_table, source_owner, target_table, target_owner, chips",
        hand_ids,
    ):
        moved[source_table, source] -= chips
        moved[target_table, target] += chips
    await tx.executemany(
        "INSERT INTO pruned_chips (table_id, owner, chips) VALUES (?, ?, ?)"
        " ON CONFLICT (table_id, owner) DO UPDATE SET chips = pruned_chips.chips + excluded.chips",
        [(*purse, chips) for purse, chips in sorted(moved.items())],
    )
    for table in ("hand_log", "hand_players"):
        await tx.executemany(f"DELETE FROM {table} WHERE hand_id = ?", [(each,) for each in hand_ids])
    gone = await fetch_in(tx, "DELETE FROM hands WHERE id IN ({keys}) RETURNING id", hand_ids)
    await advance(tx, PRUNED_HANDS, len(gone))


async def _note(tx: Transaction, day: int) -> None:
    await tx.execute(
        "INSERT INTO counters (name, value) VALUES (?, ?)"
        " ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        (_PRUNED_TO_DAY, day),
    )

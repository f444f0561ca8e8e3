"""Running figures for each player, so that statistics never scan hands. Table changes write them."""

import sys
from collections.abc import Iterable, Sequence

from door.chips import BANK, Tally
from door.store._side_by_side import LANES, add_last, lane_of, lock
from door.store.driver import Params, Reader, Transaction, fetch_in
from door.store.writer import Writer

# The owners of the house's rows, by lane. No account or AI seat has such an id.
_HOUSE_ROWS = (BANK.owner, *(-(2**62) - lane for lane in range(1, LANES)))
_UPSERT = (
    " ON CONFLICT (owner, name) DO UPDATE SET value = CASE"
    " WHEN NOT ? THEN tallies.value + excluded.value"
    " WHEN excluded.value > tallies.value THEN excluded.value ELSE tallies.value END"
)


async def read_tallies(
    db: Reader, owners: Iterable[int], names: Sequence[str] | None
) -> dict[tuple[int, str], int]:
    """Those that these owners have, of a few figures or of all."""
    named = "" if names is None else f"name IN ({','.join('?' * len(names))}) AND "
    sql = f"SELECT owner, name, value FROM tallies WHERE {named}owner IN ({{keys}})"
    keys = (key for owner in owners for key in (_HOUSE_ROWS if owner == BANK.owner else (owner,)))
    found: dict[tuple[int, str], int] = {}
    for owner, name, value in await fetch_in(db, sql, keys, names or ()):
        key = (BANK.owner if owner in _HOUSE_ROWS else owner, name)
        found[key] = found.get(key, 0) + value
    return found


async def write_tallies(tx: Transaction, tallies: Iterable[Tally]) -> None:
    totals: dict[tuple[int, str, bool], int] = {}
    for owner, name, value, peak, *_ in tallies:
        if (so_far := totals.get((owner, name, peak))) is not None:
            value = max(so_far, value) if peak else so_far + value
        totals[owner, name, peak] = value
    players, sums, peaks = [], [], []
    for (owner, name, peak), value in sorted(totals.items()):
        if owner != BANK.owner:
            players.append((owner, name, value, peak))
        elif peak:
            peaks.append((*(owner, name, value) * 2, peak))
        else:
            sums.append((_HOUSE_ROWS[lane_of(tx)], name, value, peak))
    insert = "INSERT INTO tallies (owner, name, value) "
    await tx.executemany(f"{insert}VALUES (?, ?, ?){_UPSERT}", players)
    await add_last(tx, f"{insert}VALUES (?, ?, ?){_UPSERT}", sums)
    # A record has one row, which is locked only when it is broken.
    unless = "WHERE NOT EXISTS (SELECT 1 FROM tallies WHERE owner = ? AND name = ? AND value >= ?)"
    await add_last(tx, f"{insert}SELECT ?, ?, ? {unless}{_UPSERT}", peaks)


class Tallies:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def of(self, owner: int) -> dict[str, int]:
        found = await read_tallies(self._db, [owner], None)
        return {name: value for (_, name), value in found.items()}

    async def values(self, name: str, owners: Iterable[int]) -> dict[int, int]:
        """One figure for each owner, 0 where there is none."""
        values = dict.fromkeys(owners, 0)
        return values | {owner: value for (owner, _), value in (await self.among(values, [name])).items()}

    async def value(self, name: str, owner: int) -> int:
        return (await self.values(name, [owner]))[owner]

    async def among(self, owners: Iterable[int], names: Sequence[str]) -> dict[tuple[int, str], int]:
        """Those that these owners have of a few figures."""
        return await read_tallies(self._db, owners, names)

    async def leaders(self, name: str, limit: int, board: str | None = None) -> list[tuple[str, int]]:
        """Account names and their figures, highest first. The older account wins a tie."""
        boards = [board] if board else []
        only = " AND t.owner IN (SELECT player FROM board_accounts WHERE board = ?)" * len(boards)
        rows = await self._db.fetch(
            "SELECT a.name, t.value FROM tallies t JOIN accounts a ON a.id = t.owner"
            f" WHERE t.name = ?{only} ORDER BY t.value DESC, t.owner LIMIT ?",
            (name, *boards, limit),
        )
        return [(account, value) for account, value in rows]

    async def put(self, owner: int, name: str, value: int) -> None:
        sql = (
            "INSERT INTO tallies (owner, name, value) VALUES (?, ?, ?)"
            " ON CONFLICT (owner, name) DO UPDATE SET value = excluded.value"
        )
        lanes = [(lane, name) for lane in _HOUSE_ROWS[1:] if owner == BANK.owner]

        async def replace(tx: Transaction) -> None:
            await lock(tx)
            await tx.executemany("DELETE FROM tallies WHERE owner = ? AND name = ?", lanes)
            await tx.execute(sql, (owner, name, value))

        await self._writer.run(replace)

    async def forget(self, prefix: str, keep: str) -> None:
        """Drop the tallies whose names start with `prefix`, except those that start with `keep`."""
        # A range, unlike LIKE, uses the index and has no wildcards.
        sql = "DELETE FROM tallies WHERE name >= ? AND name < ? AND NOT (name >= ? AND name < ?)"
        last = chr(sys.maxunicode)
        await self._delete(sql, (prefix, prefix + last, keep, keep + last))

    async def forget_before(self, prefix: str, first: str) -> None:
        """Drop the tallies whose names start with `prefix` and sort before `first`, which does too."""
        sql = "DELETE FROM tallies WHERE name >= ? AND name < ?"
        await self._delete(sql, (prefix, first))

    async def _delete(self, sql: str, params: Params) -> None:
        async def delete(tx: Transaction) -> None:
            await lock(tx)
            await tx.execute(sql, params)

        await self._writer.run(delete, slow=True)

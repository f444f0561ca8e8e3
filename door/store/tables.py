"""Tables: their latest state, deadlines and members."""

from collections.abc import Sequence

from door.store._shared_reads import SharedReads
from door.store.changes import commit_changes, commit_together
from door.store.driver import Params, Reader, Row, Transaction, fetch_in, is_remote, to_json
from door.store.errors import Conflict, Overdraft
from door.store.records import Change, TableRow
from door.store.writer import Writer

COLUMNS = "t.id, t.number, t.kind, t.practice, t.version, t.state, t.review, t.due_at, t.closed, t.code"


class Tables:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer
        self._loads = SharedReads(self.load_all) if is_remote(db) else None

    async def commit(self, change: Change) -> None:
        """Store all of a change, or raise `Conflict` or `Overdraft` and store none of it.

        Repeating a committed change does nothing. A table's number, kind and practice flag are fixed
        when it opens. Closing it sends its stacks home, unseats its members, voids a hand in play
        and forgets the habits that were kept to it.
        """
        await self._writer.submit(commit_changes, change, tables_only=True)

    async def commit_together(self, changes: Sequence[Change]) -> None:
        """As `commit`, for changes to several tables: all are stored, or none."""

        # A handler of its own is given a transaction of its own, where locks must be taken in order.
        async def commit(tx: Transaction, _: list[None]) -> list[Exception | None]:
            try:
                await commit_together(tx, changes)
            except (Conflict, Overdraft) as refusal:
                return [refusal]
            return [None]

        await self._writer.submit(commit, None, tables_only=True)

    async def load(self, table_id: int) -> TableRow | None:
        """Open or closed."""
        if self._loads:
            return await self._loads.get(table_id)
        return next(iter(await self._select("WHERE t.id = ?", (table_id,))), None)

    async def load_all(self, table_ids: list[int]) -> dict[int, TableRow]:
        rows = await fetch_in(self._db, f"SELECT {COLUMNS} FROM tables t WHERE t.id IN ({{keys}})", table_ids)
        return {row[0]: _table(row) for row in rows}

    async def by_number(self, number: int) -> TableRow | None:
        if number.bit_length() > 63:  # callers type these
            return None
        return next(iter(await self._select("WHERE NOT t.closed AND t.number = ?", (number,))), None)

    async def by_code(self, code: str) -> TableRow | None:
        """Open or closed."""
        return next(iter(await self._select("WHERE t.code = ?", (code,))), None)

    async def all_open(self) -> list[TableRow]:
        return await self._select("WHERE NOT t.closed AND t.number > 0 ORDER BY t.number")

    async def open_versions(self) -> dict[int, int]:
        """By id, of the tables that `all_open` gives, and in its order."""
        sql = "SELECT id, version FROM tables WHERE NOT closed AND number > 0 ORDER BY number"
        return dict(await self._db.fetch(sql))

    async def open_tournaments(self) -> list[TableRow]:
        """Each is stored as a table, under the negative of its number."""
        return await self._select("WHERE NOT t.closed AND t.number < 0 ORDER BY t.number DESC")

    async def open_numbers(self) -> set[int]:
        return {number for (number,) in await self._db.fetch("SELECT number FROM tables WHERE NOT closed")}

    async def due(self, now: float) -> list[int]:
        """The ids of the open tables whose deadline has come, most overdue first."""
        rows = await self._db.fetch(
            "SELECT id FROM tables WHERE NOT closed AND due_at <= ? ORDER BY due_at", (now,)
        )
        return [table_id for (table_id,) in rows]

    async def untimed_seats(self) -> list[tuple[int, int]]:
        """The table's id and the player, for each seat where no deadline is running."""
        rows = await self._db.fetch(
            "SELECT t.id, m.player FROM members m JOIN tables t ON t.id = m.table_id WHERE t.due_at IS NULL"
        )
        return [(table_id, player) for table_id, player in rows]

    async def of_member(self, player: int) -> list[TableRow]:
        return await self._select(
            "JOIN members m ON m.table_id = t.id WHERE m.player = ? ORDER BY t.number", (player,)
        )

    async def members(self, table_id: int) -> list[int]:
        rows = await self._db.fetch("SELECT player FROM members WHERE table_id = ?", (table_id,))
        return [player for (player,) in rows]

    async def with_stacks(self) -> list[tuple[TableRow, dict[int, int]]]:
        """The open tables, each with its stacks by owner at the same moment. Empty stacks are left out."""
        tables: dict[int, tuple[TableRow, dict[int, int]]] = {}
        for *columns, owner, chips in await self._db.fetch(
            f"SELECT {COLUMNS}, b.owner, b.chips FROM tables t LEFT JOIN balances b ON b.table_id = t.id"
            " WHERE NOT t.closed ORDER BY t.number"
        ):
            _, stacks = tables.setdefault(columns[0], (_table(columns), {}))
            if chips:
                stacks[owner] = chips
        return list(tables.values())

    async def _select(self, clauses: str, params: Params = ()) -> list[TableRow]:
        rows = await self._db.fetch(f"SELECT {COLUMNS} FROM tables t {clauses}", params)
        return [_table(row) for row in rows]


def _table(row: Row) -> TableRow:
    table_id, number, kind, practice, version, state, review, due_at, closed, code = row
    return TableRow(
        id=table_id,
        number=number,
        kind=kind,
        practice=bool(practice),
        version=version,
        state=to_json(state),
        review=None if review is None else to_json(review),
        due_at=due_at,
        closed=bool(closed),
        code=code,
    )

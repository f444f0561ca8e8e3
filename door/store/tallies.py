"""Running figures for each player, so that statistics never scan hands. Table changes write them."""

import sys
from collections.abc import Iterable, Sequence

from door.store.driver import Reader, fetch_in
from door.store.writer import Writer


class Tallies:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def of(self, owner: int) -> dict[str, int]:
        rows = await self._db.fetch("SELECT name, value FROM tallies WHERE owner = ?", (owner,))
        return dict(rows)

    async def values(self, name: str, owners: Iterable[int]) -> dict[int, int]:
        """One figure for each owner, 0 where there is none."""
        values = dict.fromkeys(owners, 0)
        sql = "SELECT owner, value FROM tallies WHERE name = ? AND owner IN ({keys})"
        return values | dict(await fetch_in(self._db, sql, values, (name,)))

    async def value(self, name: str, owner: int) -> int:
        return (await self.values(name, [owner]))[owner]

    async def among(self, owners: Iterable[int], names: Sequence[str]) -> dict[tuple[int, str], int]:
        """Those that these owners have of a few figures."""
        sql = f"SELECT owner, name, value FROM tallies WHERE name IN ({','.join('?' * len(names))})"
        rows = await fetch_in(self._db, sql + " AND owner IN ({keys})", owners, names)
        return {(owner, name): value for owner, name, value in rows}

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
        await self._writer.run(lambda tx: tx.execute(sql, (owner, name, value)))

    async def forget(self, prefix: str, keep: str) -> None:
        """Drop the tallies whose names start with `prefix`, except those that start with `keep`."""
        # A range, unlike LIKE, uses the index and has no wildcards.
        sql = "DELETE FROM tallies WHERE name >= ? AND name < ? AND NOT (name >= ? AND name < ?)"
        last = chr(sys.maxunicode)
        await self._writer.run(lambda tx: tx.execute(sql, (prefix, prefix + last, keep, keep + last)))

    async def forget_before(self, prefix: str, first: str) -> None:
        """Drop the tallies whose names start with `prefix` and sort before `first`, which does too."""
        sql = "DELETE FROM tallies WHERE name >= ? AND name < ?"
        await self._writer.run(lambda tx: tx.execute(sql, (prefix, first)))

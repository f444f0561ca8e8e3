"""Guests: people at one private table, whose accounts no name finds."""

from collections.abc import Iterable
from typing import NamedTuple

from door.store._skeletons import skeletons
from door.store.driver import Reader, Transaction, fetch_in
from door.store.errors import NameTaken
from door.store.ledger import grant
from door.store.writer import Writer


class Guest(NamedTuple):
    player: int
    table_id: int


class Guests:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def add(self, name: str, table_id: int, code_hash: str, address: str, at: float) -> int:
        async def insert(tx: Transaction) -> int:
            [(player,)] = await tx.fetch(
                "INSERT INTO accounts (name, name_key, password_hash, sysop, address, created_at, skeleton,"
                " lower_skeleton) VALUES (?, ?, '', ?, 'guest', ?, '', '') RETURNING id",
                (name, f"guest {code_hash}", False, at),
            )
            await tx.execute(
                "INSERT INTO guests (player, table_id, code_hash, address, created_at)"
                " VALUES (?, ?, ?, ?, ?)",
                (player, table_id, code_hash, address, at),
            )
            return int(player)

        return await self._writer.run(insert)

    async def by_code(self, code_hash: str) -> Guest | None:
        rows = await self._db.fetch("SELECT player, table_id FROM guests WHERE code_hash = ?", (code_hash,))
        return Guest(*rows[0]) if rows else None

    async def table_of(self, player: int) -> int | None:
        """None for one who has an account."""
        rows = await self._db.fetch("SELECT table_id FROM guests WHERE player = ?", (player,))
        return int(rows[0][0]) if rows else None

    async def table_numbers(self, players: Iterable[int]) -> dict[int, int]:
        """For those who are guests. A tournament's is below zero."""
        sql = (
            "SELECT g.player, t.number FROM guests g JOIN tables t ON t.id = g.table_id"
            " WHERE g.player IN ({keys})"
        )
        return dict(await fetch_in(self._db, sql, players))

    async def added_since(self, address: str, since: float) -> int:
        sql = "SELECT COUNT(*) FROM guests WHERE address = ? AND created_at >= ?"
        [(count,)] = await self._db.fetch(sql, (address, since))
        return int(count)

    async def make_member(
        self, player: int, name: str, key: str, password_hash: str, *, chips: int, address: str, at: float
    ) -> None:
        """Raises NameTaken if the name, or its look, is an account's."""

        async def convert(tx: Transaction) -> None:
            looks = skeletons(name)
            sql = (
                "SELECT 1 FROM accounts WHERE name_key = ? OR skeleton IN (?, ?) OR lower_skeleton IN (?, ?)"
            )
            if await tx.fetch(sql, (key, *looks, *looks)):
                raise NameTaken(name)
            if await tx.fetch("DELETE FROM guests WHERE player = ? RETURNING player", (player,)):
                await tx.execute(
                    "UPDATE accounts SET name = ?, name_key = ?, password_hash = ?, address = ?,"
                    " created_at = ?, skeleton = ?, lower_skeleton = ? WHERE id = ?",
                    (name, key, password_hash, address, at, *looks, player),
                )
                await grant(tx, player, chips, "opening chips", at)

        await self._writer.run(convert)

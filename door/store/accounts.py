"""Callers' accounts."""

from door.store.driver import Params, Reader, Transaction
from door.store.errors import NameTaken
from door.store.ledger import grant
from door.store.records import Account
from door.store.writer import Writer


class Accounts:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def create(
        self, name: str, key: str, password_hash: str, *, sysop: bool, chips: int, address: str, at: float
    ) -> Account:
        """Open an account with its first chips. `key` is the folded name, which must be unique."""

        async def insert(tx: Transaction) -> Account:
            rows = await tx.fetch(
                "INSERT INTO accounts (name, name_key, password_hash, sysop, address, created_at)"
                " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (name_key) DO NOTHING RETURNING id",
                (name, key, password_hash, sysop, address, at),
            )
            if not rows:
                raise NameTaken(name)
            [(player,)] = rows
            await grant(tx, player, chips, "opening chips", at)
            return Account(id=player, name=name, password_hash=password_hash, sysop=sysop, created_at=at)

        return await self._writer.run(insert)

    async def find(self, key: str) -> Account | None:
        return next(iter(await self._select("WHERE name_key = ?", (key,))), None)

    async def get(self, player: int) -> Account | None:
        return next(iter(await self._select("WHERE id = ?", (player,))), None)

    async def all(self) -> list[Account]:
        """Oldest first."""
        return await self._select("ORDER BY id")

    async def set_password(self, player: int, password_hash: str) -> None:
        sql = "UPDATE accounts SET password_hash = ? WHERE id = ?"
        await self._writer.run(lambda tx: tx.execute(sql, (password_hash, player)))

    async def any_sysop(self) -> bool:
        return bool(await self._db.fetch("SELECT 1 FROM accounts WHERE sysop LIMIT 1"))

    async def signups_since(self, address: str, since: float) -> int:
        [(count,)] = await self._db.fetch(
            "SELECT COUNT(*) FROM accounts WHERE address = ? AND created_at >= ?", (address, since)
        )
        return int(count)

    async def _select(self, clauses: str, params: Params = ()) -> list[Account]:
        rows = await self._db.fetch(
            f"SELECT id, name, password_hash, sysop, created_at FROM accounts {clauses}", params
        )
        return [
            Account(id=player, name=name, password_hash=password_hash, sysop=bool(sysop), created_at=at)
            for player, name, password_hash, sysop, at in rows
        ]

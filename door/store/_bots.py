"""People's bots: accounts that have an owner, and a token in place of a password."""

from typing import NamedTuple

from door._bot_marks import BOT_MARK
from door.chips import Transfer
from door.store.accounts import _open
from door.store.driver import Params, Reader, Transaction
from door.store.errors import NameTaken
from door.store.house import AuditLine, _record
from door.store.ledger import Book
from door.store.writer import Writer


class Bot(NamedTuple):
    player: int
    name: str
    owner: int
    owner_name: str
    has_token: bool


class Bots:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def add(
        self, name: str, key: str, owner: int, token_hash: str, deed: AuditLine, *, address: str, most: int
    ) -> bool:
        """`name` and `key` are without the mark. False if the owner has `most` already."""

        async def insert(tx: Transaction) -> bool:
            if len(await tx.fetch("SELECT 1 FROM bots WHERE owner = ?", (owner,))) >= most:
                return False
            player = await _open(tx, (name, key, "", False, address), 0, deed.at)
            if player is None:
                raise NameTaken(name)
            # The key and the skeletons stay unmarked, so that no person can take the same name.
            await tx.execute("UPDATE accounts SET name = ? WHERE id = ?", (name + BOT_MARK, player))
            await tx.execute(
                "INSERT INTO bots (player, owner, token_hash) VALUES (?, ?, ?)", (player, owner, token_hash)
            )
            await _record(tx, deed)
            return True

        return await self._writer.run(insert)

    async def set_token(self, player: int, token_hash: str | None) -> None:
        sql = "UPDATE bots SET token_hash = ? WHERE player = ?"
        await self._writer.run(lambda tx: tx.execute(sql, (token_hash, player)))

    async def move_chips(self, transfer: Transfer, at: float) -> None:
        """From one wallet to another. Raises Overdraft."""

        async def move(tx: Transaction) -> None:
            book = Book()
            await book.read(tx, {transfer.source}, set())
            book.post([transfer], at)
            await book.write(tx)

        await self._writer.run(move)

    async def get(self, player: int) -> Bot | None:
        return next(iter(await self._select("WHERE b.player = ?", (player,))), None)

    async def by_token(self, token_hash: str) -> Bot | None:
        return next(iter(await self._select("WHERE b.token_hash = ?", (token_hash,))), None)

    async def of(self, owner: int) -> list[Bot]:
        return await self._select("WHERE b.owner = ?", (owner,))

    async def all(self) -> list[Bot]:
        return await self._select("")

    async def _select(self, where: str, params: Params = ()) -> list[Bot]:
        rows = await self._db.fetch(
            "SELECT b.player, a.name, b.owner, o.name, b.token_hash FROM bots b"
            f" JOIN accounts a ON a.id = b.player JOIN accounts o ON o.id = b.owner {where}",
            params,
        )
        return sorted(Bot._make((*row[:-1], row[-1] is not None)) for row in rows)

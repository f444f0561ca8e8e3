"""Login tokens, known only by their hashes."""

from door.store.driver import Reader, Transaction
from door.store.writer import Writer


class Tokens:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def add(self, token_hash: str, player: int, expires_at: float, *, most: int) -> None:
        """Only the caller's newest `most` are kept."""

        async def insert(tx: Transaction) -> None:
            await tx.execute(
                "INSERT INTO tokens (token_hash, player, expires_at) VALUES (?, ?, ?)",
                (token_hash, player, expires_at),
            )
            await tx.execute(
                "DELETE FROM tokens WHERE player = ? AND id NOT IN"
                " (SELECT id FROM tokens WHERE player = ? ORDER BY id DESC LIMIT ?)",
                (player, player, most),
            )

        await self._writer.run(insert)

    async def holder(self, token_hash: str, now: float) -> int | None:
        sql = "SELECT player FROM tokens WHERE token_hash = ? AND expires_at > ?"
        rows = await self._db.fetch(sql, (token_hash, now))
        return int(rows[0][0]) if rows else None

    async def remove(self, token_hash: str) -> None:
        await self._writer.run(
            lambda tx: tx.execute("DELETE FROM tokens WHERE token_hash = ?", (token_hash,))
        )

    async def prune(self, now: float) -> None:
        await self._writer.run(lambda tx: tx.execute("DELETE FROM tokens WHERE expires_at <= ?", (now,)))


async def end_tokens(tx: Transaction, player: int) -> None:
    await tx.execute("DELETE FROM tokens WHERE player = ?", (player,))

"""Whispers that haven't been shown yet."""

from collections.abc import Sequence

from msgspec import Struct

from door.games.contract import Player
from door.store.driver import Reader, Transaction
from door.store.writer import Writer


class Whisper(Struct, frozen=True):
    id: int
    sender: Player
    at: float
    text: str
    by_sysop: bool = False  # and so can't be ignored


class Whispers:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def senders(self, recipient: int) -> list[int]:
        """One for each whisper that waits."""
        rows = await self._db.fetch("SELECT sender FROM whispers WHERE recipient = ?", (recipient,))
        return [sender for (sender,) in rows]

    async def add(self, recipient: int, sender: int, at: float, text: str) -> bool:
        """False, with nothing kept, if the recipient ignores the sender, and the sender is no sysop."""

        async def insert(tx: Transaction) -> bool:
            if await tx.fetch(
                "SELECT 1 FROM ignores i JOIN accounts a ON a.id = i.ignored"
                " WHERE i.player = ? AND i.ignored = ? AND NOT a.sysop",
                (recipient, sender),
            ):
                return False
            await tx.execute(
                "INSERT INTO whispers (recipient, sender, at, text) VALUES (?, ?, ?, ?)",
                (recipient, sender, at, text),
            )
            return True

        return await self._writer.run(insert)

    async def waiting(self, recipient: int) -> list[Whisper]:
        """Oldest first."""
        return await _waiting(self._db, recipient)

    async def take(self, recipient: int) -> list[Whisper]:
        """Oldest first, and deleted at once: a session uses `store.chat.mail`, which a crash can't rob."""

        async def remove(tx: Transaction) -> list[Whisper]:
            whispers = await _waiting(tx, recipient)
            await tx.executemany("DELETE FROM whispers WHERE id = ?", [(each.id,) for each in whispers])
            return whispers

        return await self._writer.run(remove) if await self.senders(recipient) else []

    async def put_back(self, recipient: int, whispers: Sequence[Whisper]) -> None:
        sql = "INSERT INTO whispers (id, recipient, sender, at, text) VALUES (?, ?, ?, ?, ?)"
        rows = [(each.id, recipient, each.sender.id, each.at, each.text) for each in whispers]
        await self._writer.run(lambda tx: tx.executemany(sql, rows))


async def _waiting(db: Reader, recipient: int) -> list[Whisper]:
    rows = await db.fetch(
        "SELECT w.id, a.id, a.name, w.at, w.text, a.sysop"
        " FROM whispers w JOIN accounts a ON a.id = w.sender WHERE w.recipient = ? ORDER BY w.id",
        (recipient,),
    )
    return [
        Whisper(id_, Player(sender, name), at, text, bool(sysop))
        for id_, sender, name, at, text, sysop in rows
    ]

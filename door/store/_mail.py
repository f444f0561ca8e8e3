"""Which connection is showing a caller their mail, and how far they have read. Each is a tally of theirs."""

from collections.abc import Iterable

from door.store.driver import Reader, Transaction
from door.store.writer import Writer

_HOLDER = "mail:holder"  # a node's id, then a serial number of that node's
_READ = "mail:read"  # the last post of their inbox that they have been shown
_SERIALS = 2**31


def holder_on(node_id: int, serial: int) -> int:
    return node_id * _SERIALS + serial % _SERIALS


class Mail:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def read_to(self, player: int) -> int | None:
        rows = await self._db.fetch("SELECT value FROM tallies WHERE owner = ? AND name = ?", (player, _READ))
        return int(rows[0][0]) if rows else None

    async def hold(self, player: int, holder: int) -> bool:
        """False if another holds their mail, on a node that is alive."""
        sql = (
            "INSERT INTO tallies (owner, name, value) VALUES (?, ?, ?)"
            " ON CONFLICT (owner, name) DO UPDATE SET value = excluded.value"
            " WHERE tallies.value = excluded.value"
            f" OR tallies.value / {_SERIALS} NOT IN (SELECT id FROM nodes) RETURNING owner"
        )
        return bool(await self._writer.run(lambda tx: tx.fetch(sql, (player, _HOLDER, holder))))

    async def mark_read(
        self, player: int, seq: int, whispers: Iterable[int] = (), *, releasing: int | None = None
    ) -> None:
        """Delete whispers, move their place in their inbox, and end a hold, in one commit."""
        ids = [(each,) for each in whispers]

        async def mark(tx: Transaction) -> None:
            await tx.executemany("DELETE FROM whispers WHERE id = ?", ids)
            await tx.execute(
                "INSERT INTO tallies (owner, name, value) SELECT id, ?, ? FROM accounts WHERE id = ?"
                " ON CONFLICT (owner, name) DO UPDATE SET value = excluded.value"
                " WHERE excluded.value > tallies.value",
                (_READ, seq, player),
            )
            if releasing is not None:
                sql = "DELETE FROM tallies WHERE owner = ? AND name = ? AND value = ?"
                await tx.execute(sql, (player, _HOLDER, releasing))

        await self._writer.run(mark)

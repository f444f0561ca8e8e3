"""What sysops decide. Each change is committed together with its deed, so the audit trail misses none."""

from typing import Literal

from msgspec import Struct, structs

from door.store._tokens import end_tokens
from door.store.driver import Params, Reader, Transaction
from door.store.ledger import grant
from door.store.streams import append_all
from door.store.writer import Writer

SanctionKind = Literal["ban", "mute"]


class AuditLine(Struct, frozen=True):
    """A line of the audit trail, and the posts (stream and events) that tell the nodes of it."""

    at: float
    actor: str
    text: str
    posts: tuple[tuple[str, bytes], ...] = ()


class Sanction(Struct, frozen=True):
    kind: SanctionKind
    target: str  # an account's name, an address or a network
    player: int | None
    ends_at: float | None
    reason: str
    actor: str


class VoidedHand(Struct, frozen=True):
    at: float
    id: int
    table_number: int
    note: str


class NodeRow(Struct, frozen=True):
    id: int
    name: str
    beat_at: float


class House:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def record(self, deed: AuditLine) -> bool:
        await self._writer.run(lambda tx: _record(tx, deed))
        return True

    async def open_tables(self) -> dict[str, int]:
        """How many there are of each kind."""
        return dict(await self._db.fetch("SELECT kind, COUNT(*) FROM tables WHERE NOT closed GROUP BY kind"))

    async def wait_in_line(self) -> None:
        """Queue behind the writes that wait, and write nothing."""
        await self._writer.run(lambda tx: tx.fetch("SELECT 1"))

    async def _change(self, sql: str, params: Params, deed: AuditLine) -> bool:
        """False, with no deed recorded, if the statement touched no row."""

        async def change(tx: Transaction) -> bool:
            if changed := bool(await tx.fetch(f"{sql} RETURNING 1", params)):
                await _record(tx, deed)
            return changed

        return await self._writer.run(change)

    async def deeds(self, most: int) -> list[AuditLine]:
        """Newest first."""
        rows = await self._db.fetch("SELECT at, actor, text FROM deeds ORDER BY id DESC LIMIT ?", (most,))
        return [AuditLine(*row) for row in rows]

    async def voided_hands(self, most: int) -> list[VoidedHand]:
        """Newest first."""
        rows = await self._db.fetch(
            "SELECT h.ended_at, h.id, t.number, h.note FROM hands h JOIN tables t ON t.id = h.table_id"
            " WHERE h.status = 'void' ORDER BY h.ended_at DESC, h.id DESC LIMIT ?",
            (most,),
        )
        return [VoidedHand(*row) for row in rows]

    async def sanctions(self, now: float) -> list[Sanction]:
        rows = await self._db.fetch(
            "SELECT kind, target, player, ends_at, reason, actor FROM sanctions"
            " WHERE ends_at IS NULL OR ends_at > ? ORDER BY target",
            (now,),
        )
        return [Sanction(*row) for row in rows]

    async def impose(self, sanction: Sanction, deed: AuditLine) -> bool:
        async def put(tx: Transaction) -> None:
            await tx.execute(
                "INSERT INTO sanctions (kind, target, player, ends_at, reason, actor)"
                " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (kind, target) DO UPDATE"
                " SET ends_at = excluded.ends_at, reason = excluded.reason, actor = excluded.actor",
                structs.astuple(sanction),
            )
            if sanction.kind == "ban" and sanction.player:
                await end_tokens(tx, sanction.player)
            await _record(tx, deed)

        await self._writer.run(put)
        return True

    async def lift(self, kind: SanctionKind, target: str, deed: AuditLine) -> bool:
        sql = "DELETE FROM sanctions WHERE kind = ? AND target = ? AND (ends_at IS NULL OR ends_at > ?)"
        return await self._change(sql, (kind, target, deed.at), deed)

    async def settings(self) -> dict[str, str]:
        return dict(await self._db.fetch("SELECT name, value FROM settings"))

    async def put_setting(self, name: str, value: str | None, deed: AuditLine) -> bool:
        return await self._put("settings", name, value, deed)

    async def bulletin(self, name: str) -> str | None:
        rows = await self._db.fetch("SELECT value FROM bulletins WHERE name = ?", (name,))
        return str(rows[0][0]) if rows else None

    async def put_bulletin(self, name: str, value: str | None, deed: AuditLine) -> bool:
        return await self._put("bulletins", name, value, deed)

    async def _put(self, table: str, name: str, value: str | None, deed: AuditLine) -> bool:
        if value is None:
            return await self._change(f"DELETE FROM {table} WHERE name = ?", (name,), deed)
        upsert = "(name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value"
        return await self._change(f"INSERT INTO {table} {upsert}", (name, value), deed)

    async def set_sysop(self, player: int, sysop: bool, deed: AuditLine, *, keep_one: bool = False) -> bool:
        """With `keep_one`, only while there is another sysop."""
        another = " AND EXISTS (SELECT 1 FROM accounts WHERE sysop AND id <> ?)" * keep_one
        sql = f"UPDATE accounts SET sysop = ? WHERE id = ? AND sysop <> ?{another}"
        return await self._change(sql, (sysop, player, sysop, *[player] * keep_one), deed)

    async def grant(self, player: int, chips: int, deed: AuditLine) -> bool:
        async def pay(tx: Transaction) -> None:
            await grant(tx, player, chips, f"grant by {deed.actor}", deed.at)
            await _record(tx, deed)

        await self._writer.run(pay)
        return True

    async def nodes(self) -> list[NodeRow]:
        return [
            NodeRow(*row) for row in await self._db.fetch("SELECT id, name, beat_at FROM nodes ORDER BY id")
        ]


async def _record(tx: Transaction, deed: AuditLine) -> None:
    await tx.execute("INSERT INTO deeds (at, actor, text) VALUES (?, ?, ?)", (deed.at, deed.actor, deed.text))
    if deed.posts:
        await append_all(tx, [(stream, deed.at, events) for stream, events in deed.posts])

"""The SSH keys that callers log in with. A key is known by its SHA-256 fingerprint."""

from msgspec import Struct

from door.store.driver import Reader
from door.store.writer import Writer


class SshKey(Struct, frozen=True):
    fingerprint: str
    algorithm: str
    comment: str


class SshKeys:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def of(self, player: int) -> list[SshKey]:
        """Oldest first."""
        sql = "SELECT fingerprint, algorithm, comment FROM ssh_keys WHERE player = ? ORDER BY id"
        return [SshKey(*row) for row in await self._db.fetch(sql, (player,))]

    async def add(self, player: int, key: SshKey) -> bool:
        """False if the caller has it already."""
        sql = (
            "INSERT INTO ssh_keys (player, fingerprint, algorithm, comment) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (player, fingerprint) DO NOTHING RETURNING id"
        )
        params = (player, key.fingerprint, key.algorithm, key.comment)
        return bool(await self._writer.run(lambda tx: tx.fetch(sql, params)))

    async def remove(self, player: int, fingerprint: str) -> None:
        sql = "DELETE FROM ssh_keys WHERE player = ? AND fingerprint = ?"
        await self._writer.run(lambda tx: tx.execute(sql, (player, fingerprint)))

"""What each caller has chosen, as opaque JSON by topic."""

from door.store.driver import Reader, to_json, to_text
from door.store.writer import Writer


class Preferences:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def load(self, player: int, topic: str) -> bytes | None:
        rows = await self._db.fetch(
            "SELECT value FROM preferences WHERE player = ? AND topic = ?", (player, topic)
        )
        return to_json(rows[0][0]) if rows else None

    async def save(self, player: int, topic: str, value: bytes) -> None:
        sql = (
            "INSERT INTO preferences (player, topic, value) VALUES (?, ?, ?)"
            " ON CONFLICT (player, topic) DO UPDATE SET value = excluded.value"
        )
        await self._writer.run(lambda tx: tx.execute(sql, (player, topic, to_text(value))))

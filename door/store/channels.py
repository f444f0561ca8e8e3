"""Channels, and who is invited to them."""

from msgspec import Struct

from door.games.contract import Player
from door.store.driver import Params, Reader, Transaction
from door.store.writer import Writer

MAIN_ID = 1
MAIN_NAME = "#main"


class Channel(Struct, frozen=True):
    id: int
    name: str
    creator: int | None
    invite_only: bool
    topic: str


class Channels:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def find(self, name: str) -> Channel | None:
        return next(iter(await _select(self._db, "WHERE name = ?", (name,))), None)

    async def get(self, channel: int) -> Channel | None:
        return next(iter(await _select(self._db, "WHERE id = ?", (channel,))), None)

    async def all(self) -> list[Channel]:
        return await _select(self._db, "ORDER BY name")

    async def made_by(self, player: int) -> list[Channel]:
        return await _select(self._db, "WHERE creator = ? ORDER BY name", (player,))

    async def create(self, name: str, creator: int) -> Channel:
        """If someone else has just taken the name, theirs is returned."""

        async def insert(tx: Transaction) -> Channel:
            await tx.execute(
                "INSERT INTO channels (name, creator) VALUES (?, ?) ON CONFLICT (name) DO NOTHING",
                (name, creator),
            )
            return (await _select(tx, "WHERE name = ?", (name,)))[0]

        return await self._writer.run(insert)

    async def delete(self, channel: int) -> None:
        async def delete(tx: Transaction) -> None:
            await tx.execute("DELETE FROM invitations WHERE channel = ?", (channel,))
            await tx.execute("DELETE FROM channels WHERE id = ?", (channel,))

        await self._writer.run(delete)

    async def set_topic(self, channel: int, topic: str) -> None:
        sql = "UPDATE channels SET topic = ? WHERE id = ?"
        await self._writer.run(lambda tx: tx.execute(sql, (topic, channel)))

    async def set_invite_only(self, channel: int, invite_only: bool) -> None:
        """Those who are in the channel as its door shuts count as invited."""

        async def update(tx: Transaction) -> None:
            await tx.execute("UPDATE channels SET invite_only = ? WHERE id = ?", (invite_only, channel))
            if invite_only:
                await tx.execute(
                    "INSERT INTO invitations (channel, player) SELECT c.id, p.player FROM profiles p"
                    " JOIN logins l ON l.player = p.player JOIN channels c ON c.id = p.channel"
                    " WHERE c.id = ? ON CONFLICT (channel, player) DO NOTHING",
                    (channel,),
                )

        await self._writer.run(update)

    async def invite(self, channel: int, player: int) -> bool:
        """False if there was nothing to do."""
        sql = (
            "INSERT INTO invitations (channel, player) SELECT id, ? FROM channels WHERE id = ?"
            " ON CONFLICT (channel, player) DO NOTHING RETURNING player"
        )
        return bool(await self._writer.run(lambda tx: tx.fetch(sql, (player, channel))))

    async def uninvite(self, channel: int, player: int) -> bool:
        sql = "DELETE FROM invitations WHERE channel = ? AND player = ? RETURNING player"
        return bool(await self._writer.run(lambda tx: tx.fetch(sql, (channel, player))))

    async def invitations_of(self, player: int) -> set[int]:
        rows = await self._db.fetch("SELECT channel FROM invitations WHERE player = ?", (player,))
        return {channel for (channel,) in rows}

    async def guests(self, channel: int) -> list[Player]:
        rows = await self._db.fetch(
            "SELECT a.id, a.name FROM invitations i JOIN accounts a ON a.id = i.player"
            " WHERE i.channel = ? ORDER BY a.name_key",
            (channel,),
        )
        return [Player(*row) for row in rows]

    async def occupants(self, channel: int) -> list[Player]:
        rows = await self._db.fetch(
            "SELECT l.player, l.name FROM logins l JOIN profiles p ON p.player = l.player"
            " WHERE p.channel = ?",
            (channel,),
        )
        return sorted((Player(*row) for row in rows), key=lambda player: player.name.casefold())

    async def head_counts(self) -> dict[int, int]:
        return dict(
            await self._db.fetch(
                "SELECT p.channel, COUNT(*) FROM logins l JOIN profiles p ON p.player = l.player"
                " GROUP BY p.channel"
            )
        )


async def _select(db: Reader, clauses: str, params: Params = ()) -> list[Channel]:
    rows = await db.fetch(f"SELECT id, name, creator, invite_only, topic FROM channels {clauses}", params)
    return [Channel(id_, name, creator, bool(shut), topic) for id_, name, creator, shut, topic in rows]

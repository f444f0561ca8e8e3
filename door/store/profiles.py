"""What callers tell of themselves, where they are, and whom they ignore."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from door.games.contract import Player
from door.store.channels import MAIN_ID
from door.store.driver import Reader, Transaction, fetch_in
from door.store.writer import Writer


class Profile(Struct, frozen=True):
    bio: str = ""
    away: str | None = None  # the reason, which may be empty
    channel: int = MAIN_ID
    active_at: float | None = None  # the last line, login or logout; None before the first call


async def begin_visit(tx: Transaction, player: int, at: float, channel: int = MAIN_ID) -> None:
    """An earlier `active_at` stays, as it marks what they have missed until they have been told of that."""
    await tx.execute(
        "INSERT INTO profiles (player, active_at, channel) VALUES (?, ?, ?) ON CONFLICT (player)"
        " DO UPDATE SET away = NULL, channel = excluded.channel",
        (player, at, channel),
    )


async def note_active(tx: Transaction, times: Mapping[int, float]) -> None:
    await tx.executemany(
        "UPDATE profiles SET active_at = ? WHERE player = ? AND active_at < ?",
        [(at, player, at) for player, at in times.items()],
    )


class Profiles:
    def __init__(self, db: Reader, writer: Writer) -> None:
        self._db = db
        self._writer = writer

    async def of(self, players: Iterable[int]) -> dict[int, Profile]:
        profiles = dict.fromkeys(players, Profile())
        sql = "SELECT player, bio, away, channel, active_at FROM profiles WHERE player IN ({keys})"
        return profiles | {row[0]: Profile(*row[1:]) for row in await fetch_in(self._db, sql, profiles)}

    async def seats(self, players: Iterable[int]) -> dict[int, list[int]]:
        """The numbers of each player's public tables."""
        numbers: dict[int, list[int]] = {player: [] for player in players}
        for player, number in await fetch_in(
            self._db,
            "SELECT m.player, t.number FROM members m JOIN tables t ON t.id = m.table_id"
            " WHERE t.code IS NULL AND m.player IN ({keys}) ORDER BY t.number",
            numbers,
        ):
            numbers[player].append(number)
        return numbers

    async def note_active(self, times: Mapping[int, float]) -> None:
        await self._writer.run(lambda tx: note_active(tx, times))

    async def set_bio(self, player: int, bio: str) -> None:
        await self._set(player, "bio", bio)

    async def set_away(self, player: int, reason: str | None) -> None:
        await self._set(player, "away", reason)

    async def set_channel(self, player: int, channel: int) -> None:
        await self._set(player, "channel", channel)

    async def _set(self, player: int, column: str, value: object) -> None:
        sql = f"UPDATE profiles SET {column} = ? WHERE player = ?"
        await self._writer.run(lambda tx: tx.execute(sql, (value, player)))

    async def ignored_by(self, player: int) -> list[Player]:
        rows = await self._db.fetch(
            "SELECT a.id, a.name FROM ignores i JOIN accounts a ON a.id = i.ignored"
            " WHERE i.player = ? ORDER BY a.name_key",
            (player,),
        )
        return [Player(*row) for row in rows]

    async def ignore(self, player: int, other: int) -> None:
        sql = "INSERT INTO ignores (player, ignored) VALUES (?, ?) ON CONFLICT (player, ignored) DO NOTHING"
        await self._writer.run(lambda tx: tx.execute(sql, (player, other)))

    async def unignore(self, player: int, other: int) -> bool:
        sql = "DELETE FROM ignores WHERE player = ? AND ignored = ? RETURNING player"
        return bool(await self._writer.run(lambda tx: tx.fetch(sql, (player, other))))

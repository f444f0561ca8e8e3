"""Puts a new name wherever an account's old one is stored. No checksum covers a name, so hands replay."""

from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json

from door._renaming import renamed_in
from door.store.driver import Transaction
from door.store.records import table_stream
from door.store.streams import append_all

_PROSE = ("text", "topic", "farewell", "by", "killed_by")  # the fields that hold a name among other words
_SPEECH = ("chat.said", "chat.emoted", "chat.paged")
_NO_EVENTS = "[]"


class Renaming:
    def __init__(self, player: int, old: str, new: str, *, silence: bool = False) -> None:
        """With `silence`, what they said goes too."""
        self._player = player
        self._old = old
        self._new = new
        self._silence = silence
        self._names = {old}
        self._patterns = (f'%[{player},"%', f"%{old}%")

    async def apply(self, tx: Transaction, at: float) -> None:
        await self._in_hands(tx)
        await self._in_tables(tx, at)
        await self._in_posts(tx, at)
        for table, key, column in (
            ("whispers", "id", "text"),
            ("channels", "id", "topic"),
            ("profiles", "player", "bio"),
        ):
            rows = await tx.fetch(
                f"SELECT {key}, {column} FROM {table} WHERE {_mentions(column)}", self._patterns
            )
            await tx.executemany(
                f"UPDATE {table} SET {column} = ? WHERE {key} = ?",
                [(self._prose(text), found) for found, text in rows],
            )
        await tx.execute("UPDATE sanctions SET target = ? WHERE player = ?", (self._new, self._player))
        await tx.execute("UPDATE sanctions SET actor = ? WHERE actor = ?", (self._new, self._old))

    async def _in_hands(self, tx: Transaction) -> None:
        theirs = "SELECT hand_id FROM hand_players WHERE player = ?"
        # One who came as a guest played their first hands under a nickname.
        first = f"SELECT setup FROM hands WHERE id = ({theirs} ORDER BY hand_id LIMIT 1)"
        for (setup,) in await tx.fetch(first, (self._player,)):
            with suppress(DecodeError):
                players = json.decode(setup).get("players", ())
                self._names.update(name for player, name in players if player == self._player)
        for name in self._names:
            pair = [json.encode((self._player, each)).decode() for each in (name, self._new)]
            await tx.execute(
                "UPDATE hands SET setup = REPLACE(setup, ?, ?), review = REPLACE(review, ?, ?)"
                f" WHERE id IN ({theirs})",
                (*pair, *pair, self._player),
            )
        notes = await tx.fetch(
            f"SELECT id, note FROM hands WHERE note <> '' AND id IN ({theirs})", (self._player,)
        )
        await tx.executemany(
            "UPDATE hands SET note = ? WHERE id = ?", [(self._prose(note), hand) for hand, note in notes]
        )

    async def _in_tables(self, tx: Transaction, at: float) -> None:
        for table_id, version, closed, state in await tx.fetch(
            f"SELECT id, version, closed, state FROM tables WHERE {_mentions('state')} ORDER BY id"
            + tx.for_update,
            self._patterns,
        ):
            if (changed := self._document(state)) is None:
                continue
            if not closed:  # A new version, or a node would write its cached state back.
                version, stream = version + 1, table_stream(table_id)
                await tx.execute(
                    "INSERT INTO posts (stream, seq, at, events) VALUES (?, ?, ?, ?)",
                    (stream, version, at, _NO_EVENTS),
                )
                tx.announce({stream: version})
            await tx.execute(
                "UPDATE tables SET state = ?, version = ? WHERE id = ?", (changed, version, table_id)
            )

    async def _in_posts(self, tx: Transaction, at: float) -> None:
        rows = await tx.fetch(
            f"SELECT stream, seq, events FROM posts WHERE {_mentions('events')}", self._patterns
        )
        changed = [(new, stream, seq) for stream, seq, events in rows if (new := self._document(events))]
        await tx.executemany("UPDATE posts SET events = ? WHERE stream = ? AND seq = ?", changed)
        # Nodes keep the news until its stream moves on.
        if news := {stream for _, stream, _ in changed if stream.startswith("news:")}:
            await append_all(tx, [(stream, at, _NO_EVENTS.encode()) for stream in sorted(news)])

    def _document(self, text: str) -> str | None:
        """None if there is nothing to change. Damage is left for `check` to find."""
        try:
            before = json.decode(text)
        except DecodeError:
            return None
        after = self._value(before)
        return None if after == before else json.encode(after).decode()

    def _value(self, value: Any, field: str = "") -> Any:
        match value:
            case [self._player, str(name)] if name in self._names:
                return [self._player, self._new]
            case list():
                return [self._value(each) for each in value if not self._is_silenced(each)]
            case dict():
                return {key: self._value(each, key) for key, each in value.items()}
            # The second is the reason for a pai gow envy bonus.
            case str() if field in _PROSE or value.startswith(f"{self._old} has "):
                return self._prose(value)
        return value

    def _is_silenced(self, event: Any) -> bool:
        match event:
            case {"type": tag, "player": [self._player, _]}:
                return self._silence and tag in _SPEECH
        return False

    def _prose(self, text: str) -> str:
        return renamed_in(text, self._old, self._new)


def _mentions(column: str) -> str:
    return f"({column} LIKE ? OR LOWER({column}) LIKE LOWER(?))"

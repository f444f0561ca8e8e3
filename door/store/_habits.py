"""What the AIs have learned of each caller, as opaque JSON. Table changes write it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from door.store.driver import Reader, Transaction, fetch_in, to_json, to_text


class Shelf(NamedTuple):
    """Where the habits of one kind of play are kept."""

    table_id: int  # the private table or tournament that they are kept to, or else 0
    game: str


class HabitRow(NamedTuple):
    shelf: Shelf
    player: int
    hands: int  # learned from: it commits only if the stored row has one less
    counts: bytes


class Habits:
    def __init__(self, db: Reader) -> None:
        self._db = db

    async def of(self, shelf: Shelf, players: Iterable[int]) -> dict[int, HabitRow]:
        """For those who have any."""
        sql = (
            "SELECT player, hands, counts FROM habits WHERE table_id = ? AND game = ? AND player IN ({keys})"
        )
        rows = await fetch_in(self._db, sql, players, shelf)
        return {player: HabitRow(shelf, player, hands, to_json(counts)) for player, hands, counts in rows}


async def stored_hands(tx: Transaction, rows: Sequence[HabitRow]) -> dict[tuple[Shelf, int], int]:
    """The version that each of these rows would replace, by shelf and player."""
    hands = {(row.shelf, row.player): 0 for row in rows}
    for shelf in {row.shelf for row in rows}:
        stored = await Habits(tx).of(shelf, [row.player for row in rows if row.shelf == shelf])
        hands |= {(shelf, player): row.hands for player, row in stored.items()}
    return hands


async def write_habits(tx: Transaction, rows: Sequence[HabitRow], closed_tables: Sequence[int]) -> None:
    await tx.executemany(
        "INSERT INTO habits (table_id, game, player, hands, counts) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (table_id, player, game)"
        " DO UPDATE SET hands = excluded.hands, counts = excluded.counts",
        [(*row.shelf, row.player, row.hands, to_text(row.counts)) for row in rows],
    )
    await tx.executemany("DELETE FROM habits WHERE table_id = ?", [(table_id,) for table_id in closed_tables])

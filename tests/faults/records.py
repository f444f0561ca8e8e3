"""All that a run has left in its database, read once the callers have gone."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import json

from door.games.contract import Player
from door.games.poker._night_events import NightEnded
from tests.faults.receipts import GAMES, stored_hands


class Transfer(NamedTuple):
    source: int
    source_table: int
    target: int
    target_table: int
    chips: int
    reason: str
    hand_id: int | None


@dataclass(frozen=True)
class Records:
    players: list  # guests too
    guests: set
    hands: list  # in the order dealt
    transfers: list
    balances: dict  # by owner and table
    nights: dict  # each private table's ledgers, by its id
    tournaments: list


async def read_records(store):
    fetch = store._driver.fetch
    nights = {table_id: [] for (table_id,) in await fetch("SELECT id FROM tables WHERE code IS NOT NULL")}
    for stream, events in await fetch(
        "SELECT stream, events FROM posts WHERE stream LIKE 'nights:%' ORDER BY seq"
    ):
        nights[int(stream.partition(":")[2])] += [
            e.ledger for e in json.decode(events, type=list[NightEnded])
        ]
    columns = "source_owner, source_table, target_owner, target_table, chips, reason, hand_id"
    tournaments = await fetch("SELECT state FROM tables WHERE kind = 'tournament' ORDER BY id")
    return Records(
        players=[Player(*row) for row in await fetch("SELECT id, name FROM accounts")],
        guests={player for (player,) in await fetch("SELECT player FROM guests")},
        hands=sorted(await stored_hands(store), key=lambda hand: hand.started_at),
        transfers=[Transfer(*row) for row in await fetch(f"SELECT {columns} FROM transfers ORDER BY id")],
        balances={
            (row[0], row[1]): row[2] for row in await fetch("SELECT owner, table_id, chips FROM balances")
        },
        nights=nights,
        tournaments=[GAMES["tournament"].decode(state) for (state,) in tournaments],
    )

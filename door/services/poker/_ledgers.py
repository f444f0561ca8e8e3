"""The ledgers of a private table's nights."""

from msgspec import json

from door.errors import Code, Refusal
from door.games.poker._ledger import ledger_of, nights_stream
from door.games.poker._night_events import Ledger, NightEnded
from door.games.poker.table import Table
from door.store.store import Store


async def night_ledger(store: Store, table: Table, number: int | None = None) -> Ledger:
    """Of one night, or of the latest that anybody played in."""
    night = table.night
    if night is None:
        raise Refusal(f"Only a private table has a ledger. STATS {table.number} has this one's figures.")
    latest = night.number - (not night.books)
    number = latest if number is None else number
    if not 1 <= number <= latest:
        nights = "one night" if latest == 1 else f"nights 1 to {latest}"
        raise Refusal(
            f"There is no night {number}: table {table.number} has had {nights}.", code=Code.NOT_FOUND
        )
    if number == night.number:
        return ledger_of(table)
    post, *_ = await store.streams.read(nights_stream(table.id), number - 1)
    return json.decode(post.events, type=list[NightEnded])[0].ledger

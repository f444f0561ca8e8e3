"""The ledgers of a private table's nights."""

from msgspec import json

from door.errors import Code, Refusal
from door.games.contract import Player
from door.games.poker._ledger import ledger_of, nights_stream
from door.games.poker._night_events import Ledger, NightEnded
from door.games.poker.table import Table
from door.store.store import Store

HANDS_CHARTED = 300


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


async def night_stacks(store: Store, table: Table, latest: Ledger) -> dict[Player, list[int | None]]:
    """Each stack as the latest night's hands were dealt, and then now. None where they had none."""
    players, began = [row.player for row in latest.rows], 0.0
    if latest.night > 1:
        began = (await store.streams.read(nights_stream(table.id), latest.night - 2))[0].at
    callers = [player.id for player in players if not player.is_ai]
    hands = await store.hands.opening_stacks(table.id, callers, began, HANDS_CHARTED)
    now = {chair.player.id: chair.chips for chair in table.chairs}
    if hands:  # Those who have left since the last hand end on what it gave them.
        net = await store.hands.net_transfers(max(hands))
        now = {player: chips + net.get(player, 0) for player, chips in hands[max(hands)].items()} | now
    return {player: [stacks.get(player.id) for stacks in (*hands.values(), now)] for player in players}

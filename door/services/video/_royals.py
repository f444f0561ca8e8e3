"""A player's record of royals. Each is noted as it is paid, and hands older than that are searched once."""

from contextlib import suppress

from msgspec import DecodeError

from door.errors import Refusal
from door.games.video._royals import NOTED_FROM, ROYAL, Royal, RoyalRecord, is_royal
from door.games.video.events import VideoDealt, VideoDrawn
from door.games.video.game import VideoPoker
from door.games.video.hand import stored_round
from door.services.tables import Records
from door.store.store import Store

PAGE = 100  # other callers are served between pages
PAGES_A_LOOK = 50
_NO_HAND_YET = 2**62


async def record_of_royals(store: Store, records: Records, player: int) -> RoyalRecord:
    whole = await _search(store, player)
    names = await store.tallies.of(player)
    ids = [int(name.removeprefix(ROYAL)) for name in names if name.startswith(ROYAL)]
    royals = []
    for hand_id in sorted(ids, reverse=True):
        past, stored = await records.with_record(hand_id, player)
        match past.events:  # A damaged record has none.
            case [VideoDealt() as dealt, VideoDrawn() as drawn]:
                royals.append(Royal(hand_id, stored.ended_at or 0, dealt, drawn, past.practice))
    return RoyalRecord(royals, whole)


async def _search(store: Store, player: int) -> bool:
    """Go on back through the hands that nothing has looked at. Whether that reached the first."""
    noted = await store.tallies.among([player], [NOTED_FROM])
    before = -noted.get((player, NOTED_FROM), -_NO_HAND_YET)
    if not before:
        return True
    for _ in range(PAGES_A_LOOK):
        page = await store.hands.first_moves(player, VideoPoker.kind, before, PAGE)
        for hand_id, setup, move in page:
            if setup and move and _made_royal(setup, move):
                await store.tallies.put(player, f"{ROYAL}{hand_id}", 1)
        before = page[-1][0] if len(page) == PAGE else 0
        if not before:
            break
    await store.tallies.put(player, NOTED_FROM, -before)
    return not before


def _made_royal(setup: bytes, move: bytes) -> bool:
    with suppress(Refusal, DecodeError, LookupError):  # `pokerdoor check --all` reports damaged hands.
        return is_royal(stored_round(setup, [move]).final)
    return False

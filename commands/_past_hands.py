"""Finding the past hand that a caller means."""

from commands.request import Request
from door.errors import Code, Refusal
from door.services.tables import PastHand
from door.store.records import StoredHand

NO_HANDS = "You have no finished hands yet. START opens a table."


async def sound_hand(request: Request, hand_id: int | None) -> tuple[PastHand, StoredHand]:
    """One that they may know of and that replays: by its number, or else their last."""
    records, me = request.node.records, request.player.id
    if hand_id is None:
        latest = await request.node.store.hands.recent(1, player=me, status="settled")
        if not latest:
            raise Refusal(NO_HANDS, code=Code.NOT_FOUND)
        [hand_id] = latest
    past, stored = await records.with_record(hand_id, me)
    if past.damaged:
        raise Refusal(f"The record of hand {past.id} is damaged, so it can't be replayed. Its result stands.")
    return past, stored

"""The review of the hand that a caller means."""

from commands._past_hands import sound_hand
from commands.request import Request
from door.errors import Code, Refusal
from door.games.poker.game import Poker
from door.messages._verdicts import Review


async def reviewed(request: Request, hand_id: int | None) -> tuple[int, Review]:
    """By its number, or else their last of poker. Returns the number too."""
    node, me = request.node, request.player.id
    if hand_id is None:
        latest = await node.store.hands.recent(1, player=me, status="settled", kind=Poker.kind)
        hand_id = latest[0] if latest else None
    past, stored = await sound_hand(request, hand_id)
    if past.kind != Poker.kind:
        title = request.caller.front(past.kind).title
        raise Refusal(f"Hand {past.id} is of {title}, and REVIEW is for poker against other players.")
    if me not in stored.opening_stacks:
        raise Refusal(
            f"You weren't dealt into hand {past.id}, and REVIEW is for your own. REPLAY {past.id} shows it.",
            code=Code.FORBIDDEN,
        )
    return past.id, await node.cardroom.ai_seats._review(stored, me, node.records)

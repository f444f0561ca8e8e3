"""Answers about past hands: the list, a replay, a review, and files for other programs."""

from collections import Counter
from collections.abc import AsyncIterator

from commands import _tracker_histories
from commands._past_hands import sound_hand
from commands._review import reviewed
from commands._stored_hands import played_again
from commands.request import Request
from door._budget import pause
from door.errors import Code, Refusal
from door.games._ids import is_in_tournament
from door.games.poker._moments import Moment, moments
from door.games.poker._money import HOME, PRACTICE, TOURNAMENT, WALLET, Money
from door.games.poker.game import Poker
from door.games.poker.phh.document import to_toml
from door.games.poker.phh.writing import fields_of
from door.protocol import _answers as wire
from door.protocol._poker import poker_view
from door.screen.marks import PLAIN
from door.screen.poker import _review as words
from door.screen.table_lines import Reader
from door.store.records import StoredHand

HANDS_LISTED = 100
HANDS_EXPORTED = 100


async def history(request: Request) -> wire.History:
    return wire.History(
        [
            wire.PastHand(
                hand=past.id,
                game=past.kind,
                table=past.table_number,
                net=past.net,
                practice=not past.for_wallets,
                text=request.caller.history_line(past).translate(PLAIN),
            )
            for past in await request.node.records.history(request.player.id, None, HANDS_LISTED)
        ]
    )


async def replay(request: Request, number: int | None) -> wire.Replay:
    past, stored = await sound_hand(request, number)
    me, front = request.player.id, request.caller.front(past.kind)
    reader = Reader(me, past.table_number, past.practice)
    if past.kind != Poker.kind:
        texts = [front.tell(event, reader).translate(PLAIN) for event in past.events]
        return wire.Replay(past.id, [wire.Step(text, None) for text in texts if text])
    steps = []
    for moment in await request.node.records.work_on(stored, _moments, stored, me):
        lines = []
        for event in moment.events:
            await pause()
            if line := front.tell(event, reader):
                lines.append(line.translate(PLAIN))
        if lines:
            if runouts := request.node.cardroom.runouts:
                moment = moment._replace(hand=await runouts.with_chances(moment.hand))
            table = moment.table(stored.table_id, past.table_number, _money(stored).name, stored.practice)
            view = poker_view(table, me, status="Replay")
            view.offers, view.places = [], len(view.seats)  # Nobody can join a past hand.
            steps.append(wire.Step("\n".join(lines), view, moment.moves))
    return wire.Replay(past.id, steps)


def _moments(stored: StoredHand, player: int) -> list[Moment]:
    return list(moments(stored.setup, stored.opening_stacks, [entry.move for entry in stored.log], player))


async def review(request: Request, number: int | None) -> wire.Review:
    number, found = await reviewed(request, number)
    moves = [
        wire.ReviewedMove(
            move=decision.moves,
            chance=round(verdict.chance, 3),
            cost=verdict.cost,
            text="\n".join([words.setting(decision), *words.advice(decision, verdict)]).translate(PLAIN),
        )
        for decision, verdict in found.judged
    ]
    costliest = found.costliest[0].moves if found.costliest else None
    return wire.Review(number, moves, costliest, words.summary(found).translate(PLAIN))


def _money(stored: StoredHand) -> Money:
    if is_in_tournament(stored.table_id):
        return TOURNAMENT
    return HOME if stored.private else PRACTICE if stored.practice else WALLET


async def phh(request: Request, number: int | None) -> wire.File:
    texts = []
    async for stored in _poker_hands(request, number):
        heading = stored.id if number is None else None
        texts.append(await request.node.records.work_on(stored, _as_phh, stored, request.player.id, heading))
    return wire.File(
        "pokerdoor-hands.phhs" if number is None else f"pokerdoor-{number}.phh", "\n".join(texts)
    )


def _as_phh(stored: StoredHand, viewer: int, heading: int | None) -> str:
    return to_toml(fields_of(*played_again(stored), viewer=viewer), heading)


def _for_a_tracker(stored: StoredHand, viewer: int) -> tuple[list[str], Counter[str]]:
    skipped: Counter[str] = Counter()
    return _tracker_histories.export(stored, viewer, skipped, all_cards=False), skipped


async def tracker(request: Request, number: int | None) -> wire.File:
    texts: list[str] = []
    skipped: Counter[str] = Counter()
    async for stored in _poker_hands(request, number):
        text, reasons = await request.node.records.work_on(stored, _for_a_tracker, stored, request.player.id)
        texts += text
        skipped += reasons
    if not texts:
        raise Refusal(f"Nothing there suits a tracker: {'; '.join(skipped)}. PHH takes every poker hand.")
    return wire.File(f"pokerdoor-{'hands' if number is None else number}.txt", "".join(texts))


async def _poker_hands(request: Request, number: int | None) -> AsyncIterator[StoredHand]:
    """That one, or else the caller's latest that are sound, oldest first. There is at least one."""
    if number is not None:
        past, stored = await sound_hand(request, number)
        if past.kind != Poker.kind:
            title = request.caller.front(past.kind).title
            raise Refusal(f"Hand {number} is of {title}, and that file holds only poker.")
        yield stored
        return
    node, me, found = request.node, request.player.id, False
    ids = await node.store.hands.recent(HANDS_EXPORTED, player=me, status="settled", kind=Poker.kind)
    for hand_id in reversed(ids):
        past, stored = await node.records.with_record(hand_id, me)
        if not past.damaged:
            found = True
            yield stored
    if not found:
        raise Refusal("You have no finished hands of poker yet. START opens a table.", code=Code.NOT_FOUND)

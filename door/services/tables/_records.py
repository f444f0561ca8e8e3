"""Running figures, and past hands as one caller may see them."""

import copyreg
import logging
import pickle
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from msgspec import DecodeError, msgpack

from door._budget import pause
from door.chips import BANK
from door.errors import Code, Refusal
from door.games._ids import home_of, is_in_tournament
from door.games.contract import Event, Game
from door.games.poker.game import Poker
from door.services.runtime._workers import LongWorker, WorkerFailed
from door.services.tables._auditor import LONG_HAND_MOVES, replay_stored
from door.services.tables._steps import Live
from door.store.records import StoredHand
from door.store.store import Store

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")
Answer = TypeVar("Answer")

MOST_MISSED = 4
_EVENTS_A_PART = 100


class PastHand(NamedTuple):
    id: int
    kind: str
    table_number: int
    practice: bool
    events: list[Event]
    net: int
    damaged: bool = False  # so it has no events, and only the ledger knows its result
    for_wallets: bool = True  # and not for practice, home or tournament chips


def _retold(game: Game[Any], stored: StoredHand, player: int) -> tuple[list[Event], int] | str:
    """What the player saw and won, or what is wrong with the record."""
    try:
        claim = replay_stored(game, stored)
        if claim.checksum != stored.checksum:
            return "another result"
        events = game.retell(stored.setup, stored.opening_stacks, [entry.move for entry in stored.log])
        return [event for event in events if event.reaches(player)], claim.net.get(player, 0)
    except Exception as error:
        return type(error).__name__  # Its words may name hidden cards.


def _retold_in_parts(stored: StoredHand, player: int) -> tuple[list[bytes], int] | str:
    """For the worker. Unpickling all the events at once would itself hold up the node."""
    if isinstance(told := _retold(Poker(), stored, player), str):
        return told
    events, net = told
    return [
        pickle.dumps(events[at : at + _EVENTS_A_PART]) for at in range(0, len(events), _EVENTS_A_PART)
    ], net


def _unpacked(packed: bytes) -> StoredHand:
    return msgpack.decode(packed, type=StoredHand)


# Pickle alone takes ten times as long over a long log.
copyreg.pickle(StoredHand, lambda stored: (_unpacked, (msgpack.encode(stored),)))


def is_long(stored: StoredHand) -> bool:
    return stored.kind == Poker.kind and len(stored.log) > LONG_HAND_MOVES


class Records:
    def __init__(self, store: Store, games: Mapping[str, Game[Any]]) -> None:
        self._store = store
        self._games = games
        self.worker = LongWorker()

    async def work_on(self, stored: StoredHand, job: Callable[[*Args], Answer], *args: *Args) -> Answer:
        """Do a pure job that plays the hand through. For a long hand, another process does it."""
        if not is_long(stored):
            await pause()
            return job(*args)
        try:
            return await self.worker.run_for_caller(job, *args)
        except WorkerFailed as failure:
            log.warning("the worker failed on hand %d: %s", stored.id, failure)
            words = f"Hand {stored.id} has {len(stored.log):,} moves, and couldn't be read just now."
            raise Refusal(words, code=Code.UNAVAILABLE) from None

    async def figures(self, player: int) -> dict[str, int]:
        return await self._store.tallies.of(player)

    async def house_figures(self) -> dict[str, int]:
        return await self.figures(BANK.owner)

    async def leaders(self, figure: str, most: int) -> list[tuple[str, int]]:
        return await self._store.tallies.leaders(figure, most)

    async def history(self, player: int, kind: str | None, most: int) -> list[PastHand]:
        """Newest first."""
        ids = await self._store.hands.recent(most, player=player, status="settled", kind=kind)
        # One at a time, so that other callers are served between the replays.
        return [
            await self._as_seen(stored, player)
            for hand_id in ids
            if (stored := await self._store.hands.load(hand_id))
        ]

    async def missed(self, player: int) -> list[PastHand]:
        """The hands that ended since the caller last left, oldest first. Ask before they are listed."""
        left_at = (await self._store.chat.profiles.of([player]))[player].active_at
        missed: list[PastHand] = []
        for hand_id in await self._store.hands.recent(MOST_MISSED, player=player, status="settled"):
            stored = await self._store.hands.load(hand_id)
            if stored is None or left_at is None or (stored.ended_at or 0) <= left_at:
                break
            with suppress(Refusal):  # That must not keep them out.
                missed.insert(0, await self._as_seen(stored, player))
        return missed

    async def hand(self, hand_id: int, player: int) -> PastHand:
        return (await self.with_record(hand_id, player))[0]

    async def with_record(self, hand_id: int, player: int) -> tuple[PastHand, StoredHand]:
        """The record holds the seed, so it is for replaying and never for showing."""
        stored = await self._store.hands.load(hand_id)
        if stored is None or not await self._is_known(stored, player):
            raise Refusal(f"There is no hand {hand_id}. HISTORY lists yours.", code=Code.NOT_FOUND)
        if stored.status == "playing":
            raise Refusal(f"Hand {hand_id} is still in play.")
        if stored.status == "void":
            raise Refusal(f"Hand {hand_id} was voided, and no chips moved in it.")
        return await self._as_seen(stored, player), stored

    async def _is_known(self, stored: StoredHand, player: int) -> bool:
        """A private table's hands are for those whom it admits, and a guest knows of no others."""
        if player in stored.opening_stacks:
            return True
        if await self._store.guests.table_of(player) not in (None, home_of(stored.table_id)):
            return False
        if not stored.private:
            return True
        account = await self._store.accounts.get(player)
        if account and account.sysop:
            return True
        row, game = await self._store.tables.load(stored.table_id), self._games[stored.kind]
        with suppress(DecodeError):
            return row is not None and Live(row, game, game.decode(row.state)).is_known_to(player)
        return False

    async def _retell(self, stored: StoredHand, player: int) -> tuple[list[Event], int] | str:
        if not is_long(stored):
            game = self._games.get(stored.kind)
            return await self.work_on(stored, _retold, game, stored, player) if game else "an unknown game"
        if isinstance(told := await self.work_on(stored, _retold_in_parts, stored, player), str):
            return told
        events: list[Event] = []
        for part in told[0]:
            await pause()
            events += pickle.loads(part)
        return events, told[1]

    async def _as_seen(self, stored: StoredHand, player: int) -> PastHand:
        past = PastHand(
            stored.id,
            stored.kind,
            stored.table_number,
            stored.practice and not (stored.private or is_in_tournament(stored.table_id)),
            [],
            0,
            for_wallets=not (stored.practice or is_in_tournament(stored.table_id)),
        )
        told = await self._retell(stored, player)
        if not isinstance(told, str):
            return past._replace(events=told[0], net=told[1])
        log.warning("the record of hand %d is damaged: its replay gives %s", stored.id, told)
        paid = await self._store.hands.net_transfers(stored.id)
        return past._replace(net=paid.get(player, 0), damaged=True)

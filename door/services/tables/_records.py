"""Running figures, and past hands as one caller may see them."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import DecodeError

from door.chips import BANK
from door.errors import Code, Refusal
from door.games._ids import home_of, is_in_tournament
from door.games.contract import Event, Game
from door.services.tables._auditor import replay_stored
from door.services.tables._steps import Live
from door.store.records import StoredHand
from door.store.store import Store

log = logging.getLogger(__name__)

MOST_MISSED = 4


class PastHand(NamedTuple):
    id: int
    kind: str
    table_number: int
    practice: bool
    events: list[Event]
    net: int
    damaged: bool = False  # so it has no events, and only the ledger knows its result
    for_wallets: bool = True  # and not for practice, home or tournament chips


class Records:
    def __init__(self, store: Store, games: Mapping[str, Game[Any]]) -> None:
        self._store = store
        self._games = games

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
        try:
            game = self._games[stored.kind]
            claim = replay_stored(game, stored)
            if claim.checksum == stored.checksum:
                events = game.retell(
                    stored.setup, stored.opening_stacks, [entry.move for entry in stored.log]
                )
                seen = [event for event in events if event.reaches(player)]
                return past._replace(events=seen, net=claim.net.get(player, 0))
            fault = "another result"
        except Exception as error:
            fault = type(error).__name__  # Its words may name hidden cards.
        log.warning("the record of hand %d is damaged: its replay gives %s", stored.id, fault)
        paid = await self._store.hands.net_transfers(stored.id)
        return past._replace(net=paid.get(player, 0), damaged=True)

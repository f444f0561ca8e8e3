"""The audit trail. Every sysop action goes through here, to be stored, logged and told to the nodes."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec import json

from door.clock import Clock
from door.games.contract import Event
from door.services.runtime._feed import Feed
from door.store.errors import Unavailable
from door.store.house import AuditLine
from door.store.store import Store

log = logging.getLogger(__name__)

# No account can have these names.
THE_SHELL = "the shell"
THE_HOUSE = "the house"


class AuditTrail:
    def __init__(self, store: Store, clock: Clock, feed: Feed | None = None) -> None:
        """The shell has no feed, as it has no callers of its own to tell."""
        self._store = store
        self._clock = clock
        self._feed = feed

    async def record(
        self,
        actor: str,
        text: str,
        *posts: tuple[str, Event],
        change: Callable[[AuditLine], Awaitable[bool]] | None = None,
    ) -> bool:
        """Commit the change, its line and its posts together. False if it found nothing to change."""
        encoded = tuple((stream, json.encode([event])) for stream, event in posts)
        if not await (change or self._store.house.record)(AuditLine(self._clock.now(), actor, text, encoded)):
            return False
        log.info("%s %s", actor, text)
        if self._feed:
            with suppress(Unavailable):  # The write stands, and the poll will deliver it.
                for stream, _ in posts:
                    await self._feed.catch_up(stream)
        return True

    async def tell(self, stream: str, event: Event) -> None:
        """Post what follows from a deed that has its line already."""
        assert self._feed
        await self._feed.post(stream, event)

    async def latest(self, most: int) -> list[AuditLine]:
        """Sysop actions and voided hands, oldest first."""
        voids = [
            AuditLine(hand.at, THE_HOUSE, f"voided hand {hand.id} at table {hand.table_number}: {hand.note}")
            for hand in await self._store.house.voided_hands(most)
        ]
        deeds = await self._store.house.deeds(most)
        return sorted(deeds[::-1] + voids[::-1], key=lambda deed: deed.at)[-most:]

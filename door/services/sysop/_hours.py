"""Opening hours. While the door is closed only sysops come in, and no new hand is dealt.

The nodes keep running. Once the hands in play are over, they hang up on everyone else.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from door.clock import Clock, Timer
from door.errors import Code, Refusal
from door.games.contract import Event
from door.messages.house import SanctionsChanged
from door.services.runtime import HOUSE, AuditTrail, Feed, Tasks
from door.services.tables import Tables
from door.store.records import Account
from door.store.store import Store

BULLETIN = "closed"  # the sysop's message, which may be empty
LONGEST_MESSAGE = 500
CHECK_S = 1
NOTICE_S = 5  # to read the notice, and for a node that hears late to have stopped dealing
UNTIMED_WAIT_S = 60  # for a hand that no clock ends, such as video poker's


class DoorClosed(Refusal):
    def __init__(self, notice: str) -> None:
        # Not FORBIDDEN, at which the page forgets its login, and a guest's way back with it.
        super().__init__(notice, code=Code.UNAVAILABLE)


async def close_door(store: Store, trail: AuditTrail, by: str, message: str) -> None:
    if len(message) > LONGEST_MESSAGE:
        raise Refusal(f"The message can be at most {LONGEST_MESSAGE} characters. Nothing was changed.")
    deed = f"closed the door: {message}" if message else "closed the door"
    change = partial(store.house.put_bulletin, BULLETIN, message)
    await trail.record(by, deed, (HOUSE, SanctionsChanged()), change=change)


async def open_door(store: Store, trail: AuditTrail, by: str) -> bool:
    """False if it was open already."""
    change = partial(store.house.put_bulletin, BULLETIN, None)
    return await trail.record(by, "opened the door", (HOUSE, SanctionsChanged()), change=change)


async def closed_notice(store: Store) -> str:
    """What callers are told. Empty while the door is open."""
    message = await store.house.bulletin(BULLETIN)
    if message is None:
        return ""
    return f"The door is closed: {message}" if message else "The door is closed. Please call again later."


class Hours:
    def __init__(
        self,
        store: Store,
        feed: Feed,
        tables: Tables,
        clock: Clock,
        tasks: Tasks,
        changed: Callable[[str], None],
    ) -> None:
        """`changed` is given what to announce, whenever the door opens or closes."""
        self._store = store
        self._feed = feed
        self._tables = tables
        self._clock = clock
        self._tasks = tasks
        self._changed = changed
        self._closed_at = 0.0
        self._timer: Timer | None = None
        self._looking = asyncio.Lock()  # or an older reading could land last
        self.notice = ""
        self.leavers: dict[Callable[[str], None], None] = {}  # an ordered set, told when it is time to go

    async def start(self) -> None:
        await self._feed.follow_from_now([HOUSE], self._hear)
        await self._look()

    def status(self) -> str:
        return self.notice and f"{self.notice}\nHands in play will finish. Then only sysops can stay."

    async def require_open(self, account: Account | None = None) -> None:
        """With no account, for making one. It is read afresh, so `close` and `open` hold at once."""
        notice = await closed_notice(self._store)
        if notice and not (account and (account.sysop or await self._may_finish(account.id))):
            raise DoorClosed(notice)

    async def _may_finish(self, player: int) -> bool:
        """A seated player whose line drops can come back, for as long as hands of their game go on."""
        seated = {row.kind for row in await self._store.tables.of_member(player)}
        playing = await self._store.hands.kinds_in_play(self._clock.now() + NOTICE_S)
        return any(self._tables.games[kind].timed for kind in seated & playing)

    def _hear(self, events: Sequence[Event]) -> None:
        if any(isinstance(event, SanctionsChanged) for event in events):
            self._look_soon()

    def _look_soon(self) -> None:
        self._tasks.spawn(self._look())

    async def _look(self) -> None:
        """It looks again each second while the door is closed, or the database fails."""
        async with self._looking:
            if self._timer:
                self._timer.cancel()
            again = True
            try:
                self._adopt(await closed_notice(self._store))
                again = bool(self.notice)
                if self.notice and self.leavers and await self._play_is_over():
                    await self._feed.flush()  # so that callers see how the last hand ended
                    for leave in list(self.leavers):
                        leave(f"{self.notice}\nYour chips are saved. Goodbye.")
            finally:
                if again:
                    self._timer = self._clock.call_at(self._clock.now() + CHECK_S, self._look_soon)

    def _adopt(self, notice: str) -> None:
        if notice != self.notice:
            self.notice, self._closed_at = notice, self._clock.now()
            self._changed(self.status() or "The door is open again. Play goes on.")

    async def _play_is_over(self) -> bool:
        now = self._clock.now()
        if now < self._closed_at + NOTICE_S:
            return False
        kinds = await self._store.hands.kinds_in_play(now + NOTICE_S)
        patient = now < self._closed_at + UNTIMED_WAIT_S
        return not any(patient or self._tables.games[kind].timed for kind in kinds)

"""Closing time: a countdown, then no new hands, then the node stops once those in play are over.

An order binds the nodes that hear it, and those that start before its time. A later start is a reopening.
"""

from collections.abc import Callable
from functools import partial

from door.clock import Clock, Timer
from door.errors import Refusal
from door.games.contract import Event, HandComing
from door.messages.house import ShutdownCancelled, ShutdownOrdered
from door.services.runtime import HOUSE, AuditTrail, Feed, Tasks
from door.services.sysop._hours import Hours
from door.services.tables import Tables
from door.store.store import Store
from door.words import time_span

BULLETIN = "shutdown"  # the time of the latest order
LONGEST_MINUTES = 24 * 60
REMINDERS_S = (1800, 600, 300, 60)
CHECK_S = 1
LATE_DEAL_S = 5  # Another node may hear of the order late. Hands after that are a newer node's business.


class Shutdown:
    def __init__(
        self, store: Store, trail: AuditTrail, feed: Feed, tables: Tables, clock: Clock, tasks: Tasks
    ) -> None:
        self._store = store
        self._trail = trail
        self._feed = feed
        self._tables = tables
        self._clock = clock
        self._tasks = tasks
        self._order: ShutdownOrdered | None = None
        self._heard = False
        self._due = False  # The countdown has ended.
        self.hours = Hours(store, feed, tables, clock, tasks, self._hours_changed)
        self._timer: Timer | None = None
        self.listeners: dict[Callable[[str], None], None] = {}  # an ordered set, told each announcement
        self.on_finish: Callable[[], object] = lambda: None  # stops the process that runs this node

    async def start(self) -> None:
        """Join a countdown that is under way. What this node has heard for itself is at least as new."""
        await self.hours.start()
        at = await self._store.house.bulletin(BULLETIN)
        if at and not self._heard and float(at) > self._clock.now():
            self.hear(ShutdownOrdered(float(at)))

    async def order(self, by: str, seconds: int) -> None:
        if seconds > LONGEST_MINUTES * 60:
            raise Refusal(f"A shutdown can be at most {LONGEST_MINUTES:,} minutes away.")
        when = f"in {time_span(seconds)}" if seconds else "now"
        order = ShutdownOrdered(self._clock.now() + seconds)
        change = partial(self._store.house.put_bulletin, BULLETIN, repr(order.at))
        await self._trail.record(by, f"ordered a shutdown {when}", (HOUSE, order), change=change)

    async def cancel(self, by: str) -> None:
        if self._order is None:
            raise Refusal("No shutdown is pending on this node.")
        change = partial(self._store.house.put_bulletin, BULLETIN, None)
        await self._trail.record(by, "cancelled the shutdown", (HOUSE, ShutdownCancelled()), change=change)

    def forestalls(self, event: Event) -> bool:
        """Whether a table's event promises a hand that won't be dealt."""
        if not isinstance(event, HandComing):
            return False
        order = self._order
        return self._tables.closing or (order is not None and self._clock.now() + event.seconds >= order.at)

    def status(self) -> str:
        if self._order is None:
            return self.hours.status()
        if self._due:
            return "The door is shutting down. Hands in play will finish, and no new hand is dealt."
        left = time_span(round(self._order.at - self._clock.now()))
        return f"The door will shut down in {left}. Hands in play then will finish first."

    def hear(self, event: ShutdownOrdered | ShutdownCancelled) -> None:
        pending, self._heard = self._order is not None, True
        self.stop()
        if isinstance(event, ShutdownOrdered):
            self._order = event
            self._count_down(event, event.at - self._clock.now())
        elif pending:
            self._announce(f"The shutdown is cancelled. {self.hours.notice or 'Play goes on.'}")

    def _count_down(self, order: ShutdownOrdered, left_s: float) -> None:
        self._set_due(left_s <= 0)
        self._announce(self.status())
        if left_s <= 0:
            self._check_later(order)
        else:
            mark = next((mark for mark in REMINDERS_S if mark < left_s - 1), 0)
            self._timer = self._clock.call_at(order.at - mark, lambda: self._count_down(order, mark))

    def _check_later(self, order: ShutdownOrdered) -> None:
        self._timer = self._clock.call_at(
            self._clock.now() + CHECK_S, lambda: self._tasks.spawn(self._check(order))
        )

    async def _check(self, order: ShutdownOrdered) -> None:
        over = False
        try:
            kinds = await self._store.hands.kinds_in_play(order.at + LATE_DEAL_S)
            if not any(self._tables.games[kind].timed for kind in kinds):
                await self._feed.flush()  # so that callers see how the last hand ended
                over = True
        finally:
            if self._order is order and over:
                self.on_finish()
            elif self._order is order:
                self._check_later(order)

    def _set_due(self, due: bool) -> None:
        self._due = due
        self._tables.closing = due or bool(self.hours.notice)
        self._tables.reopens = not due

    def _hours_changed(self, text: str) -> None:
        self._set_due(self._due)
        self._announce(text if self.hours.notice or not self._due else self.status())

    def _announce(self, text: str) -> None:
        for listener in list(self.listeners):
            listener(text)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._order = None
        self._set_due(False)

"""Keeps tables moving: deals, AI moves, warnings and audits, each when it is due.

The node that last wrote a table arms a timer for it. Every node also sweeps for overdue tables, in case
that node has died.
"""

import logging
import secrets
import traceback
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from door.chips import ai_winnings_tally
from door.clock import Clock, Timer
from door.errors import Refusal
from door.games.contract import Action, Deal, Drop, Event, Player, Resume, Tick
from door.messages.house import Verifying
from door.services.runtime import Tasks
from door.services.tables._auditor import Auditor
from door.services.tables._hand_ids import HandIds
from door.services.tables._refusals import Closing, TableClosed
from door.services.tables._steps import Live, Step, joined, void
from door.services.tables._tables import Tables
from door.settings.model import Settings
from door.store.errors import Unavailable
from door.store.store import Store

log = logging.getLogger(__name__)

SWEEP_LAG_S = 0.5  # leaves a deadline to the node that set it
OUTAGE_S = 5  # a deadline missed by this much means that nobody was being served

AiMove = Callable[[Any, Player], Awaitable[Action]]


class Director(Protocol):
    """For a tournament, and for one of its tables between hands."""

    async def advise(self, live: Live, deal: Callable[[], Awaitable[Deal]]) -> Action | None:
        """What it may do on its own, if anything."""

    async def direct(self, table_id: int) -> None:
        """What takes more than its own row."""


class _NeedsDirector(Exception):
    pass


class Runner:
    def __init__(
        self,
        store: Store,
        tables: Tables,
        auditor: Auditor,
        clock: Clock,
        tasks: Tasks,
        settings: Callable[[], Settings],
    ) -> None:
        self._store = store
        self._tables = tables
        self._auditor = auditor
        self._clock = clock
        self._tasks = tasks
        self._settings = settings
        self.movers: dict[str, Sequence[AiMove]] = {}  # who plays for the house, by kind of game, best first
        # By kind of game: adds what only the store knows to a step that has fallen due, such as a deal.
        self.completers: dict[str, Callable[[Live, Step], Awaitable[Step]]] = {}
        self.director: Director | None = None
        self._started_at = clock.now()
        self._hand_ids = HandIds(store, clock)
        self._timers: dict[int, tuple[float, Timer]] = {}
        self._rescuing: set[int] = set()
        self._absent: set[tuple[int, int]] = set()  # table and caller
        tables.conclude = self._conclude

    async def act(self, table_id: int, action: Action, audit_line: tuple[str, str] | None = None) -> None:
        """Commit an action, and whatever falls due at once because of it."""
        step = await self._tables.act(table_id, action, audit_line)
        if (step and step.ending) or not self._may_be_due(table_id):
            self._rearm(table_id)
        else:
            await self.carry_on(table_id)

    async def carry_on(self, table_id: int) -> None:
        # The last action stands whatever happens next, and the sweep will try again.
        with suppress(Unavailable, Refusal):
            await self.advance(table_id)

    async def tell_tables_of(self, player: int, action: Action) -> None:
        for live in await self._tables.of_caller(player):
            with suppress(TableClosed):
                await self.act(live.row.id, action)

    def observe(self, stream: str, seq: int, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Verifying):
                self._tasks.spawn(self.advance(event.table_id))

    async def sweep(self, lag_s: float = SWEEP_LAG_S) -> None:
        for table_id in await self._store.tables.due(self._clock.now() - lag_s):
            # One try at a time, or a locked database would queue another at every sweep.
            if table_id not in self._rescuing:
                self._rescuing.add(table_id)
                self._tasks.spawn(self._rescue(table_id))

    async def free_seats(self) -> None:
        """Drop absent callers from tables that have no deadline, where nothing else ever would.

        A node that dies can't report its callers' hang-ups. They must be absent at two looks in a row,
        which gives them time to call back.
        """
        seats = await self._store.tables.untimed_seats()
        online = await self._store.presence.nodes_of(caller for _, caller in seats)
        absent_before, self._absent = self._absent, {seat for seat in seats if seat[1] not in online}
        for table_id, caller in sorted(absent_before & self._absent):
            with suppress(Refusal):
                await self.act(table_id, Drop(caller))

    async def _rescue(self, table_id: int) -> None:
        try:
            self._tables.forget(table_id)
            await self.advance(table_id)
        finally:
            self._rescuing.discard(table_id)

    async def advance(self, table_id: int) -> None:
        """Do what is due, as far as the end of one hand."""
        with suppress(TableClosed, Closing):
            while self._may_be_due(table_id):
                try:
                    step = await self._tables.update(table_id, self._next_step)
                except _NeedsDirector:  # who takes the locks that it needs
                    assert self.director
                    await self.director.direct(table_id)
                    break
                if step is None or step.ending or step.outcome.closed:
                    break
        self._rearm(table_id)

    def _rearm(self, table_id: int) -> None:
        live = self._tables.cached(table_id)
        self.arm(table_id, live.row.due_at if live and not self._awaits_reopening(live) else None)

    def _awaits_reopening(self, live: Live) -> bool:
        """In a shutdown a deal stays overdue, for the sweep to find if that is cancelled."""
        return (
            self._tables.closing
            and live.row.review is None
            and live.game.needs(live.state) in ("deal", "director")
        )

    def _may_be_due(self, table_id: int) -> bool:
        live = self._tables.cached(table_id)
        return live is None or live.row.review is not None or self._is_due(live)

    def _is_due(self, live: Live) -> bool:
        return live.row.due_at is not None and live.row.due_at <= self._clock.now()

    def arm(self, table_id: int, due_at: float | None) -> None:
        """Most moves put a deadline off. The earlier timer is kept, and arms the next if it rings."""
        if armed := self._timers.get(table_id):
            if due_at is not None and armed[0] <= due_at:
                return
            self._timers.pop(table_id)[1].cancel()
        if due_at is not None:
            self._timers[table_id] = due_at, self._clock.call_at(due_at, partial(self._ring, table_id))

    def _ring(self, table_id: int) -> None:
        del self._timers[table_id]
        self._tasks.spawn(self.advance(table_id))

    async def _next_step(self, live: Live) -> Step | None:
        try:
            step, complete = await self._due_step(live), self.completers.get(live.row.kind)
            return await complete(live, step) if step and complete else step
        except (Unavailable, _NeedsDirector):
            raise
        except Exception as error:
            # It would fail again at every sweep, with the players' chips stuck in it.
            # The error's own words stay out of the log, as they may name hidden cards.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
            log.error("table %d can't go on: %s", live.row.number, where)
            return void(f"its state can't be played on ({type(error).__name__})")

    async def _conclude(self, live: Live, last: Step) -> Step | None:
        """A hand's last step with its payment, if no other node has a say and nothing is amiss."""
        over = live._replace(state=last.outcome.state)
        try:
            paid = await self._auditor.review_alone(over, [entry.move for entry in last.outcome.log])
            if paid and (complete := self.completers.get(live.row.kind)):
                paid = await complete(over, paid)
        except Exception:  # The move stands, and the review that follows meets the same fault.
            return None
        return paid and joined(last, paid)

    async def _due_step(self, live: Live) -> Step | None:
        if live.row.review is not None:
            return await self._auditor.review(live)
        if not self._is_due(live) or self._awaits_reopening(live):
            return None
        action = await self._due_action(live)
        if isinstance(action, Player):
            return await self._move_for(live, action)
        return Step(live.game.step(live.state, action, self._clock.now()))

    async def _move_for(self, live: Live, player: Player) -> Step:
        """A fault in a bot must not void the hand, or provoking one would cancel a loss."""
        *bots, last = self.movers[live.row.kind]
        view = live.view(player.id)
        for bot in bots:
            try:
                action = await bot(view, player)
                return Step(live.game.step(live.state, action, self._clock.now()))
            except Exception as error:
                log.error("an AI's move failed at table %d (%s)", live.row.number, type(error).__name__)
        action = await last(view, player)
        return Step(live.game.step(live.state, action, self._clock.now()))

    async def _due_action(self, live: Live) -> Action | Player:
        now = self._clock.now()
        if (live.row.due_at or now) < max(self._started_at, now - OUTAGE_S):
            return Resume()
        need = live.game.needs(live.state)
        if isinstance(need, Player):
            return need
        if need == "tick":
            return Tick()
        if need == "deal":
            return await self._deal(live)
        if self.director and (action := await self.director.advise(live, lambda: self._deal(live))):
            return action
        raise _NeedsDirector

    async def _deal(self, live: Live) -> Deal:
        now, callers = self._clock.now(), live.game.callers(live.state)
        online = await self._store.presence.nodes_of(callers)
        takings = await self._store.tallies.among(callers, [ai_winnings_tally(now)])
        hand_id = await self._hand_ids.take()
        return Deal(hand_id, secrets.token_bytes(32), frozenset(online), takings=takings)

    def stop(self) -> None:
        for table_id in list(self._timers):
            self.arm(table_id, None)

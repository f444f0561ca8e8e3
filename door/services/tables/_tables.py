"""Reads and changes tables of any game. Any node may write; a compare-and-swap picks the winner."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import count
from typing import Any

from msgspec import DecodeError, structs

from door.clock import Clock
from door.errors import Code, Refusal
from door.games._ids import is_in_tournament
from door.games.contract import Action, Closed, Drop, Game, Leave, Outcome, Resume, Return
from door.messages.house import VoidAlert
from door.services.runtime import SYSOPS, THE_HOUSE, AuditTrail, Feed
from door.services.tables._cache import TableCache
from door.services.tables._limits import Limits
from door.services.tables._lost_seats import loss_posts
from door.services.tables._refusals import Closing, NoSuchTable, TableClosed
from door.services.tables._steps import (
    Decide,
    FinishedHand,
    Live,
    Step,
    Subscriber,
    change_for,
    published,
    void,
)
from door.settings.model import Settings
from door.store.errors import Conflict, Overdraft
from door.store.records import Change, TableRow, table_stream
from door.store.store import Store

log = logging.getLogger(__name__)

MOST_TRIES = 20

Take = Callable[[int], Awaitable[Live]]  # locks a table, and gives it as it stands


class Tables:
    def __init__(
        self,
        store: Store,
        feed: Feed,
        trail: AuditTrail,  # unused, as a line of the trail commits with its step
        clock: Clock,
        settings: Callable[[], Settings],
        games: Mapping[str, Game[Any]],
    ) -> None:
        self._store = store
        self._feed = feed
        self._clock = clock
        self._settings = settings
        self.games = games
        self.limits = Limits(store, settings)
        self.subscribers: list[Subscriber] = []
        self.stopwatches: list[Callable[[float], None]] = []  # told the seconds that each action took
        self.voids = 0  # by this node, since it started
        self._origin, self._actions = secrets.token_hex(6), count()
        self.reserved: Callable[[], Collection[int]] = tuple  # the numbers of the house's own tables
        # Given a step that would void and close a table, it may return one that keeps the table open.
        self.rescue: Callable[[Live, Step], Awaitable[Step]] | None = None
        # Given the step that ends a hand, it may return one that pays it too.
        self.conclude: Callable[[Live, Step], Awaitable[Step | None]] | None = None
        self.closing = False  # no hand may begin
        self.reopens = False  # It is closing for a while, and not for a shutdown.
        self._cache = TableCache()
        self._opening = asyncio.Lock()
        feed.observers.append(self._cache.outdate)

    def forget(self, table_id: int | None = None) -> None:
        """Drop a table from the cache, or all of them."""
        self._cache.forget(table_id)

    def cached(self, table_id: int) -> Live | None:
        return self._cache.get(table_id)

    async def load(self, table_id: int) -> Live:
        """It is read again if newer events were delivered meanwhile, or it would be shown after them."""
        stream = table_stream(table_id)
        while True:
            heard = self._feed.heard(stream)
            row = await self._store.tables.load(table_id)
            if row is None or row.closed or (live := await self._revive(row)) is None:
                self.forget(table_id)
                raise TableClosed
            if self._feed.heard(stream) <= max(heard, row.version):
                break
        # A caller who is refused for what another node did should see what that was.
        self._feed.hint(stream, row.version)
        return self._cache.remember(live)

    async def fresh(self, table_id: int) -> Live:
        """As `load`, but only its version is read if this node has that already."""
        live, stream = self.cached(table_id), table_stream(table_id)
        current = live and (await self._store.streams.heads([stream]))[stream] == live.row.version
        return live if live and current else await self.load(table_id)

    async def as_heard(self, table_id: int) -> Live:
        """No older than its events that this node has delivered. It seldom needs the database."""
        return self.cached(table_id) or await self.load(table_id)

    async def open_tournaments(self) -> list[Live]:
        return [
            live for row in await self._store.tables.open_tournaments() if (live := await self._revive(row))
        ]

    async def by_number(self, number: int) -> Live:
        row = await self._store.tables.by_number(number)
        if row is None or (live := await self._revive(row)) is None:
            raise NoSuchTable(number)
        return live if row.version >= self._feed.heard(table_stream(row.id)) else await self.load(row.id)

    async def all_open(self) -> list[Live]:
        """Only those that have changed since this node last had them are read."""
        versions = await self._store.tables.open_versions()
        known = {table_id: self._cache.as_late_as(table_id, at) for table_id, at in versions.items()}
        stale = [table_id for table_id, live in known.items() if live is None]
        for row in (await self._store.tables.load_all(stale)).values():
            known[row.id] = None if row.closed else await self._revive(row)
        self._cache.listed = {table_id: live for table_id, live in known.items() if live}
        return list(self._cache.listed.values())

    async def of_caller(self, player: int) -> list[Live]:
        return [
            live for row in await self._store.tables.of_member(player) if (live := await self._revive(row))
        ]

    async def _revive(self, row: TableRow) -> Live | None:
        game = self.games[row.kind]
        try:
            return Live(row, game, game.decode(row.state))
        except DecodeError as error:
            self.forget(row.id)
            try:
                await self._commit(Live(row, game, None), void(f"its stored state is unreadable ({error})"))
            except Conflict:
                log.info("table %d was closed by another node", row.number)
            return self.cached(row.id)  # if it was rescued

    async def open(
        self,
        kind: str,
        practice: bool,
        blank: Callable[[int, int], Any],
        first: Action,
        reserved: int | None = None,
        table_id: int | None = None,
    ) -> TableRow:
        """Open a table at the lowest free number, or a `reserved` one. `blank` takes an id and the number."""
        self.limits.require_amounts(*first.amounts())
        table_id = table_id or await self._store.next_id("table")
        game = self.games[kind]
        most = self._settings().limits.tables
        if self.closing:
            raise Closing(self.reopens)
        # One at a time, or callers who start together would all pick the same number.
        async with self._opening:
            for _ in range(MOST_TRIES):
                taken = await self._store.tables.open_numbers()
                if reserved in taken:
                    raise Refusal(f"Table {reserved} is open already.")
                if reserved is None and len(taken.difference(self.reserved())) >= most:
                    raise Refusal(
                        f"The room is at its limit of {most} tables. SCAN lists those you can JOIN.",
                        code=Code.OVER_LIMIT,
                    )
                taken.update(self.reserved())
                number = reserved or next(number for number in count(1) if number not in taken)
                row = TableRow(id=table_id, number=number, kind=kind, practice=practice, version=0, state=b"")
                live = Live(row, game, blank(table_id, number))
                try:
                    return await self._write(live, self._step(live, first))
                except Conflict:
                    continue
        raise Refusal("The room is too busy to open a table just now. Try again.", code=Code.UNAVAILABLE)

    async def act(
        self, table_id: int, action: Action, audit_line: tuple[str, str] | None = None
    ) -> Step | None:
        async def decide(live: Live) -> Step:
            return self._step(live, action, audit_line)

        self.limits.require_amounts(*action.amounts())
        began = time.perf_counter()
        step = await self.update(table_id, decide)
        for stopwatch in self.stopwatches:
            stopwatch(time.perf_counter() - began)
        return step

    async def act_together(self, actions: Mapping[int, Action]) -> None:
        """An action at each of several tables, in one commit: so a player can move from one to another."""

        async def decide(take: Take) -> list[tuple[Live, Step]]:
            lives = {table_id: await take(table_id) for table_id in sorted(actions)}
            return [
                (lives[table_id], self._step(lives[table_id], action)) for table_id, action in actions.items()
            ]

        for action in actions.values():
            self.limits.require_amounts(*action.amounts())
        await self.update_together(decide)

    async def update_together(
        self, decide: Callable[[Take], Awaitable[list[tuple[Live, Step]]]]
    ) -> list[TableRow]:
        """Commit steps at several tables, all or none. `decide` must take its tables in a fixed order."""
        for _ in range(MOST_TRIES):
            async with AsyncExitStack() as locks:
                taken: dict[int, Live] = {}
                try:
                    steps = await decide(partial(self._take, locks, taken))
                except Exception:
                    # Tables read before and after another node's commit needn't make sense together.
                    if await self._any_changed(taken.values()):
                        continue
                    raise
                ids = [live.row.id for live, _ in steps]
                changes = [await self._change(live, step, ids) for live, step in steps]
                try:
                    await self._store.tables.commit_together(changes)
                except Conflict:
                    continue
                except Overdraft as overdraft:
                    raise _short_wallet(overdraft) or overdraft from None
                for (live, step), change in zip(steps, changes, strict=True):
                    await self._committed(live, step, change.table)
                return [change.table for change in changes]
        raise Refusal("The tables are too busy just now. Nothing changed: try again.", code=Code.UNAVAILABLE)

    async def _take(self, locks: AsyncExitStack, taken: dict[int, Live], table_id: int) -> Live:
        if table_id not in taken:
            await locks.enter_async_context(self._cache.lock(table_id))
            taken[table_id] = await self.fresh(table_id)
        return taken[table_id]

    async def _any_changed(self, lives: Iterable[Live]) -> bool:
        for live in lives:
            row = await self._store.tables.load(live.row.id)
            if row is None or row.version != live.row.version:
                return True
        return False

    async def free_numbers(self) -> Iterator[int]:
        taken = {*await self._store.tables.open_numbers(), *self.reserved()}
        return (number for number in count(1) if number not in taken)

    def _step(self, live: Live, action: Action, audit_line: tuple[str, str] | None = None) -> Step:
        outcome = live.game.step(live.state, action, self._clock.now())
        if (
            self.closing
            and not isinstance(action, Leave | Drop | Return | Resume)
            and self._hurries(live, outcome)
        ):
            raise Closing(self.reopens)
        return Step(outcome, audit_line=audit_line)

    def _hurries(self, live: Live, outcome: Outcome) -> bool:
        """Whether a step between hands asks for the next one at once."""
        game = live.game
        if outcome.closed or not game.needs(live.state) == game.needs(outcome.state) == "deal":
            return False
        due_at = game.due_at(outcome.state)
        return due_at is not None and due_at != game.due_at(live.state) and due_at <= self._clock.now()

    async def kill(self, table_id: int, sysop: str) -> None:
        async def decide(live: Live) -> Step:
            outcome = Outcome(None, [Closed("killed", by=sysop)], closed=True)
            return Step(outcome, audit_line=(sysop, f"killed table {live.row.number}"))

        await self.update(table_id, decide)

    async def update(self, table_id: int, decide: Decide) -> Step | None:
        """Commit what `decide` makes of the table, asking it again if another node got there first."""
        async with self._cache.lock(table_id):
            for _ in range(MOST_TRIES):
                cached = self._cache.get(table_id)
                live = cached or await self.load(table_id)
                try:
                    step = await decide(live)
                    return step and await self._commit(live, step)
                except Conflict:
                    self.forget(table_id)
                except Refusal:
                    # A refusal must rest on the table as it is, not as this node last saw it.
                    if not cached or (await self.load(table_id)).row.version == live.row.version:
                        raise
        raise Refusal("The table is too busy just now. Nothing changed: try again.", code=Code.UNAVAILABLE)

    async def _commit(self, live: Live, step: Step) -> Step:
        """The step that was stored, which is a void if the ledger can't bear this one."""
        if self.conclude and _only_ends_a_hand(live, step) and (whole := await self.conclude(live, step)):
            with suppress(Overdraft):  # The review that follows will void it.
                await self._write(live, whole)
                return whole
        try:
            await self._write(live, step := await self._rescued(live, step))
        except Overdraft:
            claim = live.game.claim(live.state) if step.ending else None
            step = void("its stacks differ from the ledger", claim, live.row.review, "ledger")
            await self._write(live, step := await self._rescued(live, step))
        return step

    async def _rescued(self, live: Live, step: Step) -> Step:
        return await self.rescue(live, step) if self.rescue and step.outcome.state is None else step

    async def _write(self, live: Live, step: Step) -> TableRow:
        change = await self._change(live, step)
        try:
            await self._store.tables.commit(change)
        except Overdraft as overdraft:
            raise _short_wallet(overdraft) or overdraft from None
        await self._committed(live, step, change.table)
        return change.table

    async def _change(self, live: Live, step: Step, together: Collection[int] = ()) -> Change:
        row, out, now = live.row, step.outcome, self._clock.now()
        if self.closing and out.opening:
            raise Closing(self.reopens)
        if step.fault and step.ending is None:  # A hand that was judged keeps the reason itself.
            step = step._replace(audit_line=(THE_HOUSE, f"voided table {row.number}: {step.fault}"))
        action_id = f"{self._origin}{next(self._actions):x}"
        change = change_for(live, step, action_id, now, self._settings().audit.deadline_seconds)
        if out.closed or change.members is not None:
            before, after = set(await self._store.tables.members(row.id)), set(change.members or ())
            for newcomer in () if is_in_tournament(row.id) else after - before:  # They were asked at entry.
                await self.limits.require_free_seat(newcomer, row.id, *together)
                await self.limits.require_no_stray(newcomer, row.id)
                if not getattr(live.game, "seats_bots", False):
                    await self.limits.require_person(newcomer)
            if live.game.timed:
                change = structs.replace(
                    change, posts=(*change.posts, *loss_posts(row, before - after, out.events))
                )
        if self.subscribers and step.ending and step.ending.status == "settled":
            net = live.game.claim(step.paid_from or live.state).net
            hand = FinishedHand(row, step.ending.hand_id, now, net, out.events)
            change = published(change, hand, self.subscribers)
        return change

    async def _committed(self, live: Live, step: Step, row: TableRow) -> None:
        if row.closed:
            self.forget(row.id)
        else:
            self._cache.remember(Live(row, live.game, step.outcome.state))
        if step.audit_line:
            log.info("%s %s", *step.audit_line)
        await self._feed.committed(table_stream(row.id), row.version, step.outcome.events)
        for stream, _ in step.outcome.posts:
            self._feed.nudge(stream)
        if step.fault:
            self.voids += 1
            hand_id = step.ending.hand_id if step.ending else None
            log.error("table %d voided (hand %s): %s", row.number, hand_id, step.fault)
            await self._feed.post(SYSOPS, VoidAlert(row.number, hand_id, step.fault))


def _only_ends_a_hand(live: Live, step: Step) -> bool:
    out, game = step.outcome, live.game
    if out.state is None or out.closed or not game.is_verifying(out.state):
        return False
    return not (out.opening or out.transfers or out.code or step.audit_line or game.is_verifying(live.state))


def _short_wallet(overdraft: Overdraft) -> Refusal | None:
    """A stack that is overdrawn is no caller's mistake."""
    return (
        None
        if overdraft.purse.table_id
        else Refusal(f"Your wallet has only {overdraft.balance} chips.", code=Code.NO_CHIPS)
    )

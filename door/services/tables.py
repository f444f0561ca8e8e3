"""Reads and changes tables of any game. Any node may write; a compare-and-swap picks the winner."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from msgspec import DecodeError, json, structs

from door.clock import Clock
from door.errors import Refusal
from door.games.contract import (
    Action,
    Claim,
    Closed,
    Drop,
    Event,
    Fault,
    Game,
    Leave,
    Outcome,
    Resume,
    Return,
)
from door.messages.house import Verifying, VoidAlert
from door.services._lost_seats import loss_posts
from door.services.feed import SYSOPS, Feed
from door.services.trail import THE_HOUSE, Trail
from door.settings.model import Settings
from door.store.errors import Conflict, Overdraft
from door.store.records import Change, HandEnding, HandOpening, LogEntry, TableRow, table_stream
from door.store.store import Store

log = logging.getLogger(__name__)

MOST_TRIES = 20


class TableClosed(Refusal):
    def __init__(self) -> None:
        super().__init__("That table has closed. SCAN lists the open ones.")


class Closing(Refusal):
    def __init__(self) -> None:
        super().__init__("The door is shutting down, so no new hand is dealt.")


class Live(NamedTuple):
    """An open table at one version."""

    row: TableRow
    game: Game[Any]
    state: Any

    def view(self, player: int) -> Any:
        return self.game.view(self.state, player)


class Step(NamedTuple):
    """What to commit next."""

    outcome: Outcome
    review: bytes | None = None
    ending: HandEnding | None = None
    fault: str = ""  # why the table is being voided


Decide = Callable[[Live], Awaitable[Step | None]]


def void(
    reason: str, claim: Claim | None = None, review: bytes | None = None, fault: Fault = "state"
) -> Step:
    """Pay nothing and close. The store returns the stacks by the ledger, so the state isn't trusted."""
    ending = HandEnding(claim.hand_id, "void", claim.checksum, review, reason) if claim else None
    closed = Closed("void", claim.hand_id if claim else None, fault=fault)
    return Step(Outcome(None, [closed], closed=True), ending=ending, fault=reason)


class Tables:
    def __init__(
        self,
        store: Store,
        feed: Feed,
        trail: Trail,
        clock: Clock,
        settings: Callable[[], Settings],
        games: Mapping[str, Game[Any]],
    ) -> None:
        self._store = store
        self._feed = feed
        self._clock = clock
        self._settings = settings
        self._trail = trail
        self.games = games
        self._origin, self._actions = secrets.token_hex(6), count()
        self.reserved: Callable[[], Collection[int]] = tuple  # the numbers of the house's own tables
        self.closing = False  # for a shutdown: no hand may begin
        self._cache: dict[str, Live] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        feed.observers.append(self._outdate)

    def _outdate(self, stream: str, seq: int, events: Sequence[Event]) -> None:
        if (live := self._cache.get(stream)) and live.row.version < seq:
            del self._cache[stream]

    def forget(self, table_id: int | None = None) -> None:
        """Drop a table from the cache, or all of them."""
        if table_id is None:
            self._cache.clear()
        else:
            self._cache.pop(table_stream(table_id), None)

    def cached(self, table_id: int) -> Live | None:
        return self._cache.get(table_stream(table_id))

    async def load(self, table_id: int) -> Live:
        row = await self._store.tables.load(table_id)
        if row is None or row.closed or (live := await self._revive(row)) is None:
            self.forget(table_id)
            raise TableClosed
        # A caller who is refused for what another node did should see what that was.
        self._feed.hint(table_stream(table_id), row.version)
        return self._remember(live)

    async def by_number(self, number: int) -> Live:
        row = await self._store.tables.by_number(number)
        if row is None or (live := await self._revive(row)) is None:
            raise Refusal(f"There is no table {number}. SCAN lists the tables, and START opens one.")
        return live

    async def all_open(self) -> list[Live]:
        return [live for row in await self._store.tables.all_open() if (live := await self._revive(row))]

    async def of_caller(self, player: int) -> list[Live]:
        return [
            live for row in await self._store.tables.of_member(player) if (live := await self._revive(row))
        ]

    async def _revive(self, row: TableRow) -> Live | None:
        game = self.games[row.kind]
        try:
            return Live(row, game, game.decode(row.state))
        except DecodeError as error:
            try:
                await self._commit(Live(row, game, None), void(f"its stored state is unreadable ({error})"))
            except Conflict:
                log.info("table %d was closed by another node", row.number)
            return None

    def _remember(self, live: Live) -> Live:
        stream = table_stream(live.row.id)
        known = self._cache.get(stream)
        if known is None or known.row.version <= live.row.version:
            self._cache[stream] = live
        return live

    async def open(
        self,
        kind: str,
        practice: bool,
        blank: Callable[[int, int], Any],
        first: Action,
        reserved: int | None = None,
    ) -> TableRow:
        """Open a table at the lowest free number, or a `reserved` one. `blank` takes an id and the number."""
        table_id = await self._store.next_id("table")
        game = self.games[kind]
        most = self._settings().limits.tables
        if self.closing:
            raise Closing
        # One at a time, or callers who start together would all pick the same number.
        async with self._locks.setdefault(0, asyncio.Lock()):
            for _ in range(MOST_TRIES):
                taken = await self._store.tables.open_numbers()
                if reserved in taken:
                    raise Refusal(f"Table {reserved} is open already.")
                if reserved is None and len(taken.difference(self.reserved())) >= most:
                    raise Refusal(
                        f"The room is at its limit of {most} tables. SCAN lists those you can JOIN."
                    )
                taken.update(self.reserved())
                number = reserved or next(number for number in count(1) if number not in taken)
                row = TableRow(id=table_id, number=number, kind=kind, practice=practice, version=0, state=b"")
                live = Live(row, game, blank(table_id, number))
                try:
                    return await self._write(live, Step(game.step(live.state, first, self._clock.now())))
                except Conflict:
                    continue
        raise Refusal("The room is too busy to open a table just now. Try again.")

    async def act(self, table_id: int, action: Action) -> None:
        async def decide(live: Live) -> Step:
            outcome = live.game.step(live.state, action, self._clock.now())
            if (
                self.closing
                and not isinstance(action, Leave | Drop | Return | Resume)
                and self._hurries(live, outcome)
            ):
                raise Closing
            return Step(outcome)

        await self.update(table_id, decide)

    def _hurries(self, live: Live, outcome: Outcome) -> bool:
        """Whether a step between hands asks for the next one at once."""
        game = live.game
        if outcome.closed or not game.needs(live.state) == game.needs(outcome.state) == "deal":
            return False
        due_at = game.due_at(outcome.state)
        return due_at is not None and due_at != game.due_at(live.state) and due_at <= self._clock.now()

    async def kill(self, table_id: int, sysop: str) -> None:
        async def decide(live: Live) -> Step:
            return Step(Outcome(None, [Closed("killed", by=sysop)], closed=True))

        number = (await self.load(table_id)).row.number
        await self.update(table_id, decide)
        await self._trail.record(sysop, f"killed table {number}")

    async def update(self, table_id: int, decide: Decide) -> Step | None:
        """Commit what `decide` makes of the table, asking it again if another node got there first."""
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            for _ in range(MOST_TRIES):
                cached = self.cached(table_id)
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
        raise Refusal("The table is too busy just now. Nothing changed: try again.")

    async def _commit(self, live: Live, step: Step) -> Step:
        """The step that was stored, which is a void if the ledger can't bear this one."""
        try:
            await self._write(live, step)
        except Overdraft:
            claim = live.game.claim(live.state) if step.ending else None
            step = void("its stacks differ from the ledger", claim, live.row.review, "ledger")
            await self._write(live, step)
        return step

    async def _write(self, live: Live, step: Step) -> TableRow:
        if self.closing and step.outcome.opening:
            raise Closing
        change = self._change(live, step)
        if live.game.timed and (step.outcome.closed or change.members is not None):
            unseated = set(await self._store.tables.members(live.row.id)).difference(change.members or ())
            change = structs.replace(change, posts=tuple(loss_posts(live.row, unseated, step.outcome.events)))
        try:
            await self._store.tables.commit(change)
        except Overdraft as overdraft:
            if overdraft.purse.table_id == 0:
                raise Refusal(f"Your wallet has only {overdraft.balance} chips.") from None
            raise
        row = change.table
        if row.closed:
            self.forget(row.id)
        else:
            self._remember(Live(row, live.game, step.outcome.state))
        await self._feed.committed(table_stream(row.id), row.version, step.outcome.events)
        if step.fault:
            hand_id = step.ending.hand_id if step.ending else None
            log.error("table %d voided (hand %s): %s", row.number, hand_id, step.fault)
            await self._feed.post(SYSOPS, VoidAlert(row.number, hand_id, step.fault))
            if hand_id is None:  # A hand that was judged keeps the reason itself.
                await self._trail.record(THE_HOUSE, f"voided table {row.number}: {step.fault}")
        return row

    def _change(self, live: Live, step: Step) -> Change:
        before, game, out = live.row, live.game, step.outcome
        now = self._clock.now()
        review, due_at, members = None, None, None
        if not out.closed:
            if not game.is_verifying(out.state):
                due_at = game.due_at(out.state)
                due_at = due_at and max(due_at, now)
            elif before.review is not None and step.ending is None:
                review, due_at = step.review or before.review, before.due_at
            else:
                review, due_at = b"{}", now + self._settings().audit.deadline_seconds
                out.events.append(Verifying(before.id))
            if (callers := game.callers(out.state)) != game.callers(live.state):
                members = callers
        state = before.state if out.state is None else json.encode(out.state)
        opening = out.opening
        return Change(
            action_id=f"{self._origin}{next(self._actions):x}",
            at=now,
            table=structs.replace(
                before,
                version=before.version + 1,
                state=state,
                review=review,
                due_at=due_at,
                closed=out.closed,
            ),
            events=json.encode(out.events),
            members=members,
            transfers=tuple(out.transfers),
            opening=HandOpening(opening.hand_id, opening.setup, opening.players) if opening else None,
            log=tuple([LogEntry(entry.hand_id, entry.seq, now, entry.move) for entry in out.log]),
            ending=step.ending,
            tallies=tuple(out.tallies),
        )

"""Runs tournaments. A tournament's step and its tables' commit together, so each order takes effect once."""

import secrets
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from typing import cast

from msgspec import structs

from door.chips import Purse, Tally, ai_winnings_tally
from door.errors import Refusal
from door.games._ids import home_of, is_in_tournament
from door.games.contract import Action, Closed, Deal, Event, Outcome
from door.games.poker import _orders as orders
from door.games.poker._tournament_table import due_for_the_big_blind, empty_table, set_afresh
from door.games.poker.actions import Obey
from door.games.poker.game import Poker
from door.games.poker.table import Chair, Table
from door.games.tournament import actions as act
from door.games.tournament._seating import may_deal
from door.games.tournament._state import Ruling, Tournament
from door.games.tournament.events import SeatGiven
from door.services.poker import style_of
from door.services.runtime import inbox
from door.services.tables import GameParts, Live, Step, TableClosed, Take
from door.store.errors import Conflict
from door.store.records import TableRow

Prepare = Callable[[Tournament, Take], Awaitable[act.TournamentAction | None]]
# Given a tournament that has just ended, it yields what to store with that: tallies, and events for streams.
Scorer = Callable[[Tournament], Awaitable[Iterable[Tally | tuple[str, Event]]]]


def report_of(table: Table) -> act.Report:
    assert table.duty
    stacks = tuple((chair.player.id, chair.chips) for chair in due_for_the_big_blind(table))
    return act.Report(table.id, stacks, table.duty.busts, table.hands)


def _is_cleared(table: Table, state: Tournament) -> bool:
    """Hand for hand, it plays the hand that the others may have begun, unless play is at an end."""
    return bool(table.duty and table.duty.cleared) and not state.is_ending


class Director:
    def __init__(self, parts: GameParts) -> None:
        self._store, self._tables, self._runner, self._clock = (
            parts.store,
            parts.tables,
            parts.runner,
            parts.clock,
        )
        self.scorers: list[Scorer] = []

    async def advise(self, live: Live, deal: Callable[[], Awaitable[Deal]]) -> Action | None:
        """Most hands are dealt on a look at the tournament, with no change to it."""
        table = live.state
        if live.row.id == home_of(live.row.id) or table.duty.must_report:
            return None
        with suppress(TableClosed):
            state: Tournament = (await self._tables.fresh(home_of(table.id))).state
            if _is_cleared(table, state) or may_deal(state, table.id, table.hands):
                return orders.DealUnder(await deal(), state.rules, state.briefing())
        return None

    async def direct(self, table_id: int) -> None:
        async def prepare(state: Tournament, take: Take) -> act.TournamentAction | None:
            live = await take(table_id)
            if live.row.due_at is None or live.row.due_at > self._clock.now():
                return None  # Another node has seen to it.
            if table_id == state.id:
                return act.Due()
            return None if live.state.hand or _is_cleared(live.state, state) else report_of(live.state)

        try:
            await self.rule(home_of(table_id), prepare)
        except TableClosed:
            self._tables.forget(
                table_id
            )  # If another node ended it, this one's copy would stay due for ever.
            await self._close_orphans(home_of(table_id))

    async def _close_orphans(self, tournament: int) -> None:
        """Only damage closes a tournament and not its tables. Those that have stopped would never ask."""

        async def decide(live: Live) -> Step:
            return Step(Outcome(live.state, [Closed("void")], closed=True))

        home = await self._store.tables.load(tournament)
        for row in await self._store.tables.all_open() if home is None or home.closed else ():
            if home_of(row.id) == tournament:
                with suppress(TableClosed):
                    await self._tables.update(row.id, decide)

    async def rule(
        self, tournament: int, prepare: Prepare, audit_line: tuple[str, str] | None = None
    ) -> None:
        """Commit the action that `prepare` gives, if any, with all that its orders do to the tables."""

        async def decide(take: Take) -> list[tuple[Live, Step]]:
            live = await take(tournament)
            if (action := await prepare(live.state, take)) is None:
                return []
            if live.state.phase == "open":
                names = [ai_winnings_tally(self._clock.now())]
                takings = await self._store.tallies.among(
                    live.state.entrants if live.state.sit_and_go else (), names
                )
                action = structs.replace(action, seed=secrets.token_bytes(32), takings=takings)
            ruling = cast(Ruling, live.game.step(live.state, action, self._clock.now()))
            if ruling.state.phase == "over":
                await self._score(ruling, is_news=not isinstance(action, act.Kill))
            own = [(live, Step(ruling, audit_line=audit_line))]
            tables = await self._carry_out(live, ruling, take)
            # They are told in this order: out of chips and then a place, but an entry and then a seat.
            return tables + own if isinstance(action, act.Report | act.Kill) else own + tables

        rows = await self._tables.update_together(decide)
        for row in rows:
            self._runner.arm(row.id, row.due_at)

    async def _score(self, ruling: Ruling, *, is_news: bool) -> None:
        for scorer in self.scorers:
            for item in await scorer(ruling.state):
                if isinstance(item, Tally):
                    ruling.tallies.append(item)
                elif is_news:
                    ruling.posts.append(item)

    async def _carry_out(self, before: Live, ruling: Ruling, take: Take) -> list[tuple[Live, Step]]:
        state: Tournament = ruling.state
        by_table: dict[int, list[orders.Order]] = {}
        for order in ruling.orders:
            by_table.setdefault(order.table, []).append(order)
        lives = {table: await take(table) for table in by_table if table in before.state.tables}
        if opened := [table for table in by_table if table not in lives]:
            numbers = await self._tables.free_numbers()
            lives |= {table: self._new_table(state, table, numbers) for table in opened}
        chairs = {chair.player.id: chair for live in lives.values() for chair in live.state.chairs}
        seats = [order for order in ruling.orders if isinstance(order, orders.Seat)]
        for seat in seats:
            if not seat.source:
                chairs[seat.player.id] = Chair(
                    seat.player, 0, style=await style_of(self._store, seat.player.id)
                )
        steps, briefing = [], state.briefing()
        last_seats = {seat.player.id: seat.table for seat in seats}  # A step may move a player twice.
        for table, own in by_table.items():
            live = lives[table]
            outcome = live.game.step(live.state, Obey(tuple(own), briefing, chairs), self._clock.now())
            for order in own:
                if (
                    isinstance(order, orders.Seat)
                    and not order.player.is_ai
                    and last_seats[order.player.id] == table
                ):
                    outcome.posts.append((inbox(order.player.id), SeatGiven(table, live.row.version + 1)))
            steps.append((live, Step(outcome)))
        return steps

    def _new_table(self, state: Tournament, table_id: int, numbers: Iterator[int]) -> Live:
        number = next(numbers)
        code = f"{state.night.code}:{table_id}" if state.night else None  # which nobody can type
        row = TableRow(
            id=table_id, number=number, kind=Poker.kind, practice=True, version=0, state=b"", code=code
        )
        table = empty_table(table_id, number, state.rules, state.briefing(), state.hands, self._clock.now())
        return Live(row, self._tables.games[Poker.kind], table)

    async def rescue(self, live: Live, step: Step) -> Step:
        """A voided hand is dealt again from the stacks before it, which the ledger has."""
        row, now = live.row, self._clock.now()
        if not is_in_tournament(row.id) or row.id == home_of(row.id):
            return step
        try:
            state: Tournament = (await self._tables.fresh(home_of(row.id))).state
        except TableClosed:
            return step
        if not step.fault:
            raise Refusal(
                f"Table {row.number} is in a tournament. KILL TOURNAMENT {state.number} ends all of it."
            )
        if (record := state.tables.get(row.id)) is None:
            raise Conflict(f"table {row.number} has been broken")
        stacks = {
            state.entrants[player].player: await self._store.ledger.balance(Purse(player, row.id))
            for player in record.players
        }
        table = empty_table(row.id, row.number, state.rules, state.briefing(), state.hands, now)
        return step._replace(outcome=set_afresh(table, stacks, live.state, stopped=record.stopped, now=now))

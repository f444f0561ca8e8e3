"""The tables that one person follows. Every table event reaches them through `hear`, or not at all."""

from collections.abc import Awaitable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec import structs

from door.errors import Code, Refusal
from door.games._ids import home_of, is_in_tournament
from door.games.contract import Action, Closed, Event, Leave, Left, Player, Prompt, Return
from door.messages.news import MainTable, Reseated, StoppedWatching, ToppedUp, Unseated
from door.services.node import Node
from door.services.runtime import Listener
from door.services.tables import GuestStrayed, Live, NoSuchTable, TableClosed, takes_seat
from door.session._chat import SessionChat
from door.session._news import FollowedTable, Sink, TableEvents, TableShown
from door.session._routine import as_routine, is_heeded
from door.session._tournaments import SessionTournaments
from door.store.records import TableRow, table_stream
from door.words import listed


def _is_tournament(row: TableRow) -> bool:
    return is_in_tournament(row.id) and home_of(row.id) == row.id


class SessionTables:
    def __init__(self, node: Node, player: Player, send: Sink, chat: SessionChat) -> None:
        self._node = node
        self._player = player
        self._send = send
        self._chat = chat
        self._listeners: dict[FollowedTable, Listener] = {}
        self.by_number: dict[int, FollowedTable] = {}
        self.main: FollowedTable | None = None
        self.guest_of: int | None = None  # the id of the only table that a guest can reach
        self.lost_seat = False  # and has done nothing since, so they may not have seen it
        self.turn_named: int | None = None  # by a client, for the request in hand
        self.contests = SessionTournaments(node, player, send, chat, self)
        self.tournaments = self.contests.by_number

    def __iter__(self) -> Iterator[FollowedTable]:
        return iter(list(self.by_number.values()))

    def __len__(self) -> int:
        return len(self.by_number)

    def __contains__(self, number: object) -> bool:
        return number in self.by_number

    def rename(self, player: Player) -> None:
        self._player = player

    # Following.

    def follow(self, row: TableRow, after: int) -> FollowedTable:
        """From the version `after`."""
        if stale := self.by_number.get(row.number):
            if stale.id == row.id:
                return stale
            self.unfollow(stale)
        table = self.by_number[row.number] = FollowedTable(
            row.id, row.number, row.kind, row.practice, private=row.code is not None
        )
        listener = self._listeners[table] = partial(self.hear, table)
        self._node.feed.follow(table_stream(row.id), listener, after)
        self._chat.enter_table(row.id)
        if is_in_tournament(row.id) and not self.contests.of(row.id):
            self._node.tasks.spawn(self.contests.follow_that_of(row.id))
        return table

    def unfollow(self, table: FollowedTable) -> None:
        if listener := self._listeners.pop(table, None):
            self._node.feed.unfollow(table_stream(table.id), listener)
        self._chat.leave_table(table.id)
        if self.by_number.get(table.number) is table:
            del self.by_number[table.number]
        if self.main is table:
            self.main = next(iter(self)) if len(self) == 1 else None
            if self.main:
                self._send(MainTable(self.main.number, changed=True))

    def stop(self) -> None:
        self.main = None
        self.contests.stop()
        for table in self:
            self.unfollow(table)

    async def enter(self, row: TableRow, after: int) -> FollowedTable:
        """Make a table the main one, and send what has happened there since the version `after`."""
        table = self.main = self.follow(row, after)
        await self._node.feed.catch_up(table_stream(row.id))
        return table

    async def enter_tournament(self, row: TableRow, after: int) -> None:
        self.contests.follow(row, after)
        await self._node.feed.catch_up(table_stream(row.id))

    def hear(self, table: FollowedTable, events: Sequence[Event]) -> None:
        me, routine = self._player.id, as_routine(events)
        if routine and not table.on_turn and me not in routine.addressed:
            self._send(TableEvents(table, routine.public, routine.memo))
            return
        seen, leaving = [], False
        for event in events:
            if event.to is not None and me not in event.to:
                continue
            if is_heeded(type(event)):
                if isinstance(event, Prompt):
                    table.turn, table.on_turn = event.turn, True
                elif isinstance(event, (Left, Closed)):
                    leaving |= self._parts_from(table, event)
                elif self._node.shutdown.forestalls(event):
                    continue
                elif event.seats(me):
                    table.watching = False
            elif table.on_turn and event.ends_turn(me):
                table.on_turn, table.turn_ended_at = False, self._node.clock.now()
            seen.append(event)
        self._send(TableEvents(table, seen))
        if leaving:
            self.unfollow(table)

    def _parts_from(self, table: FollowedTable, event: Left | Closed) -> bool:
        if isinstance(event, Left) and event.player.id != self._player.id:
            return False
        if event.why == "busted":
            table.watching, table.on_turn = True, False
            return False
        if event.why in ("moved", "broken") and is_in_tournament(table.id):
            if isinstance(event, Closed) and event.next_table and table.watching:
                self._node.tasks.spawn(self.contests.go_to(event.next_table, seated=False))
            if self.main is table and (isinstance(event, Left) or event.next_table):
                self.main = None  # until they reach the next
        elif not table.watching:
            self.lost_seat |= takes_seat(event, self._player.id)
            service = self._node.services[table.kind]
            if isinstance(event, Closed) and (opening := service.sequel(self._player, table.id, event)):
                self._node.tasks.spawn(self.move_on(opening))
        return True

    async def move_on(self, opening: Awaitable[TableRow]) -> None:
        try:
            await self.enter(await opening, 0)
        except Refusal as refusal:
            self._send(refusal)

    async def return_to_seats(self) -> None:
        """At login."""
        node, me = self._node, self._player.id
        await self.contests.start()
        await self.contests.return_to_own()
        lives = await node.tables.of_caller(me)
        for tournament in [] if lives else list(self.tournaments.values()):
            with suppress(TableClosed):
                self.show(await node.tables.fresh(tournament.id))
        if not lives and self.guest_of:
            live = await node.tables.load(self.guest_of)
            if self.tournaments:
                self.watch(live)
            else:
                await self._seat_guest(live)
        elif not lives and not self.tournaments:
            self._send(Unseated())
        for live in lives:
            self.follow(live.row, live.row.version)
        for live in lives:
            await self.enter(live.row, live.row.version)
            self._send(Reseated(live.row.number))
            with suppress(TableClosed):
                await node.runner.act(live.row.id, Return(me))
                self.show(await node.tables.load(live.row.id))
        if len(lives) > 1 and self.main:
            self._send(MainTable(self.main.number, changed=False))

    # Looking.

    def own(self, number: int | None = None) -> FollowedTable:
        """One that they follow: by its number, or else the main one."""
        if table := self.main if number is None else self.by_number.get(number):
            return table
        if number is not None:
            raise Refusal(
                f"You aren't at table {number}. SCAN lists the tables, and JOIN takes a seat.",
                code=Code.NOT_FOUND,
            )
        if not self.by_number:
            raise Refusal(
                "You aren't at a table. START opens one, and SCAN lists those you can JOIN.",
                code=Code.NOT_FOUND,
            )
        choices = listed([f"MAIN {number}" for number in self.by_number], "or")
        raise Refusal(
            f"You have no main table. Put a table's number before the command, or type {choices}.",
            code=Code.WHICH_TABLE,
        )

    async def find(self, number: int | None = None) -> Live:
        """Any table that they may know of, by its number, or else the main one."""
        node = self._node
        live: Live | None
        if number is None:
            live = await node.tables.load(self.own().id)
        elif self.guest_of:
            live = next((live for live in await self.private() if live.row.number == number), None)
            if live is None:
                raise GuestStrayed
        else:
            owner = next((each for each in node.services.values() if number in each.reserved()), None)
            live = await (owner.open_reserved(number) if owner else node.tables.by_number(number))
        if not (live.is_known_to(self._player.id) or await node.accounts.is_sysop(self._player.id)):
            raise NoSuchTable(live.row.number)
        return (
            await node.tables.load(live.row.id) if await node.services[live.row.kind].update(live) else live
        )

    async def find_tournament(self, number: int | None = None) -> Live:
        return await self.contests.find(number)

    async def open_tournaments(self) -> list[Live]:
        return await self.contests.all_open()

    async def all_open(self) -> list[Live]:
        """That they may know of."""
        node, me = self._node, self._player.id
        if self.guest_of:
            return await self.private()
        lives = await node.tables.all_open()
        for service in node.services.values():
            lives = await service.with_reserved(lives)
        known = [live for live in lives if live.is_known_to(me)]
        return lives if len(known) < len(lives) and await node.accounts.is_sysop(me) else known

    async def private(self) -> list[Live]:
        """Those whose codes they have given."""
        lives = await self._node.tables.all_open()
        return [live for live in lives if live.row.code and live.is_known_to(self._player.id)]

    async def open_to_join(self) -> list[Live]:
        """Those that a JOIN with no number could mean, any that they sit at included."""
        if self.guest_of:
            return await self.private()
        games, me = self._node.games, self._player.id
        lives = await self._node.tables.all_open()
        lives = [live for live in lives if not is_in_tournament(live.row.id)]
        return [live for live in lives if games[live.row.kind].joined == "freely" and live.is_known_to(me)]

    def show(self, live: Live) -> None:
        self.note_shown(live)
        self._send(TableShown(live.row.number, live.row.kind, live.view(self._player.id)))

    def note_shown(self, live: Live) -> None:
        """They have been shown the table as it stands, so they can answer any prompt in it."""
        turn = live.game.turn_of(live.state, self._player.id)
        if turn is not None and (table := self.by_number.get(live.row.number)):
            table.turn, table.on_turn = turn, True

    def waiting_elsewhere(self) -> list[int]:
        """The tables whose clocks run for them, while the main one has no move for them to make."""
        if self.main is None or self.main.on_turn:
            return []
        machines = self._node.tables.games
        return [table.number for table in self if table.on_turn and machines[table.kind].timed]

    # Acting.

    async def move(self, table: FollowedTable, action: Action) -> None:
        """An action that has a `turn`. It is given the one named, or the last that they were shown."""
        turn = (table.turn or 0) if self.turn_named is None else self.turn_named
        try:
            await self._node.runner.act(table.id, structs.replace(action, turn=turn))
        except Refusal as refusal:
            refusal.code = Code.ILLEGAL_MOVE if refusal.code is Code.INVALID else refusal.code
            raise

    async def top_up(self) -> None:
        if chips := await self._node.accounts.top_up(self._player.id):
            self._send(ToppedUp(chips))

    async def join(self, live: Live, buy_in: int | None = None) -> None:
        row = live.row
        await self.top_up()
        if _is_tournament(row):
            await self._register(live, buy_in)
            return
        was_here = row.number in self
        table = self.follow(row, row.version)
        try:
            await self._node.services[row.kind].sit(self._player, live, buy_in)
        except Exception:
            if not was_here:
                self.unfollow(table)
            raise
        if row.number in self:
            # At a private table they may have to wait for the host's word.
            seated = not table.private or self._player.id in await self._node.store.tables.members(row.id)
            self.main, table.watching = table, not seated

    async def _register(self, live: Live, buy_in: int | None) -> None:
        was_here = -live.row.number in self.tournaments
        tournament = self.contests.follow(live.row, live.row.version)
        try:
            await self._node.tournaments.sit(self._player, live, buy_in)
        except Exception:
            if not was_here:
                self.contests.unfollow(tournament)
            raise

    async def _seat_guest(self, live: Live) -> None:
        try:
            self._node.cardroom.invitations.require_night(live)
            await self.join(live)
        except Refusal as refusal:
            self._send(refusal)
            self.watch(live)

    def watch(self, live: Live) -> FollowedTable:
        """It becomes the main table, unless they sit at that one."""
        row, most = live.row, self._node.settings.limits.seats_per_caller
        if _is_tournament(row):
            return self.contests.watch(live)
        if table := self.by_number.get(row.number):
            raise Refusal(f"You are already {'watching' if table.watching else 'at'} table {row.number}.")
        if sum(table.watching for table in self) >= most:
            raise Refusal(
                f"You are watching {most} tables, which is the limit. QUIT one first.", code=Code.OVER_LIMIT
            )
        table = self.follow(row, row.version)
        table.watching = True
        if self.main is None or self.main.watching:
            self.main = table
        self._node.tasks.spawn(self._node.feed.catch_up(table_stream(row.id)))
        return table

    async def leave(self, table: FollowedTable) -> None:
        if table.watching:
            self._send(StoppedWatching(table.number))
            self.unfollow(table)
            if tournament := self.contests.of(table.id):
                await self.contests.drop_unless_in(tournament)
            elif table.private:
                await self._node.services[table.kind].stop_watching(
                    self._player, await self._node.tables.load(table.id)
                )
        else:
            await self._node.runner.act(table.id, Leave(self._player.id))

    async def leave_seats(self) -> None:
        await self._node.runner.tell_tables_of(self._player.id, Leave(self._player.id))

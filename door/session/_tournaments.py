"""The tournaments that one person follows, and the seats that these give them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from door.errors import Code, Refusal
from door.games._ids import home_of, is_in_tournament
from door.games.contract import Closed, Event, Player
from door.games.tournament.events import SeatGiven, Unregistered
from door.messages.news import SeatedInTournament
from door.services.node import Node
from door.services.runtime import Listener, inbox
from door.services.tables import GuestStrayed, Live, TableClosed
from door.services.tournaments import NoSuchTournament
from door.session._chat import SessionChat
from door.session._news import FollowedTable, Sink, TableEvents
from door.store.records import TableRow, table_stream


class Tables(Protocol):
    """What is needed of `SessionTables`."""

    main: FollowedTable | None
    guest_of: int | None
    by_number: dict[int, FollowedTable]

    def follow(self, row: TableRow, after: int) -> FollowedTable: ...
    def unfollow(self, table: FollowedTable) -> None: ...
    def show(self, live: Live) -> None: ...


class SessionTournaments:
    """A tournament is followed as a table is, but no command is addressed to it by a table's number."""

    def __init__(self, node: Node, player: Player, send: Sink, chat: SessionChat, tables: Tables) -> None:
        self._node, self._player, self._send, self._chat, self._tables = node, player, send, chat, tables
        self._listeners: dict[FollowedTable, Listener] = {}
        self._moving = asyncio.Lock()  # keeps their seats in the order given
        self._open = True
        self.by_number: dict[int, FollowedTable] = {}

    async def start(self) -> None:
        await self._node.feed.follow_from_now([inbox(self._player.id)], self._hear_inbox)

    def stop(self) -> None:
        self._open = False
        self._node.feed.unfollow(inbox(self._player.id), self._hear_inbox)
        for tournament in list(self.by_number.values()):
            self.unfollow(tournament)

    def follow(self, row: TableRow, after: int) -> FollowedTable:
        if followed := self.by_number.get(-row.number):
            return followed
        followed = FollowedTable(row.id, row.number, row.kind, row.practice, private=row.practice)
        if self._open:
            self.by_number[-row.number] = followed
            listener = self._listeners[followed] = partial(self._hear, followed)
            self._node.feed.follow(table_stream(row.id), listener, after)
            self._chat.enter_table(row.id)
        return followed

    def unfollow(self, tournament: FollowedTable) -> None:
        if listener := self._listeners.pop(tournament, None):
            self._node.feed.unfollow(table_stream(tournament.id), listener)
            self._chat.leave_table(tournament.id)
            del self.by_number[-tournament.number]

    def of(self, table_id: int) -> FollowedTable | None:
        """The followed one that a table is in."""
        return next((each for each in self.by_number.values() if each.id == home_of(table_id)), None)

    def _hear(self, tournament: FollowedTable, events: Sequence[Event]) -> None:
        me = self._player.id
        self._send(TableEvents(tournament, [event for event in events if event.to is None or me in event.to]))
        for event in events:
            left = isinstance(event, Unregistered) and event.player.id == me and not tournament.private
            if isinstance(event, Closed):
                self.unfollow(tournament)
            elif left:
                self._node.tasks.spawn(self.drop_unless_in(tournament))

    async def drop_unless_in(self, tournament: FollowedTable) -> None:
        """Its host and its players go on hearing of it."""
        with suppress(TableClosed):
            state, me = (await self._node.tables.fresh(tournament.id)).state, self._player.id
            playing = me in (state.entrants if state.phase == "open" else state.players_left)
            if not (playing or self._tables.guest_of or (state.host and state.host.id == me)):
                self.unfollow(tournament)

    async def follow_that_of(self, table_id: int) -> None:
        with suppress(TableClosed):
            row = (await self._node.tables.fresh(home_of(table_id))).row
            self.follow(row, row.version)

    async def return_to_own(self) -> None:
        for live in await self._node.tournaments.entered_by(self._player.id):
            self.follow(live.row, live.row.version)

    # Seats.

    def _hear_inbox(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, SeatGiven):
                self._node.tasks.spawn(self.go_to(event.table_id, seated=True))

    async def go_to(self, table_id: int, *, seated: bool) -> None:
        """To a seat, or else to watch. By now they may have been moved on from it."""
        node, tables = self._node, self._tables
        async with self._moving:
            with suppress(TableClosed):
                live = await node.tables.fresh(table_id)
                if not self._open or seated != self._sits_at(live):
                    return
                was_main = tables.main
                for other in list(tables.by_number.values()):
                    if other.watching and other.id != table_id and home_of(other.id) == home_of(table_id):
                        tables.main = None if tables.main is other else tables.main
                        tables.unfollow(other)
                table = tables.follow(live.row, live.row.version)
                table.watching = not seated
                main = tables.main
                if main is None or (seated and (home_of(main.id) == home_of(table_id) or not main.on_turn)):
                    tables.main = table
                if seated or was_main is not table:
                    number = live.state.duty.briefing.number
                    self._send(SeatedInTournament(number, table.number, seated, tables.main is table))
                await self._show(table)

    async def _show(self, table: FollowedTable) -> None:
        """If others on this node were following it, its events so far won't come again."""
        try:
            await self._node.feed.catch_up(table_stream(table.id))
            live = await self._node.tables.fresh(table.id)
        except TableClosed:
            self._tables.unfollow(table)
            return
        if table.watching or self._sits_at(live):
            self._tables.show(live)
        else:
            self._tables.unfollow(table)

    def _sits_at(self, live: Live) -> bool:
        return self._player.id in live.game.callers(live.state)

    def watch(self, live: Live) -> FollowedTable:
        """With one of its tables, if it has begun."""
        followed = self.follow(live.row, live.row.version)
        if live.state.tables and self._player.id not in live.state.players_left:
            self._node.tasks.spawn(self.go_to(min(live.state.tables), seated=False))
        return followed

    # Looking.

    async def find(self, number: int | None) -> Live:
        """By its number, or else that of the main table, or else the last that they came to."""
        main = self._tables.main
        if number is None and main and is_in_tournament(main.id):
            return await self._node.tournaments.by_id(home_of(main.id))
        if number is None and not self.by_number:
            raise Refusal(
                "You aren't in a tournament. TOURNAMENTS lists them, and START SNG opens one.",
                code=Code.NOT_FOUND,
            )
        number = list(self.by_number)[-1] if number is None else number
        live = await self._node.tournaments.by_number(number)
        if self._tables.guest_of not in (None, live.row.id):
            raise GuestStrayed
        if not (self._knows(live) or await self._node.accounts.is_sysop(self._player.id)):
            raise NoSuchTournament(number)
        return live

    async def all_open(self) -> list[Live]:
        """That they may know of."""
        lives, guest_of = await self._node.tournaments.all_open(), self._tables.guest_of
        known = [live for live in lives if self._knows(live) and guest_of in (None, live.row.id)]
        sysop = len(known) < len(lives) and await self._node.accounts.is_sysop(self._player.id)
        return lives if sysop else known

    def _knows(self, live: Live) -> bool:
        return live.state.night is None or live.state.night.admits(self._player.id)

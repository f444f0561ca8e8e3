"""One command being carried out: who typed it, and for which table."""

from dataclasses import dataclass
from typing import Any

from commands.caller import Caller
from commands.grammar import Grammar
from door.errors import Code, Refusal
from door.games.contract import Player
from door.games.poker.game import Poker
from door.games.poker.view import TableView
from door.screen.front import Front
from door.screen.marks import Style, styled
from door.services.node import Node
from door.services.tables import Live
from door.session import FollowedTable, SessionChat, SessionTables


@dataclass(slots=True)
class Request:
    caller: Caller
    grammar: Grammar
    number: int | None  # the table named before the verb
    line: str
    addressed: int | None = None  # the table that the command turned out to be for
    may_chat: bool = True  # if the line is no command
    verb: str = ""  # once the line has been read

    @property
    def node(self) -> Node:
        return self.caller.node

    @property
    def player(self) -> Player:
        return self.caller.player

    @property
    def tables(self) -> SessionTables:
        return self.caller.session.tables

    @property
    def chat(self) -> SessionChat:
        return self.caller.session.chat

    def say(self, text: str) -> None:
        self.caller.say(text)

    def refuse(self, reason: object) -> None:
        text = styled(Style.WARNING, reason)
        if self.addressed is not None and self.addressed in self.tables:
            self.caller.say_at(self.addressed, text)
        else:
            self.say(text)

    def named(self, number: int | None) -> int | None:
        """The table named before the verb or after it."""
        if number is None:
            return self.number
        if self.number not in (None, number):
            raise Refusal(
                f"That names two tables, {self.number} and {number}. Give just one.", code=Code.WHICH_TABLE
            )
        return number

    def followed(self, number: int | None = None) -> FollowedTable:
        """The caller's own table that the command is for."""
        table = self.tables.own(self.named(number))
        self.addressed = table.number
        return table

    def followed_of(self, kind: str) -> FollowedTable:
        table = self.followed()
        self._require_kind(table.number, table.kind, kind)
        return table

    async def table(self, number: int | None = None) -> Live:
        """The table that the command is for, which needn't be the caller's if it is named."""
        number = self.named(number)
        self.addressed = self.tables.own().number if number is None else number
        return await self.tables.find(number)

    async def table_of(self, kind: str, number: int | None = None) -> Live:
        table = await self.table(number)
        self._require_kind(table.row.number, table.row.kind, kind)
        return table

    def _require_kind(self, number: int, kind: str, wanted: str) -> None:
        if kind != wanted:
            front = self.caller.front
            raise Refusal(f"That is for {front(wanted).title}, and table {number} plays {front(kind).title}.")

    async def view(self, number: int | None = None) -> TableView:
        view: TableView = (await self.table_of(Poker.kind, number)).view(self.player.id)
        return view

    async def front(self, number: int | None = None) -> tuple[Front, Any]:
        """A table of any game: how it is shown, and the caller's view of it."""
        table = await self.table(number)
        return self.caller.front(table.row.kind), table.view(self.player.id)

    async def is_sysop(self) -> bool:
        return await self.node.accounts.is_sysop(self.player.id)

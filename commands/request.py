"""One command being carried out: who typed it, and for which table."""

import re
from dataclasses import dataclass
from typing import Any

from commands.caller import Caller, Spot
from commands.grammar import Grammar
from door.errors import Refusal
from door.games.contract import Player
from door.games.poker.game import Poker
from door.games.poker.view import TableView
from door.games.video.game import VideoPoker
from door.screen.front import Front
from door.screen.fronts import FRONTS
from door.screen.marks import Style, styled
from door.screen.words import listed
from door.services.node import Node
from door.services.tables import Live


@dataclass(slots=True)
class Request:
    caller: Caller
    grammar: Grammar
    number: int | None  # the table named before the verb
    line: str
    addressed: int | None = None  # the table that the command turned out to be for

    @property
    def node(self) -> Node:
        return self.caller.node

    @property
    def player(self) -> Player:
        return self.caller.player

    def say(self, text: str) -> None:
        self.caller.say(text)

    def refuse(self, reason: object) -> None:
        text = styled(Style.WARNING, reason)
        if self.addressed is not None and self.addressed in self.caller.spots:
            self.caller.say_at(self.addressed, text)
        else:
            self.say(text)

    def named(self, number: int | None) -> int | None:
        """The table named before the verb or after it."""
        if number is None:
            return self.number
        if self.number not in (None, number):
            raise Refusal(f"That names two tables, {self.number} and {number}. Give just one.")
        return number

    def spot(self, number: int | None = None) -> Spot:
        """The caller's own table that the command is for."""
        number = self.named(number)
        spots = self.caller.spots
        if spot := self.caller.main if number is None else spots.get(number):
            self.addressed = spot.number
            return spot
        if number is not None:
            raise Refusal(f"You aren't at table {number}. SCAN lists the tables, and JOIN takes a seat.")
        if not spots:
            raise Refusal("You aren't at a table. START opens one, and SCAN lists those you can JOIN.")
        choices = listed([f"MAIN {number}" for number in spots], "or")
        raise Refusal(f"You have no main table. Put a table's number before the command, or type {choices}.")

    def require_no_doubt(self) -> None:
        """A move for the main table, out of turn, may be meant for another that is waiting."""
        main, games = self.caller.main, self.node.tables.games
        if self.number is not None or main is None or main.on_turn:
            return
        spots = self.caller.spots.values()
        if waiting := [spot.number for spot in spots if spot.on_turn and games[spot.kind].timed]:
            move = re.sub(r"^\s*/?\s*(poker\s+)?", "", self.line, flags=re.IGNORECASE).strip().upper()
            choices = listed([f"{number} {move}" for number in (*waiting, main.number)], "or")
            doubt = f"It is your turn at table {waiting[0]}, not at table {main.number}."
            raise Refusal(f"{doubt} Which table? Type {choices}.")

    async def table(self, number: int | None = None) -> Live:
        """The table that the command is for, which needn't be the caller's if it is named."""
        number = self.named(number)
        if number is None:
            live = await self.node.tables.load(self.spot().id)
        else:
            self.addressed = number
            live = await self.node.casino.by_number(number)
        if live.row.kind == VideoPoker.kind and await self.node.arcade.update(live):
            return await self.node.tables.load(live.row.id)
        return live

    async def table_of(self, kind: str, number: int | None = None) -> Live:
        table = await self.table(number)
        _require_kind(table.row.number, table.row.kind, kind)
        return table

    def spot_of(self, kind: str) -> Spot:
        spot = self.spot()
        _require_kind(spot.number, spot.kind, kind)
        return spot

    async def view(self, number: int | None = None) -> TableView:
        view: TableView = (await self.table_of(Poker.kind, number)).view(self.player.id)
        return view

    async def front(self, number: int | None = None) -> tuple[Front, Any]:
        """A table of any game: how it is shown, and the caller's view of it."""
        table = await self.table(number)
        return FRONTS[table.row.kind], table.view(self.player.id)

    async def is_sysop(self) -> bool:
        return await self.node.accounts.is_sysop(self.player.id)


def _require_kind(number: int, kind: str, wanted: str) -> None:
    if kind != wanted:
        raise Refusal(f"That is for {FRONTS[wanted].title}, and table {number} plays {FRONTS[kind].title}.")

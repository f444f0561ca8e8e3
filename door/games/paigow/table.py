"""The state of a pai gow table."""

from copy import copy
from typing import Self

from msgspec import Struct

from door.errors import Code, Refusal
from door.games.contract import Player
from door.games.paigow.payouts import Wagers
from door.games.paigow.round import Entry, Setup, Showdown
from door.settings.casino import CasinoTable


class Seat(Struct, omit_defaults=True):
    player: Player
    place: int
    wallet: int  # as last seen
    wagers: Wagers = Wagers()  # the ledger holds them at this table
    leaving: bool = False  # once the round is paid
    rounds: int = 0
    net: int = 0


class Table(Struct, kw_only=True, omit_defaults=True):
    id: int
    number: int
    config: CasinoTable
    seats: list[Seat] = []
    setup: Setup | None = None  # of the round in play
    entries: tuple[Entry, ...] = ()
    last: Showdown | None = None  # stays on the felt until the next deal
    deadline: float | None = None  # for betting, or for setting
    warnings: int = 0
    rounds: int = 0

    @property
    def unset(self) -> list[Seat]:
        """Those in the round whose hands are still to be set."""
        done = {entry.player for entry in self.entries}
        return [s for s in self.seats if self.setup and s.wagers.main and s.player.id not in done]

    def seat_of(self, player: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player.id == player), None)

    def require_seat(self, player: int) -> Seat:
        if seat := self.seat_of(player):
            return seat
        raise Refusal(
            f"You aren't seated at table {self.number}. JOIN {self.number} takes a seat.", code=Code.NOT_FOUND
        )

    def copy(self) -> Self:
        twin = copy(self)
        twin.seats = [copy(seat) for seat in self.seats]
        return twin

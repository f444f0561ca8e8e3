"""What can be asked of a pai gow table, beyond the actions that every game takes."""

from typing import Literal

from door.cards.card import Cards
from door.games.contract import Action, Player
from door.settings.casino import CasinoTable

BetKind = Literal["main", "fortune", "push_ace"]


class Reconfigure(Action, frozen=True):
    """Take up the sysop's settings, unless wagers are out. None closes the table."""

    config: CasinoTable | None


class TakeSeat(Action, frozen=True):
    player: Player
    wallet: int


class Wager(Action, frozen=True):
    player: int
    kind: BetKind
    chips: int
    wallet: int

    def amounts(self) -> tuple[int, ...]:
        return (self.chips,)


class Unbet(Action, frozen=True):
    player: int
    kind: BetKind | None  # None is all of them


class Stop(Action, frozen=True):
    player: int


class SetHand(Action, frozen=True):
    """Two cards for the low hand, or five for the high. With none, the house way."""

    player: int
    positions: tuple[int, ...] = ()
    cards: Cards = ()
    turn: int | None = None

"""What callers can ask of a poker table, beyond the actions that every game takes."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from door.cards.card import Cards
from door.games.contract import Action, Player
from door.games.poker._night_events import PlanKind, Switch
from door.games.poker._orders import Briefing, Order
from door.games.poker.moves import Move
from door.games.poker.rules import AMOUNTS, Rules
from door.games.poker.table import Chair, Style


class BuyIn(Action, frozen=True):
    player: Player
    chips: int | None  # None asks for the table's default
    wallet: int
    most: int  # the sysop's limit on any amount

    def amounts(self) -> tuple[int, ...]:
        return (self.chips or 0,)


class Join(BuyIn, frozen=True):
    style: Style = Style()


class Rebuy(BuyIn, frozen=True):
    pass


class Play(Action, frozen=True):
    player: int
    move: Move
    turn: int | None  # the last that this player was shown

    def amounts(self) -> tuple[int, ...]:
        return (getattr(self.move, "chips", None) or 0,)


class Size(NamedTuple):
    kind: Literal["pot", "times", "min", "max"]
    factor: float = 1  # of the pot, or of the bet


class PlaySized(Action, frozen=True):
    player: int
    size: Size
    opening: bool  # a BET, rather than a RAISE
    turn: int | None


class PlayNext(Action, frozen=True):
    player: int
    kind: PlanKind | None  # None takes it back
    chips: int = 0


class Show(Action, frozen=True):
    player: int
    positions: tuple[int, ...] = ()
    cards: Cards = ()


class Straddle(Action, frozen=True):
    player: int


class Rabbit(Action, frozen=True):
    player: int


class Pick(Action, frozen=True):
    player: int
    variant: Rules


class SetStyle(Action, frozen=True):
    player: int
    style: Style


class GiveCode(Action, frozen=True):
    player: Player
    code: str


class Withdraw(Action, frozen=True):
    """Take back any request for a seat."""

    player: int


class Obey(Action, frozen=True):
    """A tournament's orders. `chairs` has what is known of those whom it seats."""

    orders: tuple[Order, ...]
    briefing: Briefing
    chairs: Mapping[int, Chair]


class SitOut(Action, frozen=True):
    player: int


class SitIn(Action, frozen=True):
    player: int
    later: bool = False  # wait for the big blind, rather than post one


class DealerAction(Action, frozen=True):
    by: Player
    sysop: bool


class PassDealer(DealerAction, frozen=True):
    name: str | None  # None puts the role down


class TakeDealer(DealerAction, frozen=True):
    pass


class Configure(DealerAction, frozen=True):
    changes: dict[str, object]

    def amounts(self) -> tuple[int, ...]:
        return tuple(
            value for key, value in self.changes.items() if key in AMOUNTS and isinstance(value, int)
        )


class ChangeGame(DealerAction, frozen=True):
    variant: Rules


class Hurry(DealerAction, frozen=True):
    deal_only: bool = False  # DEAL never hurries a player


class Hold(DealerAction, frozen=True):
    pass


class Unhold(DealerAction, frozen=True):
    pass


class Rotate(DealerAction, frozen=True):
    games: tuple[Rules, ...]  # none for dealer's choice
    usual: Rules  # the table's present game, at its usual stakes


class HostAction(DealerAction, frozen=True):
    """For a private table."""


class PassHost(HostAction, frozen=True):
    name: str


class Flip(HostAction, frozen=True):
    switch: Switch
    on: bool


class Admit(HostAction, frozen=True):
    name: str | None  # None admits all who wait


class Boot(HostAction, frozen=True):
    name: str


class NewCode(HostAction, frozen=True):
    code: str


class Stake(HostAction, frozen=True):
    name: str
    chips: int
    most: int  # the sysop's limit on any amount

    def amounts(self) -> tuple[int, ...]:
        return (abs(self.chips),)


class SetLevels(HostAction, frozen=True):
    seconds: int  # 0 stops them


class EndNight(HostAction, frozen=True):
    for_good: bool = False

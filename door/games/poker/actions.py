"""What callers can ask of a poker table, beyond the actions that every game takes."""

from door.games.contract import Action, Player
from door.games.poker.moves import Move
from door.games.poker.rules import AMOUNTS, Rules


class BuyIn(Action, frozen=True):
    player: Player
    chips: int | None  # None asks for the table's default
    wallet: int
    most: int  # the sysop's limit on any amount

    def amounts(self) -> tuple[int, ...]:
        return (self.chips or 0,)


class Join(BuyIn, frozen=True):
    pass


class Rebuy(BuyIn, frozen=True):
    pass


class Play(Action, frozen=True):
    player: int
    move: Move
    turn: int | None  # the last that this player was shown

    def amounts(self) -> tuple[int, ...]:
        return (getattr(self.move, "chips", None) or 0,)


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

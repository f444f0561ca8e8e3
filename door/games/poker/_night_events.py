"""What happens at a private table, and the events of any table's comforts."""

from typing import Literal

from msgspec import Struct

from door.games.contract import Event, Player
from door.games.poker.rules import Rules

PlanKind = Literal["check", "check/fold", "call", "call any"]
Switch = Literal["approving", "locked", "paused"]


class LedgerRow(Struct, frozen=True, array_like=True):
    player: Player
    bought: int
    cashed: int
    stack: int  # with what they have in a pot that isn't paid yet

    @property
    def net(self) -> int:
        return self.stack + self.cashed - self.bought


class Payment(Struct, frozen=True, array_like=True):
    payer: Player
    payee: Player
    chips: int


class Ledger(Struct, frozen=True):
    night: int
    rows: tuple[LedgerRow, ...]  # the biggest winner first
    payments: tuple[Payment, ...]  # that would square it up

    @property
    def total(self) -> int:
        return sum(row.net for row in self.rows)


class CodeSet(Event, frozen=True, tag="night.code_set"):
    code: str
    replaced: bool = False


class NightBegan(Event, frozen=True, tag="night.began"):
    number: int


class NightEnding(Event, frozen=True, tag="night.ending"):
    by: Player


class NightEnded(Event, frozen=True, tag="night.ended"):
    ledger: Ledger


class HostChanged(Event, frozen=True, tag="night.host_changed"):
    host: Player


class Switched(Event, frozen=True, tag="night.switched"):
    by: Player
    switch: Switch
    on: bool


class Asked(Event, frozen=True, tag="night.asked"):
    player: Player
    chips: int
    rebuy: bool
    host: Player


class Admitted(Event, frozen=True, tag="night.admitted"):
    by: Player
    player: Player

    def seats(self, player: int) -> bool:
        return self.player.id == player


class NotAdmitted(Event, frozen=True, tag="night.not_admitted"):
    player: Player
    reason: str  # worded for the player


class Booted(Event, frozen=True, tag="night.booted"):
    by: Player
    player: Player
    after_hand: bool


class Staked(Event, frozen=True, tag="night.staked"):
    by: Player
    player: Player
    chips: int
    mid_hand: bool


class LevelsSet(Event, frozen=True, tag="night.levels_set"):
    by: Player
    seconds: int


class LevelRose(Event, frozen=True, tag="night.level_rose"):
    rules: Rules


class BankOpened(Event, frozen=True, tag="poker.bank_opened"):
    player: Player
    seconds: int


class TimedOut(Event, frozen=True, tag="poker.timed_out"):
    player: Player
    tournament: bool = False  # where they go on posting


class Away(Event, frozen=True, tag="poker.away"):
    """From a tournament, which they stay in."""

    player: Player
    back: bool = False


class Redealing(Event, frozen=True, tag="poker.redealing"):
    """A tournament's hand is void, and its stacks stand as they did before it."""


class Planned(Event, frozen=True, tag="poker.planned"):
    kind: PlanKind | None  # None takes it back
    chips: int = 0


class PlanLapsed(Event, frozen=True, tag="poker.plan_lapsed"):
    kind: PlanKind
    price: int | None  # the new one; None if the betting round ended


class WillStraddle(Event, frozen=True, tag="poker.will_straddle"):
    on: bool


class TwiceOffered(Event, frozen=True, tag="poker.twice_offered"):
    seconds: int


class RotationSet(Event, frozen=True, tag="poker.rotation_set"):
    by: Player
    titles: tuple[str, ...]  # none for dealer's choice


class PickWanted(Event, frozen=True, tag="poker.pick_wanted"):
    player: Player
    seconds: int


class GameChanged(Event, frozen=True, tag="poker.game_changed"):
    rules: Rules
    picker: Player | None = None


ALL: tuple[type[Event], ...] = (
    *(CodeSet, NightBegan, NightEnding, NightEnded, HostChanged, Switched, Asked, Admitted, Booted, Staked),
    *(
        NotAdmitted,
        LevelsSet,
        LevelRose,
        BankOpened,
        TimedOut,
        Away,
        Redealing,
        Planned,
        PlanLapsed,
        WillStraddle,
        TwiceOffered,
    ),
    *(RotationSet, PickWanted, GameChanged),
)

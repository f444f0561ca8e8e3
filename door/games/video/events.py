"""What happens at a machine. Only the undrawn cards are secret, and no event holds them."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from door.cards.card import Cards
from door.games.contract import Event, Player, Prompt
from door.games.video.paytable import PayTable

MISTAKE_PARTS = 1000  # of a chip, in the tallies


class Figures(Struct, frozen=True, omit_defaults=True):
    hands: int = 0
    wins: int = 0
    bet: int = 0
    paid: int = 0
    mistakes: float = 0  # chips given up, on average, by holds worse than the best
    seconds: float = 0

    @classmethod
    def of_tallies(cls, tallies: Mapping[str, int]) -> Self:
        return cls(
            **{name: tallies.get(f"video.{name}", 0) for name in ("hands", "wins", "bet", "paid")},
            mistakes=tallies.get("video.mistakes", 0) / MISTAKE_PARTS,
            seconds=tallies.get("video.milliseconds", 0) / 1000,
        )


class MachineOn(Event, frozen=True, tag="video.machine_on"):
    table: PayTable
    unit_chips: int
    units: int
    funds: int
    pool: int | None  # None where the machine isn't linked


class PaysChanged(Event, frozen=True, tag="video.pays_changed"):
    table: PayTable
    unit_chips: int


class UnitsSet(Event, frozen=True, tag="video.units_set"):
    player: Player
    units: int
    chips: int


class CreditsReset(Event, frozen=True, tag="video.credits_reset"):
    credits: int


class VideoDealt(Event, frozen=True, tag="video.dealt"):
    hand_id: int
    player: Player
    game: str
    wager: int
    cards: Cards
    line: str


class HoldWanted(Prompt, frozen=True, tag="video.hold_wanted"):
    pass


class VideoDrawn(Event, frozen=True, tag="video.drawn"):
    player: Player
    held: Cards
    cards: Cards
    line: str
    why_nothing: str
    wager: int
    pay: int
    jackpot: int = 0
    by_house: bool = False

    def ends_turn(self, player: int) -> bool:
        return True


class DealWanted(Event, frozen=True, tag="video.deal_wanted"):
    funds: int


class MachineOff(Event, frozen=True, tag="video.machine_off"):
    figures: Figures
    idle: bool = False


ALL: tuple[type[Event], ...] = (
    *(MachineOn, PaysChanged, UnitsSet, CreditsReset),
    *(VideoDealt, HoldWanted, VideoDrawn, DealWanted, MachineOff),
)

"""What happens at a machine. Only the undrawn cards are secret, and no event holds them."""

from msgspec import Struct

from door.cards.card import Cards
from door.games.contract import Event, Player, Prompt
from door.games.video.paytable import PayTable


class Figures(Struct, frozen=True, omit_defaults=True):
    hands: int = 0
    wins: int = 0
    bet: int = 0
    paid: int = 0
    mistakes: float = 0  # chips given up, on average, by holds worse than the best
    seconds: float = 0


class MachineOn(Event, frozen=True):
    table: PayTable
    unit_chips: int
    units: int
    funds: int
    pool: int | None  # None where the machine isn't linked


class PaysChanged(Event, frozen=True):
    table: PayTable
    unit_chips: int


class UnitsSet(Event, frozen=True):
    player: Player
    units: int
    chips: int


class CreditsReset(Event, frozen=True):
    credits: int


class VideoDealt(Event, frozen=True):
    hand_id: int
    player: Player
    game: str
    wager: int
    cards: Cards
    line: str


class HoldWanted(Prompt, frozen=True):
    pass


class VideoDrawn(Event, frozen=True):
    player: Player
    held: Cards
    cards: Cards
    line: str
    why_nothing: str
    wager: int
    pay: int
    jackpot: int = 0
    by_house: bool = False


class DealWanted(Event, frozen=True):
    funds: int


class MachineOff(Event, frozen=True):
    figures: Figures
    idle: bool = False


ALL: tuple[type[Event], ...] = (
    *(MachineOn, PaysChanged, UnitsSet, CreditsReset),
    *(VideoDealt, HoldWanted, VideoDrawn, DealWanted, MachineOff),
)

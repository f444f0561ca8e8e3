"""What happens at a pai gow table. An event with hidden cards in it always names its audience."""

from door.cards.card import Cards
from door.games.contract import Event, Player, Prompt
from door.games.paigow.actions import BetKind
from door.games.paigow.payouts import Wagers
from door.games.paigow.round import Cause, Showdown, Showing
from door.settings.casino import CasinoTable


class SeatTaken(Event, frozen=True):
    player: Player
    config: CasinoTable
    mid_round: bool = False


class FeltChanged(Event, frozen=True):
    config: CasinoTable


class Wagered(Event, frozen=True):
    player: Player
    kind: BetKind
    chips: int
    ready: bool


class WagersReturned(Event, frozen=True):
    player: Player
    wagers: Wagers
    sits_out: bool = False


class WindowOpened(Event, frozen=True):
    seconds: int


class RoundDealt(Event, frozen=True):
    hand_id: int
    players: tuple[Player, ...]
    dealer: Showing | None = None  # in Face Up


class PacketDealt(Event, frozen=True):
    cards: Cards


class SetWanted(Prompt, frozen=True):
    seconds: int


class SetWarning(Event, frozen=True):
    seconds: int


class HandSet(Event, frozen=True):
    player: Player
    cause: Cause


class OwnSetting(Event, frozen=True):
    showing: Showing


class StaysToTheEnd(Event, frozen=True):
    pass


class RoundShown(Event, frozen=True):
    showdown: Showdown


class WagerWanted(Event, frozen=True):
    wallet: int


ALL: tuple[type[Event], ...] = (
    *(SeatTaken, FeltChanged, Wagered, WagersReturned, WindowOpened, RoundDealt, PacketDealt),
    *(SetWanted, SetWarning, HandSet, OwnSetting, StaysToTheEnd, RoundShown, WagerWanted),
)

"""What happens at a pai gow table. An event with hidden cards in it always names its audience."""

from door.cards.card import Cards
from door.games.contract import Event, Player, Prompt
from door.games.paigow.actions import BetKind
from door.games.paigow.payouts import Wagers
from door.games.paigow.round import Cause, Showdown, Showing
from door.settings.casino import CasinoTable


class SeatTaken(Event, frozen=True, tag="paigow.seat_taken"):
    player: Player
    config: CasinoTable
    mid_round: bool = False


class FeltChanged(Event, frozen=True, tag="paigow.felt_changed"):
    config: CasinoTable


class Wagered(Event, frozen=True, tag="paigow.wagered"):
    player: Player
    kind: BetKind
    chips: int
    ready: bool


class WagersReturned(Event, frozen=True, tag="paigow.wagers_returned"):
    player: Player
    wagers: Wagers
    sits_out: bool = False


class WindowOpened(Event, frozen=True, tag="paigow.window_opened"):
    seconds: int


class RoundDealt(Event, frozen=True, tag="paigow.round_dealt"):
    hand_id: int
    players: tuple[Player, ...]
    dealer: Showing | None = None  # in Face Up


class PacketDealt(Event, frozen=True, tag="paigow.packet_dealt"):
    cards: Cards


class SetWanted(Prompt, frozen=True, tag="paigow.set_wanted"):
    seconds: int


class SetWarning(Event, frozen=True, tag="paigow.set_warning"):
    seconds: int


class HandSet(Event, frozen=True, tag="paigow.hand_set"):
    player: Player
    cause: Cause

    def ends_turn(self, player: int) -> bool:
        return self.player.id == player


class OwnSetting(Event, frozen=True, tag="paigow.own_setting"):
    showing: Showing


class StaysToTheEnd(Event, frozen=True, tag="paigow.stays_to_the_end"):
    pass


class RoundShown(Event, frozen=True, tag="paigow.round_shown"):
    showdown: Showdown


class WagerWanted(Event, frozen=True, tag="paigow.wager_wanted"):
    wallet: int


ALL: tuple[type[Event], ...] = (
    *(SeatTaken, FeltChanged, Wagered, WagersReturned, WindowOpened, RoundDealt, PacketDealt),
    *(SetWanted, SetWarning, HandSet, OwnSetting, StaysToTheEnd, RoundShown, WagerWanted),
)

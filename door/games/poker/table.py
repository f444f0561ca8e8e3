"""The state of a poker table, between hands and during them."""

from copy import copy
from typing import Literal, Self

from msgspec import Struct

from door.chips import Purse, Transfer
from door.errors import Code, Refusal
from door.games.contract import Player
from door.games.poker._money import HOME, PRACTICE, TOURNAMENT, WALLET, Money
from door.games.poker._night import Night, Rotation
from door.games.poker._night_events import PlanKind
from door.games.poker._orders import Duty
from door.games.poker._showdown_events import Chances
from door.games.poker.habits import NO_HABITS, Habits
from door.games.poker.rules import Rules
from door.games.poker.state import Hand, Seat


class Plan(Struct, frozen=True, array_like=True):
    """A move chosen in advance."""

    kind: PlanKind
    price: int  # when it was chosen
    round: tuple[int, int, int]  # the hand, its deal and its street


class Style(Struct, frozen=True, omit_defaults=True):
    """A caller's preferences that the table acts on."""

    shows_losers: bool = False
    learning: bool | None = None  # None goes by the game


class Chair(Struct, omit_defaults=True, gc=False):
    player: Player
    place: int  # clockwise
    chips: int = 0  # as the ledger has it, so bets come off only when the hand is paid
    moved: int = 0  # bought or cashed out since the hand began
    sitting_out: bool = False
    gone: bool = False  # has left, but still has chips in the hand
    hands: int = 0
    net: int = 0
    habits: Habits = NO_HABITS  # a caller's are recalled from the store whenever an AI is dealt in with them
    owes: Literal["small", "big"] | None = None  # a blind, to be dealt in
    waiting: bool = False  # for the big blind, rather than post one
    dropped_at: float | None = None
    away: bool = False  # has timed out, so is checked or folded at once
    bank_used_s: float = 0
    plan: Plan | None = None
    straddles: bool = False  # the next time that they can
    style: Style = Style()
    idle_hands: int = 0  # paid since they last did anything here

    @property
    def is_resting(self) -> bool:
        return self.sitting_out or self.dropped_at is not None


class Leaver(Struct, frozen=True, array_like=True):
    player: Player
    at: float
    chips: int  # that they left with
    hands: int
    net: int


class BigBlind(Struct, frozen=True, array_like=True):
    player: int
    place: int


class Table(Struct, kw_only=True, omit_defaults=True):
    id: int
    number: int
    practice: bool  # as stored; the rules go by `money`
    rules: Rules  # for the next hand; the hand in play has its own
    opened_at: float
    chairs: list[Chair] = []
    dealer: int | None = None
    button: int = -1  # a place; the next hand's button is the first player after it
    big_blind: BigBlind | None = None  # in the latest hand; where there is one, the button follows it
    raised_blinds: int | None = None  # who did, until they have posted the big one
    leavers: tuple[Leaver, ...] = ()  # the latest last
    bank_s: float = 0  # that this turn has been given from its player's time bank
    night: Night | None = None
    rotation: Rotation | None = None
    duty: Duty | None = None  # in a tournament
    hand: Hand | None = None
    last_hand: Hand | None = None  # stays on the felt until the next deal
    clock_from: float | None = None  # when the turn, or the delay between hands, began
    warnings: int = 0  # sent in this turn
    held_at: float | None = None
    held_s: float = 0
    hands: int = 0
    chips_played: int = 0
    biggest_pot: int = 0
    wants_chances: bool = False  # A runout's are too slow for a step, so the service adds them to a tick.
    chances: Chances | None = None

    @property
    def money(self) -> Money:
        if self.duty:
            return TOURNAMENT
        return HOME if self.night else PRACTICE if self.practice else WALLET

    @property
    def callers(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.player.id >= 0 and not chair.gone]

    @property
    def is_running(self) -> bool:
        return bool(self.hands or self.hand)

    @property
    def is_paused(self) -> bool:
        return self.night is not None and self.night.paused_at is not None

    @property
    def may_deal(self) -> bool:
        return not self.duty.stopped if self.duty else bool(self.callers) and not self.is_paused

    def leaver(self, player: int) -> Leaver | None:
        return next((each for each in self.leavers if each.player.id == player), None)

    def chair_of(self, player: int) -> Chair | None:
        for chair in self.chairs:
            if chair.player.id == player:
                return chair
        return None

    def require_chair(self, player: int) -> Chair:
        chair = self.chair_of(player)
        if chair is None or chair.gone:
            raise Refusal(
                f"You aren't seated at table {self.number}. JOIN {self.number} takes a seat.",
                code=Code.NOT_FOUND,
            )
        return chair

    def seat_of(self, player: int) -> Seat | None:
        """The player's part in the hand in play."""
        index = self.hand.index_of(player) if self.hand else None
        return None if index is None or self.hand is None else self.hand.seats[index]

    def free_chips(self, chair: Chair) -> int:
        """What the player hasn't put in."""
        seat = self.seat_of(chair.player.id)
        return chair.chips - (seat.stake if seat else 0)

    def buy_in(self, chair: Chair, chips: int) -> Transfer:
        chair.chips += chips
        chair.moved += chips
        if self.night:
            self.night.note(chair.player, bought=chips)
        owner = chair.player.id
        return Transfer(self.money.home(owner), Purse(owner, self.id), chips, "buy-in")

    def cash_out(self, chair: Chair, chips: int) -> Transfer:
        chair.chips -= chips
        chair.moved -= chips
        if self.night:
            self.night.note(chair.player, cashed=chips)
        owner = chair.player.id
        return Transfer(Purse(owner, self.id), self.money.home(owner), chips, "cash-out")

    def copy(self) -> Self:
        twin: Self = self.__copy__()  # type: ignore[attr-defined]
        twin.chairs = list(map(Chair.__copy__, self.chairs))  # type: ignore[attr-defined]
        twin.night = self.night and self.night.copy()
        twin.duty = self.duty and copy(self.duty)
        twin.rotation = self.rotation and copy(self.rotation)
        twin.hand = self.hand and self.hand.copy()
        return twin

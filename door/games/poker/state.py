"""The state of one hand. Seats run from the button's left to the button."""

from typing import Literal, NamedTuple, Self

from msgspec import Struct

from door.cards.card import Cards
from door.cards.ranking import Order
from door.games.contract import Player
from door.games.poker.moves import Phase
from door.games.poker.rules import Rules, Street, streets_of

RULES_VERSION = 2  # rises if a stored log would ever replay differently
FAIR_PLAY = 2  # From here a fold forfeits the bet, a short big blind keeps the price, and all-ins turn up.

Deed = Literal[
    "small_blind",
    "big_blind",
    "straddle",
    "post",
    "bring_in",
    "pay",
    "fold",
    "check",
    "call",
    "bet",
    "raise",
    "draw",
    "discard",
]


class Script(Struct, frozen=True, omit_defaults=True):
    """What a recorded hand fixes in place of the shuffle and the house's forced bets."""

    holes: tuple[Cards, ...]  # each seat's cards in the order dealt, draws included
    board: Cards = ()
    antes: tuple[int, ...] = ()  # by seat
    blinds: tuple[int, ...] = ()  # by seat, straddles too
    dead_antes: bool = False  # antes go to the main pot whole, however unequal
    mucks: tuple[int, ...] = ()  # seats that give up at the showdown, in order
    second_board: Cards = ()  # with the cards that both share
    twice: bool = False  # everybody agrees to run it twice


class Setup(Struct, frozen=True, omit_defaults=True):
    """With the opening stacks and the moves, all that decides a hand."""

    hand_id: int
    rules: Rules
    players: tuple[Player, ...]
    seed: bytes
    version: int
    script: Script | None = None
    dead_small_blind: bool = False  # nobody posts it, so the first seat has the big one
    posts: tuple[tuple[int, int], ...] = ()  # seats that owe a blind out of turn, and its size
    straddle: bool = False  # by the seat left of the big blind
    muckers: tuple[int, ...] = ()  # seats that don't show a beaten hand


class Seat(Struct, omit_defaults=True, gc=False):
    player: Player
    stack: int
    hole: Cards = ()  # all of the player's cards, in the order shown to them
    up: Cards = ()  # those of them that are face up
    taken: int = 0  # cards dealt so far
    bet: int = 0  # in this round
    paid: int = 0  # in this hand, `bet` included
    dead: int = 0  # paid straight into the main pot, for nobody to match
    faced: int | None = None  # the round's bet when they last acted, until a full raise reopens it
    folded: int = 0  # 1 for the first to fold, 2 for the second
    bared: Cards = ()  # shown by choice, once the hand was over
    held: Cards = ()  # when they folded; the cards themselves are in the muck

    @property
    def stake(self) -> int:
        return self.paid + self.dead


class Act(NamedTuple):
    """A move as the whole table saw it."""

    seat: int
    street: int
    deed: Deed
    amount: int  # chips put in, or cards drawn


class Pot(Struct, frozen=True, array_like=True):
    chips: int
    contenders: tuple[int, ...]


class Award(Struct, frozen=True, array_like=True):
    seat: int
    chips: int
    pot: int  # 0 is the main pot
    order: Order | None  # None when there was no contest
    value: int
    board: int = 0  # 1 or 2 when it was run twice


class Hand(Struct, omit_defaults=True):
    setup: Setup
    seats: list[Seat]
    stub: bytes = b""  # the undealt cards, top first
    muck: Cards = ()
    shuffles: int = 0
    deals: int = 0
    board: Cards = ()
    street: int = -1
    phase: Phase = "bet"
    queue: tuple[int, ...] = ()  # seats yet to act in this phase; the first is on turn
    turn: int = 0
    bet: int = 0
    last_raise: int = 0
    wagers: int = 0  # the bet and raises of this round
    bring_in_due: bool = False
    folds: int = 0
    moves: int = 0
    history: tuple[Act, ...] = ()
    shown: tuple[int, ...] = ()  # in the order that they show
    awards: tuple[Award, ...] = ()
    turned_up: bool = False  # for a runout, so `shown` is public before the hand is paid
    second_board: Cards = ()  # when it is run twice, with the cards that both share
    rabbit: Cards = ()  # the rest of the board, once it has been asked for
    mucked: tuple[int, ...] = ()  # seats that reached the showdown and didn't show
    agreed: tuple[int, ...] = ()  # to run it twice
    runs: int = 0  # 1 or 2, from the first card of a runout

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def is_fair_play(self) -> bool:
        return self.setup.version >= FAIR_PLAY

    @property
    def current_street(self) -> Street:
        return streets_of(self.setup.rules)[self.street]

    @property
    def actor(self) -> Seat | None:
        return self.seats[self.queue[0]] if self.queue else None

    @property
    def boards(self) -> tuple[Cards, ...]:
        return (self.board, self.second_board) if self.runs == 2 else (self.board,)

    @property
    def pot(self) -> int:
        return sum([seat.paid + seat.dead for seat in self.seats])

    def index_of(self, player: int) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.player.id == player:
                return index
        return None

    def won(self, index: int) -> int:
        return sum(award.chips for award in self.awards if award.seat == index)

    def copy(self) -> Self:
        twin: Self = self.__copy__()  # type: ignore[attr-defined]
        twin.seats = list(map(Seat.__copy__, self.seats))  # type: ignore[attr-defined]
        return twin

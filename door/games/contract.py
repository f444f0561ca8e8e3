"""What every game offers the table service, so that timers, recovery and audit are written once.

A game is a pure machine. `step` takes a state, an action and the time, and returns a new state with all
that must be stored beside it. It does no I/O, reads no clock and draws no random number.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct

from door._bot_marks import is_bot_name
from door.chips import Tally, Transfer

RECONNECT_S = 30  # the least that a table waits for its callers after an outage


def seconds_until(end: float, now: float, held_at: float | None = None) -> int:
    """As callers are told it. A held clock stands where it stopped."""
    return max(0, math.ceil(end - (now if held_at is None else held_at)))


class Player(Struct, frozen=True, array_like=True, gc=False):
    id: int
    name: str

    @property
    def is_ai(self) -> bool:
        return self.id < 0

    @property
    def is_bot(self) -> bool:
        """A program that a person runs. In all else it is a caller."""
        return is_bot_name(self.name)


class Event(Struct, frozen=True, kw_only=True, tag=True, omit_defaults=True):
    """Something that happened. `to` lists the only players who may see it; None is everyone.

    Each kind is stored under a `tag` of its own, such as "poker.acted", which must never change.
    """

    to: tuple[int, ...] | None = None

    def reaches(self, player: int) -> bool:
        return self.to is None or player in self.to

    def ends_turn(self, player: int) -> bool:
        """Whether it shows that this player no longer has a prompt to answer."""
        return False

    def seats(self, player: int) -> bool:
        """Whether it gives a seat to this player, who was watching."""
        return False


class Prompt(Event, frozen=True):
    """Asks a player for a move, which must quote `turn`."""

    turn: int


class HandComing(Event, frozen=True):
    seconds: int


Departure = Literal["quit", "timeout", "dropped", "broke", "gave_way", "booted", "ended", "moved", "busted"]


class Left(Event, frozen=True, tag="table.left"):
    player: Player
    chips: int
    why: Departure
    practice: bool = False


Fault = Literal["checksums", "log", "laws", "state", "ledger"]


class Closed(Event, frozen=True, tag="table.closed"):
    why: Literal["empty", "killed", "void", "ai_cap", "vacated", "withdrawn", "expired", "broken"]
    voided_hand: int | None = None
    by: str = ""
    fault: Fault = "checksums"  # why it is void
    capped: Player | None = None  # who has won the day's most from the AIs
    next_table: int | None = None  # the id of another to watch, when a tournament's table breaks


class Action(Struct, frozen=True):
    """An input to `step`. These are the ones that every game takes.

    A move has a `turn`: the last that its player was shown, so that a late one can't answer a later prompt.
    """

    def amounts(self) -> tuple[int, ...]:
        """The chips that a caller names in it, which the sysop's limit on any amount applies to."""
        return ()


class Tick(Action, frozen=True):
    """`due_at` has come."""


Takings = Mapping[tuple[int, str], int]  # today's tallies of who has won what from whom, by owner and name


class Deal(Action, frozen=True):
    """A hand is due: here is what a pure machine can't find out for itself."""

    hand_id: int
    seed: bytes
    online: frozenset[int]
    capped: frozenset[int] = frozenset()  # callers who have won all that the AIs will lose to them today
    takings: Takings = {}


class Settle(Action, frozen=True):
    """The audits agree with the claim: pay it."""

    online: frozenset[int]
    takings: Takings = {}


class Leave(Action, frozen=True):
    player: int


class Drop(Action, frozen=True):
    """A seated caller's line has dropped."""

    player: int


class Return(Action, frozen=True):
    """A seated caller has logged in again."""

    player: int


class Resume(Action, frozen=True):
    """The service was down, for everyone or for one player: give the time back."""

    player: int | None = None


class Opening(Struct, frozen=True):
    hand_id: int
    setup: bytes
    players: tuple[int, ...]


class Logged(Struct, frozen=True):
    hand_id: int
    seq: int
    move: bytes


class Outcome(Struct):
    """The new state, and all that is committed with it."""

    state: Any
    events: list[Event] = []
    transfers: list[Transfer] = []
    tallies: list[Tally] = []
    opening: Opening | None = None
    log: list[Logged] = []
    closed: bool = False
    code: str | None = None  # a new invite code; a table that has one is private
    posts: list[tuple[str, Event]] = []  # events for other streams


class Claim(Struct, frozen=True):
    """A finished hand's result, before it is paid."""

    hand_id: int
    checksum: str
    net: dict[int, int]  # what each player gains or loses
    faults: tuple[str, ...] = ()  # laws of the game that the result breaks


State = TypeVar("State")


class Game(Protocol[State]):
    kind: str
    events: tuple[type[Event], ...]
    timed: bool  # whether the clock soon ends every hand, so that a shutdown can wait for them

    def decode(self, stored: bytes) -> State: ...

    def step(self, state: State, action: Action, now: float) -> Outcome:
        """Apply an action, or raise Refusal. Never changes `state`."""

    def view(self, state: State, player: int) -> Any:
        """All that this player may know: the only way that hidden cards leave a game."""

    def due_at(self, state: State) -> float | None:
        """When the clock next acts."""

    def needs(self, state: State) -> Literal["tick", "deal", "director"] | Player:
        """What to supply at `due_at`: a Tick, a Deal, this AI's move, or a tournament director's word."""

    def callers(self, state: State) -> tuple[int, ...]:
        """The callers who hold seats."""

    def stacks(self, state: State) -> dict[int, int]:
        """What the ledger should hold at this table, by owner."""

    def turn_of(self, state: State, player: int) -> int | None:
        """The turn of the prompt that this player has yet to answer."""

    def is_verifying(self, state: State) -> bool:
        """Whether a finished hand waits for its audit."""

    def claim(self, state: State) -> Claim:
        """The result of the hand that is verifying."""

    def replay(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> Claim:
        """Play a stored hand again from its log."""

    def retell(self, setup: bytes, stacks: Mapping[int, int], moves: Sequence[bytes]) -> list[Event]:
        """What happened in a settled hand, without its prompts. Each event keeps its audience."""


class PrivateGame(Protocol):
    """What a game adds if its tables can have invite codes."""

    def admits(self, state: Any, player: int) -> bool:
        """Whether this player has given the code."""

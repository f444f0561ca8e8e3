"""What happens in a tournament, as opposed to at one of its tables."""

from typing import Literal

from door.games.contract import Event, Player
from door.games.poker._night_events import Ledger
from door.games.poker.rules import Rules
from door.games.tournament._state import Terms

Cause = Literal["host", "sysop", "too_few", "too_few_for_prizes", "expired"]


class Announced(Event, frozen=True, tag="tournament.announced"):
    terms: Terms
    sit_and_go: bool
    code: str = ""


class Registered(Event, frozen=True, tag="tournament.registered"):
    player: Player
    paid: int
    entrants: int
    how: Literal["entered", "confirmed", "reentered"] = "entered"


class Unregistered(Event, frozen=True, tag="tournament.unregistered"):
    player: Player
    refund: int
    unconfirmed: bool = False  # as it began


class TermsChanged(Event, frozen=True, tag="tournament.terms_changed"):
    by: Player
    terms: Terms
    keys: tuple[str, ...]
    to_confirm: tuple[Player, ...] = ()


class StartSet(Event, frozen=True, tag="tournament.start_set"):
    at: float
    seconds: int
    zone: str = "UTC"  # the room's


class Began(Event, frozen=True, tag="tournament.began"):
    entrants: int
    tables: int
    rules: Rules
    prizes: tuple[int, ...]
    stack: int = 0


class Cancelled(Event, frozen=True, tag="tournament.cancelled"):
    """Everyone is refunded."""

    cause: Cause
    by: str = ""


class LevelBegan(Event, frozen=True, tag="tournament.level_began"):
    level: int  # from 0
    rules: Rules


class EntryClosed(Event, frozen=True, tag="tournament.entry_closed"):
    entrants: int
    prizes: tuple[int, ...]


class KnockedOut(Event, frozen=True, tag="tournament.knocked_out"):
    """While entry is open, so their place isn't known yet."""

    player: Player
    may_reenter: bool


class BountyWon(Event, frozen=True, tag="tournament.bounty_won"):
    player: Player
    chips: int
    beaten: Player


class Finished(Event, frozen=True, tag="tournament.finished"):
    player: Player
    place: int
    prize: int
    tied: bool = False


class HandForHand(Event, frozen=True, tag="tournament.hand_for_hand"):
    on: bool


class FinalTable(Event, frozen=True, tag="tournament.final_table"):
    pass


class ChopOffered(Event, frozen=True, tag="tournament.chop_offered"):
    """The shares go by the stacks as they now stand."""

    player: Player
    shares: tuple[tuple[Player, int], ...]
    awaited: tuple[Player, ...]


class ChopOff(Event, frozen=True, tag="tournament.chop_off"):
    player: Player | None  # who declined; None if somebody has busted


class Shared(Event, frozen=True, tag="tournament.shared"):
    """What is left of the pool goes by ICM."""

    killed_by: str = ""


class Paused(Event, frozen=True, tag="tournament.paused"):
    by: Player | None  # None where a pause has run out
    on: bool


class Ended(Event, frozen=True, tag="tournament.ended"):
    ledger: Ledger | None = None  # of a private one


class SeatGiven(Event, frozen=True, tag="tournament.seat_given"):
    """In a player's inbox."""

    table_id: int
    version: int  # of the table, as they sat down


ALL: tuple[type[Event], ...] = (
    *(Announced, Registered, Unregistered, TermsChanged, StartSet, Began, Cancelled, LevelBegan, EntryClosed),
    *(KnockedOut, BountyWon, Finished, HandForHand, FinalTable, ChopOffered, ChopOff, Shared, Paused, Ended),
    SeatGiven,
)

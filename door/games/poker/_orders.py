"""What passes between a tournament and one of its tables."""

from msgspec import Struct

from door.games.contract import Action, Deal, Player
from door.games.poker.rules import Rules


class Briefing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How the tournament stood when the table last heard."""

    number: int
    level: int  # from 0
    level_ends_at: float | None = None
    left: int
    chips: int  # in play
    prizes: tuple[int, ...] = ()  # the best of those still to be won
    reports: bool = False  # after every hand, and not only when somebody busts
    invited: tuple[int, ...] | None = None  # to a private one


class Bust(Struct, frozen=True, array_like=True):
    player: int
    began_with: int  # as the hand was dealt
    beaten_by: tuple[int, ...]


class Duty(Struct, kw_only=True, omit_defaults=True):
    """A table's part in a tournament."""

    briefing: Briefing
    stopped: bool = False  # it has reported, and waits to be released
    cleared: bool = False  # for one hand, whatever else holds
    must_report: bool = False
    busts: tuple[Bust, ...] = ()


class Order(Struct, frozen=True):
    table: int  # its id


class Seat(Order, frozen=True):
    player: Player
    chips: int
    source: int = 0  # the table that they are moved from


class Unseat(Order, frozen=True):
    player: int


class Stop(Order, frozen=True):
    pass


class Release(Order, frozen=True):
    cleared: bool


class Close(Order, frozen=True):
    next_table: int | None = None


class DealUnder(Action, frozen=True):
    deal: Deal
    rules: Rules
    briefing: Briefing

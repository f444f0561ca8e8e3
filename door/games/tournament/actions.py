"""What can be asked of a tournament."""

from msgspec import field

from door.chips import Tally
from door.games.contract import Action, Player, Takings
from door.games.poker._orders import Bust


class TournamentAction(Action, frozen=True, kw_only=True):
    """The director fills these in before the start, in case this is the action that begins it."""

    seed: bytes = b""
    takings: Takings = field(default_factory=dict)


class Announce(TournamentAction, frozen=True):
    """The first action of all."""

    tallies: tuple[Tally, ...] = ()  # to commit with it


class Register(TournamentAction, frozen=True):
    """Also confirms an entry after a change of terms, and re-enters."""

    player: Player


class Unregister(TournamentAction, frozen=True):
    player: int


class Chop(TournamentAction, frozen=True):
    player: int
    agreed: bool = True


class Due(TournamentAction, frozen=True):
    """`due_at` has come."""


class Report(TournamentAction, frozen=True):
    """A table between hands."""

    table: int
    stacks: tuple[tuple[int, int], ...]  # players and their chips, the next due for the big blind first
    busts: tuple[Bust, ...]
    hands: int


class Kill(TournamentAction, frozen=True):
    by: str
    reports: tuple[Report, ...] | None  # None waits for the tables to give their own


class HostAction(TournamentAction, frozen=True):
    by: Player
    sysop: bool


class SetTerms(HostAction, frozen=True):
    changes: dict[str, object]  # to `Terms`, or to the `Rules` of its game

    def amounts(self) -> tuple[int, ...]:
        return tuple(chips for key in ("stack", "bounty") if isinstance(chips := self.changes.get(key), int))


class Begin(HostAction, frozen=True):
    at: float | None = None


class Cancel(HostAction, frozen=True):
    pass


class Pause(HostAction, frozen=True):
    on: bool

"""What the lobby shows. None of it is stored."""

from msgspec import Struct

from door.games.poker.rules import Rules
from door.messages._headlines import Headline
from door.settings.casino import CasinoTable


class OpenTable(Struct, frozen=True):
    number: int
    terms: Rules | CasinoTable
    seated: int
    seats: int
    practice: bool
    private: bool = False


class OpenTournament(Struct, frozen=True):
    name: str
    about: str
    command: str  # that enters it


class Board(Struct, frozen=True, eq=False):
    """Callers who see the same share one, so it is compared and cached by identity."""

    tables: tuple[OpenTable, ...] = ()
    tournaments: tuple[OpenTournament, ...] = ()
    online: int = 0
    names: tuple[str, ...] = ()  # of the latest to arrive
    headlines: tuple[Headline, ...] = ()  # newest first

"""What makes the news. Each was seen by all at a public table."""

from msgspec import Struct

from door.games.contract import Event, Player


class BigPot(Event, frozen=True, tag="news.big_pot"):
    at: float
    player: Player
    game: str
    chips: int
    hand: str = ""  # its name, if it was shown


class Royal(Event, frozen=True, tag="news.royal"):
    at: float
    player: Player
    game: str
    chips: int


class Champion(Event, frozen=True, tag="news.champion"):
    at: float
    player: Player
    tournament: str
    chips: int
    entrants: int


Headline = BigPot | Royal | Champion


class SinceLastCall(Struct, frozen=True):
    """Told at login, and not stored."""

    headlines: tuple[Headline, ...]
    now: float

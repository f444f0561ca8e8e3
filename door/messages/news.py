"""What a session tells its client of chat and the house, beyond the stored events. None is stored."""

from msgspec import Struct

from door.games.contract import Event, Player


class Heard(Struct, frozen=True):
    """A line of chat, a page, an invitation or a coming or going. Hearers who get the same share one."""

    event: Event
    mentioned: bool = False
    earlier_at: float | None = None  # for a line of the backlog


class Whispered(Struct, frozen=True):
    sender: Player
    text: str
    at: float
    waited_s: float | None = None  # if it couldn't be delivered at once


class Crowd(Struct, frozen=True):
    """Too many to announce one by one."""

    came: tuple[str, ...]
    went: tuple[str, ...]


class ChannelTraffic(Struct, frozen=True):
    player: Player
    joined: bool


class ChannelEntered(Struct, frozen=True):
    name: str
    created: bool
    others: tuple[str, ...]


class Topic(Struct, frozen=True):
    channel: str
    text: str


class TurnedOut(Struct, frozen=True):
    by: Player
    channel: str
    disbanded: bool
    back_in: str


class ChatSlowed(Struct, frozen=True):
    burst: int
    per_second: int


class BackFromAway(Struct, frozen=True):
    pass


ChatNews = (
    Heard
    | Whispered
    | Crowd
    | ChannelTraffic
    | ChannelEntered
    | Topic
    | TurnedOut
    | ChatSlowed
    | BackFromAway
)


class Greeted(Struct, frozen=True):
    name: str
    chips: int


class ToppedUp(Struct, frozen=True):
    chips: int


class GuestGreeted(Struct, frozen=True):
    name: str


class Motd(Struct, frozen=True):
    text: str


class Unseated(Struct, frozen=True):
    """The caller has logged in, and holds no seat."""


class Reseated(Struct, frozen=True):
    table: int


class SeatedInTournament(Struct, frozen=True):
    tournament: int
    table: int
    seated: bool  # or else watching
    is_main: bool


class MainTable(Struct, frozen=True):
    table: int
    changed: bool  # because the last one closed or was left


class StoppedWatching(Struct, frozen=True):
    table: int


HouseNews = (
    Greeted
    | GuestGreeted
    | ToppedUp
    | Motd
    | Unseated
    | Reseated
    | SeatedInTournament
    | MainTable
    | StoppedWatching
)

"""What callers say and do to each other."""

from typing import Literal

from door.games.contract import Event, Player

Ejection = Literal["kicked", "banned"]


class Deed(Event, frozen=True):
    """Something that one caller did, which those who ignore them aren't shown."""

    player: Player


# On a channel's stream, or a table's talk.


class Said(Deed, frozen=True):
    text: str
    table: int | None = None  # its number


class Emoted(Deed, frozen=True):
    """An action in its final words, so that nodes needn't have the same file of actions."""

    text: str


class TopicSet(Deed, frozen=True):
    topic: str


class InviteOnlySet(Deed, frozen=True):
    invite_only: bool


class Uninvited(Deed, frozen=True):
    guest: Player


class Disbanded(Deed, frozen=True):
    pass


# On the doorway's stream.


class Arrived(Deed, frozen=True):
    pass


class Departed(Deed, frozen=True):
    dropped: bool = False
    ejected: Ejection | None = None


class CutOff(Event, frozen=True):
    """These callers' node has stopped or died."""

    players: tuple[Player, ...]


class ChangedChannel(Deed, frozen=True):
    old: int
    new: int


# In an inbox.


class WhisperWaits(Event, frozen=True):
    """The words are in the store, for one connection to take."""


class Paged(Deed, frozen=True):
    text: str = ""
    by_sysop: bool = False  # and so can't be ignored


class Invited(Deed, frozen=True):
    channel: str


ALL: tuple[type[Event], ...] = (
    *(Said, Emoted, TopicSet, InviteOnlySet, Uninvited, Disbanded),
    *(Arrived, Departed, CutOff, ChangedChannel),
    *(WhisperWaits, Paged, Invited),
)

"""What callers say and do to each other."""

from typing import Literal

from door.games.contract import Event, Player

Ejection = Literal["kicked", "banned", "disconnected"]  # The last is a bot's, whose token has ended.


class ByCaller(Event, frozen=True):
    """Something that one caller did, which those who ignore them aren't shown."""

    player: Player


# On a channel's stream, or a table's talk.


class Said(ByCaller, frozen=True, tag="chat.said"):
    text: str
    table: int | None = None  # its number


class Emoted(ByCaller, frozen=True, tag="chat.emoted"):
    """An action in its final words, so that nodes needn't have the same file of actions."""

    text: str


class TopicSet(ByCaller, frozen=True, tag="chat.topic_set"):
    topic: str


class InviteOnlySet(ByCaller, frozen=True, tag="chat.invite_only_set"):
    invite_only: bool


class Uninvited(ByCaller, frozen=True, tag="chat.uninvited"):
    guest: Player


class Disbanded(ByCaller, frozen=True, tag="chat.disbanded"):
    pass


# On the doorway's stream.


class Arrived(ByCaller, frozen=True, tag="chat.arrived"):
    pass


class Departed(ByCaller, frozen=True, tag="chat.departed"):
    dropped: bool = False
    ejected: Ejection | None = None


class CutOff(Event, frozen=True, tag="chat.cut_off"):
    """These callers' node has stopped or died."""

    players: tuple[Player, ...]


class ChangedChannel(ByCaller, frozen=True, tag="chat.changed_channel"):
    old: int
    new: int


# In an inbox.


class WhisperWaits(Event, frozen=True, tag="chat.whisper_waits"):
    """The words are in the store, for one connection to take."""


class Paged(ByCaller, frozen=True, tag="chat.paged"):
    text: str = ""
    by_sysop: bool = False  # and so can't be ignored


class Invited(ByCaller, frozen=True, tag="chat.invited"):
    channel: str


ALL: tuple[type[Event], ...] = (
    *(Said, Emoted, TopicSet, InviteOnlySet, Uninvited, Disbanded),
    *(Arrived, Departed, CutOff, ChangedChannel),
    *(WhisperWaits, Paged, Invited),
)

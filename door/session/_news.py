"""The typed values that a session hands to its sink. Each has been cleared for this person to see."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from door.errors import Refusal
from door.games.contract import Event
from door.messages._headlines import SinceLastCall
from door.messages.house import Kicked, Notice, Replaced, RoleChanged, SeatLost, VoidAlert
from door.messages.news import ChatNews, HouseNews
from door.services.tables import PastHand


@dataclass(eq=False, slots=True, weakref_slot=True)
class FollowedTable:
    id: int
    number: int
    kind: str
    practice: bool
    watching: bool = False  # without a seat
    turn: int | None = None  # the last that they were shown
    on_turn: bool = False
    turn_ended_at: float = 0
    private: bool = False


class TableEvents(Struct, frozen=True):
    """What one commit did at a table. It may be empty, though the view has changed."""

    table: FollowedTable
    events: list[Event]
    # All who are sent just the public events share the list, and this, for what their sinks make of it.
    memo: dict[object, Any] | None = None


class TableShown(NamedTuple):
    """Where things stand at a table."""

    number: int
    kind: str
    view: Any


class Ended(NamedTuple):
    """The client must hang up."""

    cause: Replaced | Kicked


# A PastHand or a SeatLost is one that they missed. A Refusal is of something done on their behalf.
News = (
    TableEvents
    | TableShown
    | ChatNews
    | HouseNews
    | SinceLastCall
    | Notice
    | RoleChanged
    | VoidAlert
    | PastHand
    | SeatLost
    | Refusal
    | Ended
)
Sink = Callable[[News], None]

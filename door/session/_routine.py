"""What one commit means to those who follow its table, worked out once for them all."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from door._memo import latest
from door.games.contract import Closed, Event, HandComing, Left, Prompt


class Routine(NamedTuple):
    """It changes nothing in a session, unless that is on turn or is `addressed`."""

    public: list[Event]
    addressed: list[int]
    memo: dict[object, Any]


@cache
def is_heeded(kind: type[Event]) -> bool:
    """Whether a session may have to act on it. `isinstance` is slow on a struct."""
    return issubclass(kind, (Prompt, Left, Closed, HandComing)) or kind.seats is not Event.seats


@latest
def as_routine(events: Sequence[Event]) -> Routine | None:
    public, addressed = [], list[int]()
    for event in events:
        if event.to is not None:
            addressed += event.to
        elif is_heeded(type(event)):
            return None
        else:
            public.append(event)
    return Routine(public, addressed, {})

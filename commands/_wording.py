"""Words an event once for all the readers who get the same text."""

from collections.abc import Iterable
from functools import cache
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct, structs

from door._memo import by_identity
from door.games.contract import Event, Player
from door.screen._news_lines import heard_text
from door.screen.front import Front
from door.screen.table_lines import Reader
from door.services.tables import GameRecord

_SCALARS = frozenset({int, str, bool, float, type(None)})

heard_words = by_identity(heard_text)


@cache
def front_of(record: GameRecord) -> Front:
    front: Front = resolve_name(record.front)
    return front


def _add_players(values: tuple[Any, ...], found: list[int]) -> None:
    for value in values:
        if (kind := type(value)) in _SCALARS:
            continue
        if kind is Player:
            found.append(value.id)
        elif isinstance(value, tuple):
            _add_players(value, found)
        elif isinstance(value, Struct):
            _add_players(structs.astuple(value), found)


@by_identity
def _wordings(event: Event) -> tuple[list[int], dict[bool, str]]:
    """Whom it names, and its texts so far for the rest, with a picture and without."""
    _add_players(structs.astuple(event), named := list[int]())
    return named, {}


def named_in(events: Iterable[Event]) -> set[int]:
    return {player for event in events for player in _wordings(event)[0]}


def table_words(front: Front, event: Event, reader: Reader) -> str:
    """A public event reads alike to all whom it doesn't name, so it mustn't depend on their preferences."""
    if event.to is not None:
        return front.tell(event, reader)
    named, texts = _wordings(event)
    if reader.player in named:
        return front.tell(event, reader)
    if (text := texts.get(reader.sees_picture)) is None:
        text = texts[reader.sees_picture] = front.tell(event, reader)
    return text

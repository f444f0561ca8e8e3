"""Words an event once for all the readers who get the same text."""

from collections.abc import Iterator
from functools import cache
from pkgutil import resolve_name

from msgspec import Struct, structs

from door.games.contract import Event, Player
from door.messages.news import Heard
from door.screen._news_lines import heard_text
from door.screen.front import Front
from door.screen.table_lines import Reader
from door.services.tables import GameRecord

MOST_KEPT = 64

# By identity, as a node hands all its readers the same object. Holding it keeps its id from being reused.
_table_events: dict[int, tuple[Event, frozenset[int], dict[bool, str]]] = {}
_heard: dict[int, tuple[Heard, str]] = {}


@cache
def front_of(record: GameRecord) -> Front:
    front: Front = resolve_name(record.front)
    return front


def _players_in(values: tuple[object, ...]) -> Iterator[int]:
    for value in values:
        if type(value) is Player:
            yield value.id
        elif isinstance(value, Struct):
            yield from _players_in(structs.astuple(value))
        elif isinstance(value, tuple):
            yield from _players_in(value)


def table_words(front: Front, event: Event, reader: Reader) -> str:
    """A public event reads alike to all whom it doesn't name, so it mustn't depend on their preferences."""
    if event.to is not None:
        return front.tell(event, reader)
    if (known := _table_events.get(id(event))) is None:
        if len(_table_events) >= MOST_KEPT:
            _table_events.clear()
        known = _table_events[id(event)] = event, frozenset(_players_in(structs.astuple(event))), {}
    _, named, texts = known
    if reader.player in named:
        return front.tell(event, reader)
    if (text := texts.get(reader.sees_picture)) is None:
        text = texts[reader.sees_picture] = front.tell(event, reader)
    return text


def heard_words(heard: Heard) -> str:
    if (known := _heard.get(id(heard))) is None:
        if len(_heard) >= MOST_KEPT:
            _heard.clear()
        known = _heard[id(heard)] = heard, heard_text(heard)
    return known[1]

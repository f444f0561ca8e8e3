"""Words an event once for all the readers who get the same text."""

from collections.abc import Iterator
from functools import cache
from pkgutil import resolve_name

from msgspec import Struct, structs

from door._memo import by_identity
from door.games.contract import Event, Player
from door.screen._news_lines import heard_text
from door.screen.front import Front
from door.screen.table_lines import Reader
from door.services.tables import GameRecord

heard_words = by_identity(heard_text)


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


@by_identity
def _wordings(event: Event) -> tuple[frozenset[int], dict[bool, str]]:
    """Whom it names, and its texts so far for the rest, with a picture and without."""
    return frozenset(_players_in(structs.astuple(event))), {}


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

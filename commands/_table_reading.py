"""What one caller is told of one table: lines for a terminal, or messages for a socket."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from commands._wording import named_in
from commands.tutoring import Tutor
from door.games.contract import Event
from door.screen.front import Front
from door.screen.table_lines import Reader
from door.session import FollowedTable, TableEvents
from door.settings.preferences import Preferences

Told = TypeVar("Told")


class Medium(NamedTuple, Generic[Told]):
    event: Callable[[Front, Event, Reader], Told]  # falsy if there is nothing to tell
    lesson: Callable[[str, Reader], Told]


class TableReading(Generic[Told]):
    __slots__ = ("_front", "_kind", "_medium", "_pictured", "_preferences", "_reader", "_table", "_tutor")

    def __init__(
        self, table: FollowedTable, front: Front, tutor: Tutor, reader: Reader, medium: Medium[Told]
    ) -> None:
        self._table = table
        self._front = front
        self._tutor = tutor
        self._reader = reader
        self._medium = medium
        self._preferences, self._pictured = reader.preferences, reader.sees_picture
        self._kind = medium, reader.sees_picture  # Bystanders of one kind are told the same.

    def suits(self, table: FollowedTable, preferences: Preferences, pictured: bool) -> bool:
        return self._table is table and self._preferences is preferences and self._pictured is pictured

    def told(self, news: TableEvents) -> list[Told]:
        """Others may be handed the same list."""
        memo, me = news.memo, self._reader.player
        if not self._tutor.is_idle(self._preferences.tutor):
            return self._tell(news.events, tutored=True)
        shared: tuple[set[int], list[Told]] | None = memo.get(self._kind) if memo else None
        if shared and me not in shared[0]:
            return shared[1]
        told = self._tell(news.events, tutored=(heeded := self._tutor.heeds(news.events)))
        if not (memo is None or shared or heeded) and me not in (named := named_in(news.events)):
            memo[self._kind] = named, told
        return told

    def rings(self, events: list[Event]) -> bool:
        return any([self._front.rings(event, self._preferences) for event in events])  # noqa: C419 (quicker)

    def _tell(self, events: list[Event], *, tutored: bool) -> list[Told]:
        front, reader, medium = self._front, self._reader, self._medium
        told = []
        for event in events:
            if words := medium.event(front, event, reader):
                told.append(words)
            if tutored and (lesson := self._tutor.explain(event, reader.player, self._preferences.tutor)):
                told.append(medium.lesson(lesson, reader))
        return told

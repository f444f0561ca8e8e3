"""A caller's parts as 0.1.0 had them.

Each is a subclass of its successor. A live object takes on that class when it is reached by its old name,
so it stays the very object that the session uses.
"""

from collections.abc import Sequence
from typing import Any, cast
from weakref import WeakKeyDictionary, ref

from commands.caller import Caller
from commands.request import Request
from commands.tutoring import Tutor
from door.games.contract import Event
from door.session import FollowedTable, SessionChat, _mailbox
from door.session._house import HouseNotices
from door.store.channels import Channel
from door.store.records import TableRow
from door.throttle import Throttle

# A followed table has slots, and none for these.
_CALLERS: WeakKeyDictionary[FollowedTable, ref[Caller]] = WeakKeyDictionary()
_NOTES: WeakKeyDictionary[FollowedTable, tuple[int, str]] = WeakKeyDictionary()


class Spot(FollowedTable):
    __slots__ = ()

    def __init__(
        self,
        caller: Caller,
        id: int,
        number: int,
        kind: str,
        practice: bool,
        watching: bool = False,
        turn: int | None = None,
        on_turn: bool = False,
        tutor: Tutor | None = None,
        note: tuple[int, str] = (0, ""),
        warned: object = None,
    ) -> None:
        super().__init__(id, number, kind, practice, watching, turn, on_turn)
        _CALLERS[self] = ref(caller)
        self.tutor, self.note, self.warned = tutor or Tutor(), note, warned or caller.warned

    @property
    def caller(self) -> Caller:
        return cast(Caller, _CALLERS[self]())

    @property
    def tutor(self) -> Tutor:
        return self.caller.tutor(self)

    @tutor.setter
    def tutor(self, tutor: Tutor) -> None:
        self.caller._tutors[self] = tutor

    @property
    def note(self) -> tuple[int, str]:
        return _NOTES.get(self, (0, ""))

    @note.setter
    def note(self, note: tuple[int, str]) -> None:
        _NOTES[self] = note

    @property
    def warned(self) -> object:
        return self.caller.warned

    @warned.setter
    def warned(self, move: object) -> None:
        self.caller.warned = move

    def hear(self, events: Sequence[Event]) -> None:
        self.caller.session.tables.hear(self, events)


class Ear(SessionChat):
    def __init__(self, caller: Caller) -> None:
        super().__init__(caller.node, caller.player, caller.receive, lambda: not caller.terminal.closed)
        self._caller = caller

    @property
    def throttle(self) -> Throttle:
        return self._chat.rules._throttle(self.player.id)

    @property
    def told_of_limit(self) -> bool:
        return self.player.id in self._chat.rules._told

    def tell(self, text: str, *, at: float | None = None, ring: bool = False) -> None:
        self._caller.tell(text, at=at, ring=ring)

    async def enter_channel(self, channel: Channel, heading: str) -> None:
        self._caller.say(heading)
        await self._enter(channel, None)

    def enter_table(self, table_id: int, number: int = 0) -> None:
        super().enter_table(table_id)


class Mailbox(_mailbox.Mailbox):
    def __init__(self, caller: Caller, ignored: set[int]) -> None:
        super().__init__(
            caller.node, caller.player, ignored, caller.receive, lambda: not caller.terminal.closed
        )


class Notices(HouseNotices):
    def __init__(self, caller: Caller, token: str) -> None:
        super().__init__(caller.node, caller.player, token, caller.receive)


def _as(old: type, live: Any) -> Any:
    if not isinstance(live, old):
        live.__class__ = old
    return live


def _spot(caller: Caller, table: FollowedTable) -> Spot:
    _CALLERS[table] = ref(caller)
    return cast(Spot, _as(Spot, table))


def _ear(caller: Caller) -> Ear:
    chat: Ear = _as(Ear, caller.session.chat)
    chat._caller = caller
    _as(Mailbox, chat.mailbox)
    return chat


def _spots(caller: Caller) -> dict[int, FollowedTable]:
    for table in caller.session.tables:
        _spot(caller, table)
    return caller.session.tables.by_number


ear = property(_ear)
spots = property(_spots)
notices = property(lambda caller: _as(Notices, caller.session.house))
main = property(
    lambda caller: (table := caller.session.tables.main) and _spot(caller, table),
    lambda caller, table: setattr(caller.session.tables, "main", table),
)


def attach(caller: Caller, row: TableRow, after: int) -> Spot:
    return _spot(caller, caller.session.tables.follow(row, after))


def detach(caller: Caller, spot: Spot) -> None:
    caller.session.tables.unfollow(spot)


async def enter(caller: Caller, row: TableRow, after: int) -> Spot:
    return _spot(caller, await caller.session.tables.enter(row, after))


def spot(request: Request, number: int | None = None) -> Spot:
    return _spot(request.caller, request.followed(number))


def spot_of(request: Request, kind: str) -> Spot:
    return _spot(request.caller, request.followed_of(kind))


async def listen(caller: Caller, *, sysop: bool) -> None:
    await caller.display.start()
    await caller.session.listen(sysop=sysop)


def stop_listening(caller: Caller) -> None:
    caller.display.stop()
    caller.session.stop()


async def move_to_practice(caller: Caller, closed_table_id: int) -> None:
    await caller.session.tables.move_on(
        caller.node.cardroom.reopen_for_practice(caller.player, closed_table_id)
    )

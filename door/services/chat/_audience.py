"""This node's listeners to channels and table talk. All who hear a line alike get the same value."""

import re
from collections import deque
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Protocol

from msgspec import DecodeError, structs

from door._renaming import renamed_in
from door.clock import Clock
from door.games.contract import Event, Player
from door.messages.chat import ByCaller, Disbanded, Emoted, InviteOnlySet, Said, Uninvited
from door.messages.house import Renamed
from door.messages.news import ChatNews, Heard
from door.services.accounts import name_key
from door.services.chat._held import AT_ONCE, HeldLine, Rota
from door.services.runtime import Feed
from door.store.channels import MAIN_ID
from door.store.store import Store
from door.store.streams import KEPT_POSTS

BACKLOG = 20

# A name may hold a dot or a dash, but "bob..." and "bob--" mention bob.
_WORD = re.compile(r"\w+(?:[.-]\w+)*")
_WORD_WITH_ITS_END = re.compile(r"\w[\w.-]*")


def channel_stream(channel: int) -> str:
    return f"channel:{channel}"


def talk_stream(table_id: int) -> str:
    return f"talk:{table_id}"


class Hearer(Protocol):
    player: Player
    key: str  # the folded name
    ignored: set[int]

    def hear(self, news: ChatNews) -> None: ...

    def turn_out(self, event: Uninvited | Disbanded) -> None:
        """They can't stay in their channel."""


def pass_on(hearer: Hearer, news: ChatNews) -> None:
    if hasattr(hearer, "hear"):
        hearer.hear(news)
    else:  # One written for 0.1.0 takes only words, and need not inherit from anything.
        resolve_name("door.services.audience:Hearer").hear(hearer, news)


class Room:
    """Those on this node who hear one stream, and its last lines."""

    def __init__(self, stream: str, clock: Clock) -> None:
        self.stream = stream
        self.hearers: dict[Hearer, None] = {}  # an ordered set
        self._clock = clock
        self._rota = Rota(clock)
        self._past: deque[tuple[int, Heard]] = deque(maxlen=KEPT_POSTS)

    def backlog(self, hearer: Hearer) -> list[Heard]:
        return [line for speaker, line in self._past if speaker not in hearer.ignored][-BACKLOG:]

    def remember(self, event: Event, at: float) -> None:
        if isinstance(event, InviteOnlySet) and not event.invite_only:
            self._past.clear()  # what was said behind a shut door stays there
        elif isinstance(event, Said | Emoted):
            self._past.append((event.player.id, Heard(event, earlier_at=at)))

    def rename(self, change: Renamed) -> None:
        """As the store has done to its copy."""
        past = list(self._past)
        self._past.clear()
        for speaker, heard in past:
            line, theirs = heard.event, speaker == change.player.id
            if isinstance(line, Said | Emoted) and not (theirs and change.deleted):
                text = renamed_in(line.text, change.old, change.player.name)
                line = structs.replace(line, player=change.player if theirs else line.player, text=text)
                self._past.append((speaker, structs.replace(heard, event=line)))

    def hear(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Uninvited | Disbanded):
                for hearer in list(self.hearers):
                    if isinstance(event, Disbanded) or hearer.player.id == event.guest.id:
                        hearer.turn_out(event)
            if isinstance(event, ByCaller) and not isinstance(event, Disbanded):
                self.remember(event, self._clock.now())
                self._spread(event)

    def _spread(self, event: ByCaller) -> None:
        speaker, heard = event.player.id, Heard(event)
        mentioned = _words(event.text) if isinstance(event, Said | Emoted) else ()
        # Only talk waits, and never for its speaker or for those whom it names.
        may_wait = len(self.hearers) > AT_ONCE and isinstance(event, Said | Emoted)
        line, waiting = HeldLine(heard, self._clock.now()), self._rota.waiting
        for hearer in list(self.hearers):
            if speaker in hearer.ignored:
                continue
            if hearer.player.id == speaker:
                pass_on(hearer, heard)
            elif hearer.key in mentioned:
                pass_on(hearer, Heard(event, mentioned=True))
            elif may_wait and (held := getattr(hearer, "held", None)):  # if their client can join lines
                if not held.lines:
                    waiting[held] = None
                held.lines.append(line)
            else:
                pass_on(hearer, heard)
        if waiting:
            self._rota.start(len(self.hearers))


def _words(text: str) -> set[str]:
    folded = name_key(text)
    words = _WORD.findall(folded)
    # A board's aliases have spaces, which their names spell as underscores.
    runs = ("_".join(words[start : start + size]) for size in (2, 3) for start in range(len(words) - 1))
    return {*words, *runs, *_WORD_WITH_ITS_END.findall(folded)}


class Audience:
    def __init__(self, store: Store, feed: Feed, clock: Clock) -> None:
        self._store = store
        self._feed = feed
        self._clock = clock
        self.rooms: dict[str, Room] = {}
        feed.observers.append(self._follow_names)

    def _follow_names(self, stream: str, seq: int, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Renamed):
                for room in self.rooms.values():
                    room.rename(event)

    @property
    def main(self) -> Room:
        """Once opened it stays open, so that there is always somewhere to go at once."""
        return self.rooms[channel_stream(MAIN_ID)]

    async def open(self, stream: str) -> Room:
        """Enter or `leave` the room before the next await. Its backlog ends just where its news begins."""
        if stream not in self.rooms:
            posts = await self._store.streams.tail(stream, KEPT_POSTS)
            if stream not in self.rooms:
                room = self.rooms[stream] = Room(stream, self._clock)
                for post in posts:
                    try:
                        events = self._feed.decode(post.events)
                    except DecodeError:
                        continue
                    for event in events:
                        room.remember(event, post.at)
                self._feed.follow(stream, room.hear, posts[-1].seq if posts else 0)
        return self.rooms[stream]

    def leave(self, room: Room, hearer: Hearer) -> None:
        room.hearers.pop(hearer, None)
        if not room.hearers and room is not self.main and self.rooms.get(room.stream) is room:
            del self.rooms[room.stream]
            self._feed.unfollow(room.stream, room.hear)

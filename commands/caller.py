"""A caller at a terminal: the sink that turns their session's news into text."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from commands._wording import front_of, heard_words, table_words
from commands.display import Display
from commands.tutoring import Tutor
from door.games.contract import Closed, Event, Left, Player, Prompt
from door.messages.chat import Paged
from door.messages.house import SeatLost
from door.messages.news import ChannelTraffic, Crowd, Heard, Whispered
from door.net.terminal import Terminal
from door.screen._invites import with_links
from door.screen._news_lines import news_text, talk_text
from door.screen.front import Front
from door.screen.marks import Style, styled
from door.screen.table_lines import Reader, result_text, table_text
from door.services.node import Node
from door.services.tables import PastHand
from door.session import Ended, FollowedTable, News, Session, TableEvents, TableShown


def _shuts_out(event: Event, player: int) -> bool:
    return isinstance(event, Closed) or (
        isinstance(event, Left) and event.why == "booted" and event.player.id == player
    )


class _Reading(NamedTuple):
    table: FollowedTable
    front: Front
    tutor: Tutor
    reader: Reader


class Caller:
    def __init__(self, node: Node, terminal: Terminal, player: Player, token: str = "") -> None:
        self.node = node
        self.terminal = terminal
        self.session = Session(node, player, self.receive, token, lambda: not terminal.closed)
        self.display = Display(self)
        if terminal.transport != "web":  # A socket gets a message for each line, and not through the display.
            self.session.chat.held = self.display.held
        self.dropped = True  # unless we are the ones to hang up
        self.practising = False  # whether their next machine is for practice
        self.practised = False
        self.warned: object = None  # the move that the trainer last questioned
        self._tutors: WeakKeyDictionary[FollowedTable, Tutor] = WeakKeyDictionary()
        self._reading: _Reading | None = None

    @property
    def player(self) -> Player:
        return self.session.player

    def front(self, kind: str) -> Front:
        return front_of(self.node.games[kind])

    def tutor(self, table: FollowedTable) -> Tutor:
        return self._tutors.get(table) or self._tutors.setdefault(table, Tutor())

    def receive(self, news: News) -> None:
        match news:
            case TableEvents():
                self._tell_events(news)
            case Heard(event, mentioned, at):
                self.tell(heard_words(news), at=at, ring=mentioned or isinstance(event, Paged))
            case Whispered():
                self.tell(talk_text(news), at=news.at)
            case Crowd() | ChannelTraffic():
                self.tell(talk_text(news))
            case TableShown(number, kind, view):
                self.say_at(number, self.front(kind).standing(view, self.node.clock.now()))
            case PastHand():
                self.say(f"While you were away: {self.history_line(news)}")
            case SeatLost(number, practice, cause):
                self.say(
                    f"While you were away: {table_text(cause, Reader(self.player.id, number, practice))}"
                )
            case Ended(cause):
                self.hang_up(news_text(cause))
            case _:
                self.say(news_text(news))

    def _tell_events(self, news: TableEvents) -> None:
        (table, events), display = news, self.display
        _, front, tutor, reader = self._reading_of(table)
        me, preferences, pictured = reader.player, reader.preferences, reader.sees_picture
        public_url = self.node.settings.server.public_url
        lines: list[str] = []
        rings = False
        for event in events:
            if text := table_words(front, event, reader):
                lines.append(text := with_links(text, public_url) if public_url else text)
                if pictured:
                    display.make_room(text)
            if lesson := tutor.explain(event, me, preferences.tutor):
                lines.append(lesson)
            rings = rings or front.rings(event, preferences)
            if pictured and isinstance(event, Prompt):
                display.unfold()
        if lines:
            display.write(self.labelled(table.number, "\n".join(lines)))
        if rings:
            display.ring()
        if pictured:
            display.table_changed()
        if table.id == self.session.tables.guest_of and any(_shuts_out(event, me) for event in events):
            removed = "That table's host has removed you, or closed it."
            self.hang_up(f"{'The tournament is over.' if table.number < 0 else removed} Goodbye.")

    def _reading_of(self, table: FollowedTable) -> _Reading:
        """The last is kept, as every move needs it and most callers follow one table."""
        last, preferences, pictured = self._reading, self.display.preferences, self.display.level == "full"
        if (
            last is None
            or last.table is not table
            or last.reader.preferences is not preferences
            or last.reader.sees_picture != pictured
        ):
            practice = table.practice and not table.private
            reader = Reader(self.player.id, table.number, practice, preferences, pictured, table.private)
            last = self._reading = _Reading(table, self.front(table.kind), self.tutor(table), reader)
        return last

    def history_line(self, past: PastHand) -> str:
        if past.damaged:
            return f"Hand {past.id}: {result_text(past.net)} (its record is damaged)"
        reader = Reader(self.player.id, past.table_number, past.practice)
        return self.front(past.kind).history_line(past.id, past.events, past.net, reader)

    def tell(self, text: str, *, at: float | None = None, ring: bool = False) -> None:
        """A line of chat, said now or `at` an earlier time. The caller chooses timestamps and the bell."""
        if text:
            self.display.write(self.display.stamped(text, at))
            if ring:
                self.display.ring()

    def say(self, text: str) -> None:
        if text := with_links(text, self.node.settings.server.public_url):
            self.display.write(text)
            self.display.note_reply(text)

    def say_at(self, number: int, text: str) -> None:
        self.say(self.labelled(number, text))

    def labelled(self, number: int, text: str) -> str:
        """Something about a table, with its number on each line if there could be doubt.

        A tournament, whose number is below zero, names itself.
        """
        tables = self.session.tables.by_number
        if text and number > 0 and (len(tables) != 1 or number not in tables):
            label = styled(Style.QUIET, f"[Table {number}]")
            text = "\n".join(f"{label} {line}" for line in text.split("\n"))
        return text

    def hang_up(self, reason: str) -> None:
        self.say(reason)
        self.dropped = False
        self.terminal.close()

"""A caller at a terminal: the sink that turns their session's news into text."""

from weakref import WeakKeyDictionary

from commands._table_reading import Medium, TableReading, Told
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

_LINES = Medium[str](table_words, lambda lesson, _: lesson)


def _shuts_out(event: Event, player: int) -> bool:
    return isinstance(event, Closed) or (
        isinstance(event, Left) and event.why == "booted" and event.player.id == player
    )


class Caller:
    def __init__(self, node: Node, terminal: Terminal, player: Player, token: str = "") -> None:
        self.node = node
        self.terminal = terminal
        self.session = Session(node, player, self.receive, token, lambda: not terminal.closed)
        self.display = Display(self)
        self.session.chat.held = self.display.held
        self.dropped = True  # unless we are the ones to hang up
        self.practising = False  # whether their next machine is for practice
        self.practised = False
        self.warned: object = None  # the move that the trainer last questioned
        self._tutors: WeakKeyDictionary[FollowedTable, Tutor] = WeakKeyDictionary()
        self._reading: TableReading[str] | None = None  # of the last table: most callers follow one

    @property
    def player(self) -> Player:
        return self.session.player

    def front(self, kind: str) -> Front:
        return front_of(self.node.games[kind])

    def tutor(self, table: FollowedTable) -> Tutor:
        return self._tutors.get(table) or self._tutors.setdefault(table, Tutor())

    def receive(self, news: News) -> None:
        if type(news) is TableEvents:
            self._tell_events(news)
            return
        match news:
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
        table, display, reading = news.table, self.display, self._reading
        pictured = display.level == "full"
        if reading is None or not reading.suits(table, display.preferences, pictured):
            reading = self._reading = self._begin_reading(table, _LINES, pictured=pictured)
        if lines := reading.told(news):
            if public_url := self.node.settings.server.public_url:
                lines = [with_links(text, public_url) for text in lines]
            display.write(self.labelled(table.number, "\n".join(lines)))
        if display.has_bell and reading.rings(news.events):
            display.ring()
        if pictured:
            display.make_room(lines)
            if news.memo is None and any(isinstance(event, Prompt) for event in news.events):
                display.unfold()
            display.table_changed()
        if table.private and self._is_shut_out(news):
            removed = "That table's host has removed you, or closed it."
            self.hang_up(f"{'The tournament is over.' if table.number < 0 else removed} Goodbye.")

    def _begin_reading(
        self, table: FollowedTable, medium: Medium[Told], *, pictured: bool
    ) -> TableReading[Told]:
        practice, preferences = table.practice and not table.private, self.display.preferences
        reader = Reader(self.player.id, table.number, practice, preferences, pictured, table.private)
        return TableReading(table, self.front(table.kind), self.tutor(table), reader, medium)

    def _is_shut_out(self, news: TableEvents) -> bool:
        """As a guest, from the only table that they can reach."""
        return news.table.id == self.session.tables.guest_of and any(
            _shuts_out(event, self.player.id) for event in news.events
        )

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

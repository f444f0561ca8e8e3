"""A caller on a socket: the sink that turns their session's news into messages."""

import asyncio
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name

from commands._crowd_load import load_together
from commands._table_reading import Medium, TableReading
from commands._web.casino_words import page_words
from commands._web.line import Cause, Line, chat_message, encode_event, encode_view
from commands._web.terminal import SocketTerminal
from commands.caller import Caller
from door.games.contract import Closed, Event, Left, Player
from door.messages.house import Replaced
from door.messages.news import Greeted, GuestGreeted, Heard, Unseated, Whispered
from door.protocol._events import happened
from door.protocol._messages import Chat, Gone, Happened, Main, Text
from door.protocol._tables import PokerView, TextView, View
from door.screen._news_lines import news_text, talk_text
from door.screen.front import Front
from door.screen.marks import PLAIN, plain
from door.screen.table_lines import Reader
from door.services.node import Node
from door.services.tables import Live, TableClosed
from door.session import Ended, FollowedTable, News, TableEvents, TableShown

_PARTINGS = frozenset({Left, Closed})


_wire_of = cache(resolve_name)


def _happened(front: Front, event: Event, reader: Reader) -> Happened:
    return happened(event, plain(page_words(front, event, reader)), reader.table)


def _text(text: str, number: int) -> Text:
    return Text(plain(text), number if number > 0 else None)


_MESSAGES = Medium[Happened | Text](_happened, lambda lesson, reader: _text(lesson, reader.table))


class SocketCaller(Caller):
    def __init__(self, node: Node, line: Line, terminal: SocketTerminal, player: Player) -> None:
        super().__init__(node, terminal, player)
        self._line, self._terminal = line, terminal
        self.session.chat.held = line.chat
        self._messages: TableReading[Happened | Text] | None = None
        self._shown: dict[int, FollowedTable] = {}
        self.tournament_seats: set[int] = set()  # by table number
        self._main: int | None = None
        self._changed: set[FollowedTable] = set()
        self._updating = asyncio.Lock()
        self._update_due = self._outdated = False
        self.busy = True  # with a request, whose reply brings the client up to date and precedes a goodbye
        self.farewell: tuple[Cause, str] | None = None

    def receive(self, news: News) -> None:
        match news:
            case TableEvents():
                self._tell_events(news)
                if self._show_at_once(news):
                    return
                self._changed.add(news.table)
            case Heard():
                if message := chat_message(news, self.node.clock.now()):
                    self._line.send(message)
                return
            case Whispered(sender, said, at):
                self._line.send(Chat(talk_text(news).translate(PLAIN), at, sender.name, said, whisper=True))
            case Ended(cause):
                self.leave("replaced" if isinstance(cause, Replaced) else "ejected", news_text(cause))
            case TableShown() | Greeted() | GuestGreeted() | Unseated():
                pass  # The welcome and the views say it.
            case _:
                super().receive(news)
        self._outdated = True
        self.update_soon()

    def update_soon(self) -> None:
        if self._outdated and not self._update_due and (not self.busy or self._terminal.prompting):
            self._update_due = True
            self.node.tasks.spawn(self.update())

    def _tell_events(self, news: TableEvents) -> None:
        table, reading = news.table, self._messages
        if reading is None or not reading.suits(table, self.display.preferences, False):
            reading = self._messages = self._begin_reading(table, _MESSAGES, pictured=False)
        for message in reading.told(news):
            self._line.send(message, encode_event)
        if table.private and self._is_shut_out(news):
            self.leave("closed", "That game is over, or its host has removed you. Goodbye.")

    def _show_at_once(self, news: TableEvents) -> bool:
        """Most changes need no more than this, which spares each viewer a task."""
        table, live = news.table, self.node.tables.cached(news.table.id)
        if live is None or self._shown.get(table.number) is not table or self._updating.locked():
            return False
        if news.memo is None and not _PARTINGS.isdisjoint(map(type, news.events)):  # These are never routine.
            return False
        self._show(table, live)
        return True

    def _show(self, table: FollowedTable, live: Live) -> None:
        self._shown[table.number] = table
        self.session.tables.note_shown(live)
        self._line.send(view := self.view_of(live), encode_view)
        if isinstance(view, PokerView) and view.level and view.seated:
            self.tournament_seats.add(table.number)

    async def update(self) -> None:
        """Send a view of each table that has changed, and say which have gone."""
        tables, known, send = self.session.tables, self.node.tables, self._line.send
        async with self._updating:
            self._update_due = self._outdated = False
            changed, self._changed = self._changed, set()
            for number, table in list(self._shown.items()):
                if tables.by_number.get(number) is not table:
                    self.tournament_seats.discard(number)
                    send(Gone(self._shown.pop(number).number))
                    if number == self._main and tables.main:
                        self._main = None  # A new main table may have taken its number.
            for table in tables:
                if table in changed or table.number not in self._shown:
                    with suppress(TableClosed):
                        live = known.cached(table.id) or await load_together(known, table.id)
                        if tables.by_number.get(table.number) is table:
                            self._show(table, live)
            if (main := tables.main.number if tables.main else None) != self._main:
                self._main = main
                send(Main(main))

    def view_of(self, live: Live) -> View:
        row = live.row
        if wire := self.node.games[row.kind].wire:
            message: View = _wire_of(wire)(live.state, self.player.id)
            return message
        view, front = live.view(self.player.id), self.front(row.kind)
        text = front.standing(view, self.node.clock.now()).translate(PLAIN)
        return TextView(row.number, (front.prompt(view) or (0, ""))[0], [], [], row.kind, front.title, text)

    def tell(self, text: str, *, at: float | None = None, ring: bool = False) -> None:
        if text:
            self._line.send(Chat(text.translate(PLAIN), at or self.node.clock.now()))

    def say(self, text: str) -> None:
        self.say_at(0, text)

    def say_at(self, number: int, text: str) -> None:
        if text:
            self._line.send(_text(text, number))

    def hang_up(self, reason: str) -> None:
        """In a command it is LOGOFF's doing, and otherwise the idle limit's."""
        self.leave("logoff" if self.busy and not self._terminal.prompting else "idle", reason)

    def leave(self, cause: Cause, reason: str) -> None:
        self.dropped, self.farewell = False, (cause, reason.translate(PLAIN))
        if cause != "logoff":
            self._line.hang_up(*self.farewell)

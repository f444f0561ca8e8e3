"""How one caller's screen looks: its level, its colours and its bell."""

import time
from functools import lru_cache

from commands._viewer import Viewer
from commands._wording import heard_words
from commands.frame import TableFrame
from commands.terminals import detected_look, fit_to
from door.net.wrapping import wrapped
from door.screen import marks
from door.screen.canvas import Canvas
from door.screen.look import Look, line_paints
from door.screen.marks import Style, styled
from door.services.chat._held import Held, HeldLine
from door.settings.preferences import Client, Preferences

_FEW_LINES = 4


@lru_cache(maxsize=64)
def _painted(text: str, look: Look) -> str:
    """Remembered, as a line usually goes to a whole table or channel at once."""
    return text.translate(line_paints(look))


_plain = lru_cache(maxsize=64)(marks.plain)


def _stamped(text: str, at: float) -> str:
    return f"{styled(Style.QUIET, time.strftime('%H:%M', time.gmtime(at)))} {text}"


@lru_cache(maxsize=64)
def _joined(lines: tuple[HeldLine, ...], timestamps: bool) -> str:
    worded = [(text, line.at) for line in lines if (text := heard_words(line.heard))]
    return "\n".join([_stamped(text, at) if timestamps else text for text, at in worded])


class Display:
    def __init__(self, caller: Viewer) -> None:
        self._caller = caller
        self._terminal = caller.terminal
        self.preferences = Preferences()
        self.level = "plain"
        self.has_bell = False
        self.look = detected_look(caller.terminal)
        self._frame: TableFrame | None = None
        self._reply_rows = 0
        self.held = Held(self._write_held)
        # Whoever writes to this terminal, the chat that was said earlier comes first.
        self._write_line, caller.terminal.write_line = caller.terminal.write_line, self._write_in_turn

    @property
    def client(self) -> Client:
        clients, terminal = self.preferences.clients, self._terminal
        return clients.get(terminal.term, clients.get(terminal.given_term, Client()))

    async def start(self) -> None:
        self.preferences = await self._caller.node.preferences.load(self._caller.player.id, Preferences)
        if self._terminal.transport == "door" and self.client.screen != "plain":
            self._terminal.ask_about_itself()
        self._adopt(self.preferences)

    async def choose(self, preferences: Preferences) -> None:
        await self._caller.node.preferences.save(self._caller.player.id, preferences)
        self._adopt(preferences)

    def _adopt(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.stop()
        self.level, self.look, mouse = fit_to(self._terminal, preferences, self.client)
        # A script on a plain line wants nothing but text, unless it has asked.
        self.has_bell = preferences.bell == "on" or (preferences.bell == "auto" and self.level != "plain")
        greeted = self._frame is not None and self._frame.greeted
        self._frame = (
            TableFrame(self._caller, self.look, mouse=mouse, preferences=preferences)
            if self.level == "full"
            else None
        )
        if self._frame:
            self._frame.greeted = greeted
        self._terminal.show(self._frame)
        self._terminal.ansi = self.level != "plain"
        self._terminal.on_answers = lambda: self._adopt(self.preferences)

    def stop(self) -> None:
        self._terminal.on_answers = None
        if self._frame:
            self._frame.stop()

    def write(self, text: str) -> None:
        if self.held.lines:
            self.held.release()
        if self.level == "plain":
            self._write_line(_plain(text))
        elif self.level == "colour" and Style.DRAWN in text:
            self._write_line("\n".join(map(self._with_drawn_cards, text.split("\n"))))
        else:
            self._write_line(_painted(text, self.look))

    def _write_in_turn(self, text: str) -> None:
        self.held.release()
        self._write_line(text)

    def _write_held(self, lines: tuple[HeldLine, ...]) -> None:
        if text := _joined(lines, self.preferences.timestamps):
            self.write(text)

    def _with_drawn_cards(self, line: str) -> str:
        painted, cards = _painted(line, self.look), marks.cards_in(line)
        if Style.DRAWN not in line or not cards:
            return painted
        width = min(self._terminal.columns - 1, 6 * len(cards) + 3)
        canvas = Canvas(width, 3, self.look)
        canvas.cards(width // 2, 0, cards, (5, 3), width)
        return f"{painted}\n{canvas.lines()}"

    def stamped(self, text: str, at: float | None) -> str:
        if not self.preferences.timestamps:
            return text
        return _stamped(text, self._caller.node.clock.now() if at is None else at)

    def ring(self) -> None:
        if self.has_bell:
            self._terminal.ring()

    def pin(self, turn: int, advice: str) -> None:
        """Put advice on the picture, for as long as that turn lasts."""
        if self._frame:
            self._frame.advice = turn, advice
            self._frame.outdate()

    def table_changed(self) -> None:
        if self._frame:
            self._frame.outdate()

    def unfold(self) -> None:
        """A new line was typed, or the caller has a move to make."""
        self._reply_rows = 0
        if self._frame:
            self._frame.fold(False)

    def make_room(self, texts: list[str]) -> None:
        """The picture folds away for one event too tall to fit beneath it, such as a night's ledger."""
        for text in texts:
            breaks = text.count("\n")
            if breaks >= _FEW_LINES and self._frame and breaks >= self._terminal.text_rows - 2:
                self._frame.fold(True)

    def note_reply(self, text: str) -> None:
        """The table folds away for a reply that wouldn't fit beneath it."""
        if self._frame:
            self._frame.greeted = True
            width = self._terminal.columns - 1
            self._reply_rows += sum(
                len(wrapped(line, width)) for line in text.translate(marks.PLAIN).split("\n")
            )
            if self._reply_rows > self._terminal.text_rows:
                self._frame.fold(True)

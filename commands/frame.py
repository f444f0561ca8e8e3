"""The picture at the top of a full screen: the caller's main table, or the lobby.

Those who only watch a table share a drawing of it. What is a caller's own (their place in a tournament, a
lesson, a guest's code, their cards at another table) is laid over that, in a picture that nobody else has.
"""

import math

from commands._drawing import Drawing, effect_in
from commands._known_tables import KnownTables
from commands._lobby_frame import LobbyFrame
from commands._standings_frame import StandingsFrame, field_at
from commands._viewer import Viewer
from commands._watched import WATCHER, Watched, watched
from commands._wording import front_of
from commands.tutoring import Tutor
from door.cells import Row
from door.clock import Timer
from door.games._ids import is_in_tournament
from door.games.tournament.view import Standings
from door.net.full_screen import Edit, Picture
from door.screen._strips import code_row, lesson_rows, with_glance
from door.screen.front import Front
from door.screen.look import Look
from door.screen.scene import ENTER, Button, Pick, Picked, Stage, Target, picked_in
from door.screen.tournament._strip import update_clock
from door.services.tables import Live
from door.session import FollowedTable
from door.settings.preferences import Preferences

_BARS = 2
_TEXT_ROWS = 6  # the fewest to leave for chat and the input row
_TEXT_ROWS_IN_A_LESSON = 4
_LESSON_CELLS = 150
_STANDINGS_ROWS = 2  # the second only where chat keeps a row to spare


class TableFrame:
    def __init__(
        self, caller: Viewer, look: Look, *, mouse: bool, preferences: Preferences | None = None
    ) -> None:
        self._caller = caller
        self._look = look
        self._mouse = mouse
        self._preferences = preferences or Preferences()
        self._tables = caller.session.tables
        self._terminal, self._clock, self._player = caller.terminal, caller.node.clock, caller.player.id
        self._refresh = caller.terminal.refresh
        self.advice = 0, ""  # the turn that it is for, and its words
        self.greeted = False  # Until then the caller isn't logged in, so the lobby stays blank.
        self._known = KnownTables(caller)
        self._lobby = LobbyFrame(caller)
        self._standings = StandingsFrame(caller)
        self._folded = False
        self._stopped = False
        self._main: FollowedTable | None = None
        self._tutor: Tutor | None = None
        self._in_tournament = False
        self._live: Live | None = None
        self._version: Watched | None = None  # kept for the next viewer, even by a player
        self._watched: Watched | None = None  # the same, if they only watch
        self._drawing: Drawing | None = None
        self._drawn_for: tuple[object, ...] = ()
        self._overlaid_for: tuple[object, ...] = ()
        self._picture = Picture([])
        self._title_targets: list[Target] = []
        self._glance_timer: Timer | None = None

    def outdate(self) -> None:
        self._known.stale = True
        self._refresh()

    def fold(self, folded: bool) -> None:
        self._folded = folded
        self._refresh()

    def stop(self) -> None:
        self._stopped = True
        self._lobby.look(False)
        if self._drawing:
            self._drawing.hide(self._refresh)
        if self._glance_timer:
            self._glance_timer.cancel()

    def draw(self, typed: str) -> Picture:
        """It runs for each watcher at each move, so it looks at as little as it can."""
        tables, now = self._tables, self._clock.now()
        main = tables.main
        if main is None or main is not self._main:
            self._main, self._tutor = main, self._caller.tutor(main) if main else None
            self._lobby.look(main is None and self.greeted and not self._stopped)
            self._in_tournament = main is not None and is_in_tournament(main.id)
        live = self._known.main(main)
        standings = self._standings.of(live) if self._in_tournament else None
        elsewhere = self._on_turn_elsewhere(main) if len(tables.by_number) > (main is not None) else ()
        numbers = tuple([table.number for table in elsewhere]) if elsewhere else ()
        drawing = self._drawing_of(live, standings, numbers, typed, now)
        picture = drawing.picture(now)
        lessons = self._tutor.standing(self._preferences.tutor) if self._tutor else None
        code, barless = self._terminal.personal_code, live is None and self._lobby.barred
        if not (standings or lessons is not None or code or elsewhere or barless):
            self._picture, self._overlaid_for = picture, ()
            return picture
        glance = self._glance(elsewhere[0], now) if elsewhere else ""
        if (overlaid_for := (id(picture), picture, lessons, code, glance)) != self._overlaid_for:
            self._overlaid_for, self._title_targets = overlaid_for, []
            strips = self._strips(len(drawing.scene.body), live, standings, lessons) + picture.rows[-1:]
            rows = picture.rows[:-1] + (strips[:-1] if barless else strips)
            if glance:
                rows[0], columns = with_glance(rows[0], numbers, glance, self._look)
                self._title_targets = [Target(columns, range(1), Button("", f"MAIN {numbers[0]}"))]
            indents = [*picture.indents, *[0] * len(strips)][: len(rows)]
            self._picture = Picture(rows, self._mouse, indents)
        return self._picture

    def _drawing_of(
        self, live: Live | None, standings: Standings | None, numbers: tuple[int, ...], typed: str, now: float
    ) -> Drawing:
        terminal, drawing = self._terminal, self._drawing
        if live is not self._live:
            self._live, self._drawn_for = live, ()
            self._version = version = live and watched(live, self._caller.node, self._version)
            self._watched = version if version and version.serves(self._player) else None
        shared = self._watched
        drawn_for: tuple[object, ...] = (
            terminal.columns,
            terminal.rows,
            self._look,
            self._mouse,
            self._folded,
            id(standings),
            numbers,
        )
        if not shared:
            lobby = self._caller.session.chat.channel, self._lobby.board, self._lobby.barred
            drawn_for += (self._stage(typed), *lobby)
        if drawing:
            if drawn_for == self._drawn_for and now < drawing.expires_at:
                return drawing
            drawing.hide(self._refresh)
        if not shared or (drawing := shared.drawings.get(drawn_for)) is None:
            drawing = self._draw_afresh(live, standings, numbers, typed, now)
            if shared:
                shared.keep(drawn_for, drawing)
        if not self._stopped:
            drawing.show(self._refresh)
        self._drawing, self._drawn_for = drawing, drawn_for
        return drawing

    def _draw_afresh(
        self, live: Live | None, standings: Standings | None, numbers: tuple[int, ...], typed: str, now: float
    ) -> Drawing:
        if self._watched:
            stage = Stage(*self._room(), self._look, WATCHER)
            scene = self._watched.scene(stage)
        else:
            stage = self._stage(typed, now)
            scene = (
                self._front(live.row.kind).scene(live.view(stage.viewer), stage)
                if live
                else self._lobby.scene(stage)
            )
        scene.alert = f"Your turn at table {', '.join(map(str, numbers))}" if numbers else ""
        if standings and live:
            update_clock(scene, standings, live.state.duty.briefing.level, in_hand=bool(live.state.hand))
        drawing = Drawing(scene, stage, self._clock, mouse=self._mouse, folded=self._folded)
        drawing.source = standings
        return drawing

    def _room(self) -> tuple[int, int]:
        return self._terminal.columns - 1, self._terminal.rows - _BARS - _TEXT_ROWS

    def _stage(self, typed: str, now: float = 0) -> Stage:
        main = self._tables.main
        return Stage(
            *self._room(),
            look=self._look,
            viewer=self._player,
            picked=self._picked(typed) or Picked(),
            preferences=self._preferences,
            note=self.advice[1] if main and self.advice[0] == main.turn else "",
            now=now,
        )

    def _strips(
        self, body: int, live: Live | None, standings: Standings | None, lessons: tuple[str, ...] | None
    ) -> list[Row]:
        """What goes under a scene of `body` rows."""
        terminal, look = self._terminal, self._look
        columns, below = terminal.columns - 1, terminal.rows - _BARS - body
        strips: list[Row] = []
        if standings and live and body and (spare := below - _TEXT_ROWS):
            height = min(_STANDINGS_ROWS, max(1, spare - 1))
            strips += field_at(live, standings).rows(self._player, columns, height, look)
        if lessons is not None and live and body:
            height = min(below - len(strips) - _TEXT_ROWS_IN_A_LESSON, math.ceil(_LESSON_CELLS / columns))
            strips += lesson_rows(lessons, columns, height, look)
        if terminal.personal_code and below - len(strips) > _TEXT_ROWS:
            strips.append(code_row(terminal.personal_code, columns, look))
        return strips

    def _on_turn_elsewhere(self, main: FollowedTable | None) -> list[FollowedTable]:
        """Those with a clock come first."""
        games = self._caller.node.tables.games
        tables = [table for table in self._tables if table.on_turn and table is not main]
        return sorted(tables, key=lambda table: not games[table.kind].timed)

    def _glance(self, table: FollowedTable, now: float) -> str:
        """At a table that isn't the main one. It has a clock, so it is looked at again each second."""
        live = self._known.other(table)
        glance = self._front(table.kind).glance(live.view(self._player), now) if live else ""
        if glance and not (self._glance_timer or self._stopped):
            self._glance_timer = self._clock.call_at(now + 1, self._glance_again)
        return glance

    def _glance_again(self) -> None:
        self._glance_timer = None
        self._refresh()

    def _picked(self, typed: str) -> Picked | None:
        main = self._tables.main
        return picked_in(typed, self._front(main.kind).picking if main else ())

    def _front(self, kind: str) -> Front:
        return front_of(self._caller.node.games[kind])

    def click(self, column: int, row: int, typed: str) -> Edit | None:
        picked, drawing = self._picked(typed), self._drawing
        if picked is None or drawing is None:
            return None  # A stray click must not wipe a line of chat.
        if row == len(self._picture.rows) - 1:
            effect = drawing.effect_on_bar(column)
        elif row == 0 and self._overlaid_for:
            effect = effect_in(self._title_targets, column, row)
        else:
            effect = drawing.effect_at(column, row)
        return effect and _edit_for(effect, picked)

    def press(self, key: str, typed: str) -> Edit | None:
        main, drawing = self._tables.main, self._drawing
        if key == ENTER and drawing and drawing.scene.body and (command := self._lobby.command_for(typed)):
            return Edit(command.lower(), enter=True)
        if (
            main is None
            or not self._front(main.kind).has_keys
            or typed.strip("0123456789 ")
            or (key == ENTER and (typed or self._folded))
        ):
            return None
        self.draw(typed)  # Keys can come faster than pictures, and what a key does depends on the last.
        assert self._drawing
        scene = self._drawing.scene
        effect = scene.keys.get(key.lower())
        if effect is None and scene.only_keys and key != "/":
            return Edit(typed)
        return effect and _edit_for(effect, self._picked(typed) or Picked())


def _edit_for(effect: Button | Pick, picked: Picked) -> Edit:
    if isinstance(effect, Button):
        marks = " ".join([picked.verb, *map(str, sorted(picked.positions))]).strip() * effect.keeps_marks
        return Edit(effect.line.lower(), not effect.line.endswith(" "), marks)
    positions = sorted(picked.positions ^ {effect.position})
    return Edit(" ".join([effect.verb, *map(str, positions)]).strip() if positions else "")

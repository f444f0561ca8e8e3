"""The picture at the top of a full screen: the caller's main table, or the lobby."""

import math
from contextlib import suppress

from commands._lobby_frame import LobbyFrame
from commands._standings_frame import StandingsFrame
from commands._viewer import Viewer
from commands._wording import front_of
from door.cells import Row, blank_row
from door.clock import Timer
from door.games.contract import seconds_until
from door.net.full_screen import Edit, Picture
from door.screen._strips import code_row, lesson_rows, with_glance
from door.screen.front import Front
from door.screen.look import Look
from door.screen.scene import (
    ENTER,
    Button,
    Pick,
    Picked,
    Scene,
    Stage,
    Target,
    move_bar,
    picked_in,
    title_bar,
)
from door.screen.tournament._strip import standings_rows, update_clock
from door.services.tables import Live, TableClosed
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
        self.advice = 0, ""  # the turn that it is for, and its words
        self.greeted = False  # Until then the caller isn't logged in, so the lobby stays blank.
        self._lobby = LobbyFrame(caller)
        self._standings = StandingsFrame(caller)
        self._fetching: set[int] = set()
        self._glanced = ""
        self._title_targets: list[Target] = []
        self._folded = False
        self._live: Live | None = None
        self._stale = True
        self._loading = False
        self._stopped = False
        self._drawn_for: tuple[object, ...] = ()
        self._scene = Scene("")
        self._upper: list[Row] = []
        self._targets: list[Target] = []
        self._bar_targets: list[Target] = []
        self._picture = Picture([])
        self._seconds: int | None = None
        self._level_seconds: int | None = None
        self._tick: Timer | None = None
        self._wakes_at = math.inf

    def outdate(self) -> None:
        self._stale = True
        self._caller.terminal.refresh()

    def fold(self, folded: bool) -> None:
        self._folded = folded
        self._caller.terminal.refresh()

    def stop(self) -> None:
        self._stopped = True
        self._lobby.look(False)
        if self._tick:
            self._tick.cancel()

    def draw(self, typed: str) -> Picture:
        caller, terminal = self._caller, self._caller.terminal
        live, now = self._table(), caller.node.clock.now()
        stage = Stage(
            columns=terminal.columns - 1,
            rows=terminal.rows - _BARS - _TEXT_ROWS,
            look=self._look,
            viewer=caller.player.id,
            picked=self._picked(typed) or Picked(),
            preferences=self._preferences,
            note=self.advice[1] if (main := self._tables.main) and self.advice[0] == main.turn else "",
        )
        elsewhere = [table for table in self._tables if table.on_turn and table is not main]
        elsewhere.sort(key=lambda table: not caller.node.tables.games[table.kind].timed)
        numbers = [table.number for table in elsewhere]
        lessons = caller.tutor(main).standing(self._preferences.tutor) if main else None
        self._lobby.look(main is None and self.greeted and not self._stopped)
        standings = self._standings.of(live)
        drawn_for = (
            stage,
            live and (live.row.id, live.row.version),
            self._folded,
            caller.session.chat.channel,
            numbers,
            lessons,
            standings,
            self._lobby.board,
            self._lobby.barred,
            terminal.personal_code,
        )
        changed = drawn_for != self._drawn_for or now >= (self._scene.again_at or math.inf)
        if changed:
            self._drawn_for, stage = drawn_for, stage._replace(now=now)
            scene = (
                self._front(live.row.kind).scene(live.view(stage.viewer), stage)
                if live
                else self._lobby.scene(stage)
            )
            scene.alert = f"Your turn at table {', '.join(map(str, numbers))}" if elsewhere else ""
            if standings and live:
                update_clock(scene, standings, live.state.duty.briefing.level, in_hand=bool(live.state.hand))
            self._compose(scene, stage)
            if standings and live and scene.body and (spare := stage.rows - len(scene.body)):
                height, stacks = min(_STANDINGS_ROWS, max(1, spare - 1)), live.game.stacks(live.state)
                self._upper += standings_rows(
                    standings, stage.viewer, stacks, stage.columns, height, stage.look
                )
            if lessons is not None and live and scene.body:
                spare = terminal.rows - len(self._upper) - 1 - _TEXT_ROWS_IN_A_LESSON
                height = min(spare, math.ceil(_LESSON_CELLS / stage.columns))
                self._upper += lesson_rows(lessons, stage.columns, height, stage.look)
            if terminal.personal_code and terminal.rows - len(self._upper) - 1 > _TEXT_ROWS:
                self._upper.append(code_row(terminal.personal_code, stage.columns, stage.look))
        glance = self._glance(elsewhere[0], now) if elsewhere else ""
        countdown = self._scene.countdown
        seconds = countdown and countdown.seconds(now)
        ends_at = self._scene.level_ends_at
        level = None if ends_at is None else seconds_until(ends_at, now, self._scene.level_held_at)
        if changed or (seconds, glance, level) != (self._seconds, self._glanced, self._level_seconds):
            self._seconds, self._glanced, self._level_seconds = seconds, glance, level
            if level is not None:
                self._upper[0] = title_bar(self._scene, stage.columns, stage.look, now)
            bar, self._bar_targets = move_bar(self._scene, stage.columns, stage.look, now)
            rows = [*self._upper] if live is None and self._lobby.barred else [*self._upper, bar]
            self._title_targets = []
            if glance:
                rows[0], columns = with_glance(rows[0], numbers, glance, stage.look)
                self._title_targets = [Target(columns, range(1), Button("", f"MAIN {numbers[0]}"))]
            self._picture = Picture(rows, self._mouse)
            self._wake_at(min(self._own_wake_at(seconds), now + 1 if glance else math.inf))
        elif glance and now >= self._wakes_at:  # Its clock is held, or hasn't quite turned.
            self._wake_at(min(self._own_wake_at(seconds), now + 1))
        return self._picture

    def _picked(self, typed: str) -> Picked | None:
        main = self._tables.main
        return picked_in(typed, self._front(main.kind).picking if main else ())

    def _front(self, kind: str) -> Front:
        return front_of(self._caller.node.games[kind])

    def _own_wake_at(self, seconds: int | None) -> float:
        countdown, ends_at, level = self._scene.countdown, self._scene.level_ends_at, self._level_seconds
        running = self._scene.level_held_at is None
        level_turns_at = ends_at - level + 1.01 if ends_at and level and running else math.inf
        if countdown and seconds and countdown.held_at is None:
            return min(countdown.ends_at - seconds + 1.01, level_turns_at)
        return min(self._scene.again_at or math.inf, level_turns_at)

    def _wake_at(self, when: float) -> None:
        self._wakes_at = when
        if self._tick:
            self._tick.cancel()
        if when < math.inf and not self._stopped:
            self._tick = self._caller.node.clock.call_at(when, self._caller.terminal.refresh)

    def _table(self) -> Live | None:
        """The main table as last known. If another node has changed it, it is fetched and drawn again."""
        main, node = self._tables.main, self._caller.node
        if main is None or (self._live and self._live.row.id != main.id):
            self._live, self._stale = None, True
        if main and self._stale:
            if live := node.tables.cached(main.id):
                self._live, self._stale = live, False
            elif not self._loading:
                self._loading, self._stale = True, False
                node.tasks.spawn(self._load(main.id))
        return self._live

    async def _load(self, table_id: int) -> None:
        try:
            with suppress(TableClosed):
                live = await self._caller.node.tables.load(table_id)
                if (
                    not self._live
                    or self._live.row.id != table_id
                    or self._live.row.version < live.row.version
                ):
                    self._live = live
        finally:
            self._loading = False
            self._caller.terminal.refresh()

    def _glance(self, table: FollowedTable, now: float) -> str:
        """At a table that isn't the main one. If another node has changed it, it is fetched first."""
        node = self._caller.node
        if live := node.tables.cached(table.id):
            return self._front(table.kind).glance(live.view(self._caller.player.id), now)
        if table.id not in self._fetching:
            self._fetching.add(table.id)
            node.tasks.spawn(self._fetch(table.id))
        return ""

    async def _fetch(self, table_id: int) -> None:
        try:
            with suppress(TableClosed):
                await self._caller.node.tables.load(table_id)
                self._caller.terminal.refresh()
        finally:
            self._fetching.discard(table_id)

    def _compose(self, scene: Scene, stage: Stage) -> None:
        if scene.body and (self._folded or len(scene.body) > stage.rows):
            scene.about = "Enter shows it again" if self._folded else "the window is too short to draw it"
            scene.aside, scene.body, scene.targets, scene.level_ends_at = "PgUp scrolls", [], [], None
        margin = (stage.columns - len(scene.body[0].chars)) // 2 if scene.body else 0
        self._scene = scene
        self._upper = [title_bar(scene, stage.columns, stage.look)]
        for chars, inks in scene.body:
            left, right = blank_row(margin), blank_row(stage.columns - margin - len(chars))
            self._upper.append(Row(left.chars + chars + right.chars, left.inks + inks + right.inks))
        self._targets = [
            Target(
                range(across.start + margin, across.stop + margin),
                range(down.start + 1, down.stop + 1),
                effect,
            )
            for across, down, effect in scene.targets
        ]

    def click(self, column: int, row: int, typed: str) -> Edit | None:
        picked = self._picked(typed)
        if picked is None:
            return None  # A stray click must not wipe a line of chat.
        on_bar = row == len(self._upper)
        for target in self._bar_targets if on_bar else self._title_targets + self._targets:
            if column in target.columns and (on_bar or row in target.rows):
                return _edit_for(target.effect, picked)
        return None

    def press(self, key: str, typed: str) -> Edit | None:
        if key == ENTER and self._scene.body and (command := self._lobby.command_for(typed)):
            return Edit(command.lower(), enter=True)
        if (
            self._tables.main is None
            or typed.strip("0123456789 ")
            or (key == ENTER and (typed or self._folded))
        ):
            return None
        self.draw(typed)  # Keys can come faster than pictures, and what a key does depends on the last.
        effect = self._scene.keys.get(key.lower())
        if effect is None and self._scene.only_keys and key != "/":
            return Edit(typed)
        return effect and _edit_for(effect, self._picked(typed) or Picked())


def _edit_for(effect: Button | Pick, picked: Picked) -> Edit:
    if isinstance(effect, Button):
        marks = " ".join([picked.verb, *map(str, sorted(picked.positions))]).strip() * effect.keeps_marks
        return Edit(effect.line.lower(), not effect.line.endswith(" "), marks)
    positions = sorted(picked.positions ^ {effect.position})
    return Edit(" ".join([effect.verb, *map(str, positions)]).strip() if positions else "")

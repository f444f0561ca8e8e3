"""The picture at the top of a full screen: the caller's main table, or the lobby's bar."""

import math
from contextlib import suppress

from commands._viewer import Viewer
from commands._wording import front_of
from door.cells import Row, blank_row
from door.clock import Timer
from door.net.full_screen import Edit, Picture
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
from door.services.tables import Live, TableClosed
from door.settings.preferences import Preferences

_BARS = 2
_TEXT_ROWS = 6  # the fewest to leave for chat and the input row
_LOBBY_OFFERS = ("START", "VIDEO", "SCAN", "GAMES", "WHO", "HELP", "LOGOFF")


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
        self._tick: Timer | None = None

    def outdate(self) -> None:
        self._stale = True
        self._caller.terminal.refresh()

    def fold(self, folded: bool) -> None:
        self._folded = folded
        self._caller.terminal.refresh()

    def stop(self) -> None:
        self._stopped = True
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
        elsewhere = [str(table.number) for table in self._tables if table.on_turn and table is not main]
        drawn_for = (
            stage,
            live and (live.row.id, live.row.version),
            self._folded,
            caller.session.chat.channel,
            elsewhere,
        )
        changed = drawn_for != self._drawn_for or now >= (self._scene.again_at or math.inf)
        if changed:
            self._drawn_for, stage = drawn_for, stage._replace(now=now)
            scene = (
                self._front(live.row.kind).scene(live.view(stage.viewer), stage) if live else self._lobby()
            )
            scene.alert = f"Your turn at table {', '.join(elsewhere)}" if elsewhere else ""
            self._compose(scene, stage)
        countdown = self._scene.countdown
        seconds = countdown and countdown.seconds(now)
        if changed or seconds != self._seconds:
            self._seconds = seconds
            bar, self._bar_targets = move_bar(self._scene, stage.columns, stage.look, now)
            self._picture = Picture([*self._upper, bar], self._mouse)
            if countdown and seconds and countdown.held_at is None:
                self._wake_at(countdown.ends_at - seconds + 1.01)
            else:
                self._wake_at(self._scene.again_at)
        return self._picture

    def _picked(self, typed: str) -> Picked | None:
        main = self._tables.main
        return picked_in(typed, self._front(main.kind).picking if main else ())

    def _front(self, kind: str) -> Front:
        return front_of(self._caller.node.games[kind])

    def _wake_at(self, when: float | None) -> None:
        if self._tick:
            self._tick.cancel()
        if when is not None and not self._stopped:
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

    def _lobby(self) -> Scene:
        caller = self._caller
        buttons = [Button(offer, offer) for offer in _LOBBY_OFFERS]
        return Scene(
            caller.node.settings.server.name,
            caller.session.chat.channel,
            caller.player.name,
            status="Chat, or type",
            buttons=buttons,
        )

    def _compose(self, scene: Scene, stage: Stage) -> None:
        if scene.body and (self._folded or len(scene.body) > stage.rows):
            scene.about = "Enter shows it again" if self._folded else "the window is too short to draw it"
            scene.aside, scene.body, scene.targets = "PgUp scrolls", [], []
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
        for target in self._bar_targets if on_bar else self._targets:
            if column in target.columns and (on_bar or row in target.rows):
                return _edit_for(target.effect, picked)
        return None

    def press(self, key: str, typed: str) -> Edit | None:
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

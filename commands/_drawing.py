"""A scene between its two bars, at one size. Its clocks tick once for all the screens that show it."""

import math
from collections.abc import Callable
from typing import ClassVar
from weakref import WeakValueDictionary

from door.clock import Clock
from door.games.contract import seconds_until
from door.net.full_screen import Picture
from door.screen.scene import Button, Pick, Scene, Stage, Target, move_bar, title_bar

_LATE_S = 0.01  # A timer can fire a moment early.


class _Alarm:
    """One timer for all the drawings whose clocks turn at the same moment."""

    _pending: ClassVar[WeakValueDictionary[tuple[int, float], "_Alarm"]] = WeakValueDictionary()

    def __init__(self, clock: Clock, when: float) -> None:
        self._key = id(clock), when
        self._clock = clock  # Holding it keeps its id from being reused.
        self._callbacks: set[Callable[[], None]] = set()
        self._timer = clock.call_at(when, self._ring)

    @classmethod
    def add(cls, clock: Clock, when: float, callback: Callable[[], None]) -> "_Alarm":
        if (alarm := cls._pending.get((id(clock), when))) is None:
            alarm = cls._pending[id(clock), when] = cls(clock, when)
        alarm._callbacks.add(callback)
        return alarm

    def cancel(self, callback: Callable[[], None]) -> None:
        self._callbacks.discard(callback)
        if not self._callbacks:
            self._timer.cancel()
            del self._pending[self._key]

    def _ring(self) -> None:
        """Each of them cancels."""
        for callback in list(self._callbacks):
            callback()


class Drawing:
    def __init__(self, scene: Scene, stage: Stage, clock: Clock, *, mouse: bool, folded: bool) -> None:
        if scene.body and (folded or len(scene.body) > stage.rows):
            scene.about = "Enter shows it again" if folded else "the window is too short to draw it"
            scene.aside, scene.body, scene.targets, scene.level_ends_at = "PgUp scrolls", [], [], None
        self.scene = scene
        self.expires_at = scene.again_at or math.inf
        self.source: object = None  # kept, so that its id can be in the key of a shared drawing
        self._columns, self._look, self._clock, self._mouse = stage.columns, stage.look, clock, mouse
        self._margin = max(0, stage.columns - len(scene.body[0].chars)) // 2 if scene.body else 0
        self._indents = [0, *[self._margin] * len(scene.body), 0]
        self._picture = Picture([])
        self._bar_targets: list[Target] = []
        self._drawn_at = self._turns_at = -math.inf
        self._screens: set[Callable[[], None]] = set()
        self._alarm: _Alarm | None = None

    def show(self, refresh: Callable[[], None]) -> None:
        """That is called whenever a clock in it turns."""
        self._screens.add(refresh)

    def hide(self, refresh: Callable[[], None]) -> None:
        self._screens.discard(refresh)
        if not self._screens:
            self._stop()

    def picture(self, now: float) -> Picture:
        if not self._drawn_at <= now < self._turns_at:
            self._stop()
            scene, columns, look = self.scene, self._columns, self._look
            bar, self._bar_targets = move_bar(scene, columns, look, now)
            rows = [title_bar(scene, columns, look, now), *scene.body, bar]
            self._picture = Picture(rows, self._mouse, self._indents)
            self._drawn_at, self._turns_at = now, self._next_turn(now)
            if self._screens and (wake_at := min(self._turns_at + _LATE_S, self.expires_at)) < math.inf:
                self._alarm = _Alarm.add(self._clock, wake_at, self._tick)
        return self._picture

    def effect_at(self, column: int, row: int) -> Button | Pick | None:
        """Of a click beside or on the scene, whose first row is 1."""
        return effect_in(self.scene.targets, column - self._margin, row - 1)

    def effect_on_bar(self, column: int) -> Button | Pick | None:
        return effect_in(self._bar_targets, column, 0)

    def _next_turn(self, now: float) -> float:
        scene, countdown = self.scene, self.scene.countdown
        running = [countdown.ends_at] if countdown and countdown.held_at is None else []
        if scene.level_ends_at is not None and scene.level_held_at is None:
            running.append(scene.level_ends_at)
        return min((end - seconds_until(end, now) + 1 for end in running if end > now), default=math.inf)

    def _tick(self) -> None:
        self._stop()
        for refresh in self._screens:
            refresh()

    def _stop(self) -> None:
        """The next picture is drawn afresh, which starts the timer again."""
        if self._alarm:
            self._alarm.cancel(self._tick)
        self._alarm, self._turns_at = None, -math.inf


def effect_in(targets: list[Target], column: int, row: int) -> Button | Pick | None:
    return next((each.effect for each in targets if column in each.columns and row in each.rows), None)

"""What a tournament adds to the picture of its table: its clock, and the standings in a row or two."""

import heapq
from bisect import bisect
from collections.abc import Iterator, Mapping
from functools import lru_cache

from door.cells import Row
from door.games.contract import Player
from door.games.tournament.view import Standings
from door.screen.canvas import Canvas, cells_of
from door.screen.look import Look
from door.screen.poker.felt import chips_short
from door.screen.scene import Scene
from door.screen.themes import Paint
from door.screen.tournament._words import ordinal
from door.words import count

_PRIZES = 3
_LEADERS = 8


def update_clock(scene: Scene, view: Standings, level: int, *, in_hand: bool) -> None:
    """A table hears of a pause, or of its end, only between hands. `level` is the one that it is playing."""
    if view.level == level:
        scene.level_ends_at, scene.level_held_at = view.level_ends_at, view.paused_at
    if view.paused_at is not None:
        scene.alert = scene.alert or "Paused"
        if not in_hand:
            scene.status, scene.countdown = "Paused", None


class Field:
    """The standings as one table sees them. What is the same for all its viewers is worked out once."""

    def __init__(self, view: Standings, newer: Mapping[int, int]) -> None:
        """`newer` has the stacks at that table, which the tournament may not have heard yet."""
        playing = [(newer.get(row.player.id, row.stack), row.player) for row in view.rows if row.stack]
        self.view, self.newer = view, newer
        self._entrants = {row.player.id: row for row in view.rows}
        self._stacks = sorted(stack for stack, _ in playing)
        self._left = "Left", f"{view.left}/{len(view.rows)}"
        self._rest = tuple(_figures(view, heapq.nlargest(_LEADERS, playing, lambda each: each[0])))

    def rows(self, viewer: int, width: int, height: int, look: Look) -> list[Row]:
        own: tuple[tuple[str, str], ...] = ()
        if me := self._entrants.get(viewer):
            ahead = len(self._stacks) - bisect(self._stacks, self.newer.get(viewer, me.stack))
            place = 1 + ahead if me.stack else me.place
            own = (("You" if me.stack else "Out", ordinal(place) if place else "unplaced"),)
        return _rows((self._left, *own, *self._rest), width, height, look)


def _figures(view: Standings, leaders: list[tuple[int, Player]]) -> Iterator[tuple[str, str]]:
    """Labels and values, the most useful first."""
    yield "Average", chips_short(view.average_stack)
    if view.level_hands_left:
        yield "Level ends", count(view.level_hands_left, "hand")
    more = f" ({len(view.prizes)} paid)" * (len(view.prizes) > _PRIZES)
    yield "Prizes", "/".join(map(chips_short, view.prizes[:_PRIZES])) + more
    for stack, player in leaders:
        yield ordinal(1 + sum(other > stack for other, _ in leaders)), f"{player.name} {chips_short(stack)}"


@lru_cache(maxsize=1024)  # They change once a hand, and a final table's watchers each have their own.
def _rows(figures: tuple[tuple[str, str], ...], width: int, height: int, look: Look) -> list[Row]:
    canvas = Canvas(width, height, look, Paint.PLATE)
    x, y = 1, 0
    for label, value in figures:
        if x + len(label) + len(cells_of(value)) + 2 > width:
            x, y = 1, y + 1
        if y >= height:
            break
        x = canvas.put(canvas.put(x, y, label, Paint.GOLD) + 1, y, value) + 2
    return canvas.rows[: y + 1]

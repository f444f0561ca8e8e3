"""What a tournament adds to the picture of its table: its clock, and the standings in a row or two."""

import heapq
from collections.abc import Iterator, Mapping

from door.cells import Row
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


def _figures(view: Standings, viewer: int, newer: Mapping[int, int]) -> Iterator[tuple[str, str]]:
    """Labels and values, the most useful first."""
    playing = [(newer.get(row.player.id, row.stack), row.player) for row in view.rows if row.stack]
    yield "Left", f"{view.left}/{len(view.rows)}"
    if me := next((row for row in view.rows if row.player.id == viewer), None):
        own = newer.get(viewer, me.stack)
        place = 1 + sum(stack > own for stack, _ in playing) if me.stack else me.place
        yield "You" if me.stack else "Out", ordinal(place) if place else "unplaced"
    yield "Average", chips_short(view.average_stack)
    if view.level_hands_left:
        yield "Level ends", count(view.level_hands_left, "hand")
    more = f" ({len(view.prizes)} paid)" * (len(view.prizes) > _PRIZES)
    yield "Prizes", "/".join(map(chips_short, view.prizes[:_PRIZES])) + more
    leaders = heapq.nlargest(_LEADERS, playing, lambda each: each[0])
    for stack, player in leaders:
        yield ordinal(1 + sum(other > stack for other, _ in leaders)), f"{player.name} {chips_short(stack)}"


def standings_rows(
    view: Standings, viewer: int, newer: Mapping[int, int], width: int, height: int, look: Look
) -> list[Row]:
    """`newer` has the stacks at the viewer's own table, which the tournament may not have heard yet."""
    canvas = Canvas(width, height, look, Paint.PLATE)
    x, y = 1, 0
    for label, value in _figures(view, viewer, newer):
        if x + len(label) + len(cells_of(value)) + 2 > width:
            x, y = 1, y + 1
        if y >= height:
            break
        x = canvas.put(canvas.put(x, y, label, Paint.GOLD) + 1, y, value) + 2
    return canvas.rows[: y + 1]

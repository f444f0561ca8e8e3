"""The frame that every game's picture fits: a title bar, the game's own rows, and a bar of moves."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from door.cells import Row, blank_row
from door.games.contract import seconds_until
from door.screen._clock_face import clock_text
from door.screen.canvas import Canvas, cells_of, clipped
from door.screen.look import Look
from door.screen.themes import Paint
from door.settings.preferences import Preferences

ENTER = "\r"
URGENT_S = 10
_PICKING = re.compile(r"/?([a-z]*)([0-9 ,]*)")
_GAUGE_CELLS = 10


class Picked(NamedTuple):
    """The card positions in a half-typed move, such as `discard 1 3`."""

    verb: str = ""
    positions: frozenset[int] = frozenset()


def picked_in(typed: str, verbs: Collection[str]) -> Picked | None:
    """None if the line is something else."""
    match = _PICKING.fullmatch(typed.strip().lower())
    if match is None or (match[1] and match[1] not in verbs):
        return None
    return Picked(match[1], frozenset(int(char) for char in match[2] if char.isdigit()))


class Stage(NamedTuple):
    """What a game is given to draw on. `rows` leaves out the two bars, and room for chat."""

    columns: int
    rows: int
    look: Look
    viewer: int
    picked: Picked = Picked()
    preferences: Preferences = Preferences()
    note: str = ""  # advice that the caller has asked for
    now: float = 0


class Button(NamedTuple):
    label: str
    line: str  # what a click types; a last space leaves it for the caller to finish
    keeps_marks: bool = False


class Pick(NamedTuple):
    """A click adds this position to a move, or takes it out."""

    verb: str
    position: int


class Target(NamedTuple):
    columns: range
    rows: range
    effect: Button | Pick


class Countdown(NamedTuple):
    ends_at: float
    length_s: int
    held_at: float | None = None
    label: str = ""  # of a clock that isn't the usual one

    def seconds(self, now: float) -> int:
        return seconds_until(self.ends_at, now, self.held_at)


@dataclass(slots=True)
class Scene:
    title: str
    about: str = ""  # a list, which loses its last items on a narrow screen
    aside: str = ""  # at the right
    alert: str = ""  # takes the aside's place, and is never left out
    body: list[Row] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)  # in the body's own rows
    status: str = ""
    my_turn: bool = False
    buttons: list[Button] = field(default_factory=list)
    countdown: Countdown | None = None
    keys: dict[str, Button | Pick] = field(default_factory=dict)  # that act at once, on an empty line
    only_keys: bool = False  # whether other keys do nothing, the slash apart
    again_at: float | None = None  # when the picture next changes by itself
    level_ends_at: float | None = None  # a clock that follows the first item of `about`
    level_held_at: float | None = None


def title_bar(scene: Scene, width: int, look: Look, now: float = 0) -> Row:
    about = scene.about
    if scene.level_ends_at is not None:
        left = seconds_until(scene.level_ends_at, now, scene.level_held_at)
        about = about.replace(", ", f" ({clock_text(left)}), ", 1)
    return _title_bar(scene.title, about, scene.aside, scene.alert, width, look)


@lru_cache(maxsize=512)  # It seldom changes in a hand.
def _title_bar(title: str, about: str, aside: str, alert: str, width: int, look: Look) -> Row:
    canvas = Canvas(width, 1, look, Paint.BAR)
    end = canvas.right(width, 0, f" {alert} ", Paint.INK, Paint.GOLD) if alert else width
    x = canvas.put(1, 0, clipped(title + ": " * bool(about), end - 1), Paint.GOLD)
    while x + len(cells_of(about)) >= end and ", " in about:
        about = about.rpartition(", ")[0]
    x = canvas.put(x, 0, clipped(about, end - x - 1))
    if not alert and x + len(cells_of(aside)) + 3 <= width:
        canvas.right(width - 1, 0, aside, Paint.DIM)
    return canvas.rows[0]


def move_bar(scene: Scene, width: int, look: Look, now: float) -> tuple[Row, list[Target]]:
    """The buttons come first, then the clock, and the words take what is left.

    Each end is remembered apart from the width, so a crowd's windows of many sizes share them.
    """
    labels = sum([len(button.label) + 1 for button in scene.buttons])
    pad = " " * (labels + 2 * len(scene.buttons) + 6 <= width)
    needed = labels + 2 * len(pad) * len(scene.buttons)
    right = blank_row(0)
    if countdown := scene.countdown:
        gauge = needed + len(scene.status) + _GAUGE_CELLS + len(countdown.label) + 9 <= width
        held = countdown.held_at is not None
        right = _clock(countdown.seconds(now), countdown.length_s, held, countdown.label, gauge, look)
    room = max(0, width - len(right.chars))
    used = min(room, len(cells_of(scene.status)) + len(scene.status) + needed + 3)
    left, targets = _words(scene.status, scene.my_turn, tuple(scene.buttons), pad, needed, used, look)
    gap = blank_row(room - used, look.ink(Paint.NONE, Paint.BAR))
    row = Row(left.chars + gap.chars + right.chars[-width:], left.inks + gap.inks + right.inks[-width:])
    return row, list(targets)


@lru_cache(maxsize=512)
def _words(
    status: str, my_turn: bool, buttons: tuple[Button, ...], pad: str, needed: int, width: int, look: Look
) -> tuple[Row, list[Target]]:
    canvas = Canvas(width, 1, look, Paint.BAR)
    x = 1
    if status and (len(status) + needed + 3 <= width or not buttons):
        x = canvas.put(1, 0, clipped(status, width - 2), Paint.GOLD if my_turn else Paint.TEXT) + 2
    targets = []
    for button in buttons:
        label = f"{pad}{button.label}{pad}"
        if x + len(label) <= width:
            ground = Paint.NONE if look.colours == 2 else Paint.GOLD if my_turn else Paint.FACE
            canvas.put(x, 0, label, Paint.INK, ground)
            targets.append(Target(range(x, x + len(label)), range(1), button))
            x += len(label) + 1
    return canvas.rows[0], targets


@lru_cache(maxsize=512)
def _clock(seconds: int, length_s: int, held: bool, label: str, gauge: bool, look: Look) -> Row:
    """With a space at each side."""
    paint = Paint.ALARM if seconds <= URGENT_S < length_s else Paint.TEXT
    parts = [(label, Paint.ALARM)] if label else []
    if gauge:
        full = min(_GAUGE_CELLS, math.ceil(_GAUGE_CELLS * seconds / max(1, length_s)))
        parts.append(((look.glyph("■", "=") * full).ljust(_GAUGE_CELLS, look.glyph("·", ".")), paint))
    parts.append(("held" if held else f"{seconds:>2}s", paint))
    canvas, x = Canvas(1 + sum(len(text) + 1 for text, _ in parts), 1, look, Paint.BAR), 0
    for text, ink in parts:
        x = canvas.put(x + 1, 0, text, ink)
    return canvas.rows[0]

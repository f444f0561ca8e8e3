"""A machine in the full-screen frame: the pay table, five cards, and a line of help."""

import textwrap
from collections.abc import Callable

from door.cards.card import HIDDEN, JOKERS
from door.games.video.view import MachineView
from door.screen.canvas import Canvas, cells_of, clipped, spread
from door.screen.scene import ENTER, Button, Pick, Scene, Stage, Target
from door.screen.themes import Paint
from door.screen.video.advice import hold_move
from door.screen.video.lines import money, pay_rows, wild_words

_WIDE = 79
_LEAST_GLASS = 30  # five of the smallest cards
_LEAST_NAME = 16
_TURN_S = (0.4, 0.25, 0.15, 0.08, 0.04, 0)  # for each card, by the deal speed
_HINT = Button("HINT", "HINT", keeps_marks=True)
_CHAT_KEYS = dict.fromkeys("t'", Button("", "say "))


def machine_scene(view: MachineView, stage: Stage) -> Scene:
    about = ", ".join(filter(None, [view.table.name, wild_words(view.table), "practice" * view.practice]))
    scene = Scene(f"Table {view.number}", about, f"Hand {view.hand.id}" if view.hand else "")
    held = _held(view, stage)
    rows = len(pay_rows(view.table))
    if stage.columns >= _WIDE:
        width = min(stage.columns, 111)
        canvas = Canvas(width, min(stage.rows, max(rows + 1, 13)), stage.look, Paint.FELT)
        names, figures = _widths(pay_rows(view.table), str)
        left = min(max(49 if width == 111 else 42, names + sum(figures.values()) + 2), width - _LEAST_GLASS)
        _pays(canvas, view, left, len(canvas.rows))
        top, size = (len(canvas.rows) - 11) // 2, (min(9 if width == 111 else 7, (width - left - 1) // 5), 5)
    else:
        height = min(stage.rows, rows + 8)
        canvas = Canvas(min(stage.columns, 49), height, stage.look, Paint.FELT)
        _pays(canvas, view, canvas.width, height - 7)
        left, top, size = 0, height - 7, (5, 3)
    _glass(canvas, scene, view, stage, held, (left, top), size)
    scene.body = canvas.rows
    if view.mine:
        _controls(scene, view, stage, held)
    else:
        scene.status = f"{view.player.name} is playing"
    return scene


def _held(view: MachineView, stage: Stage) -> list[int]:
    if view.hand and view.hand.held is not None:
        return list(view.hand.held)
    typed = stage.picked.positions
    kept = [place for place in range(1, 6) if (place in typed) != (stage.picked.verb == "discard")]
    return kept if view.hand and view.mine and typed else []


def _widths(
    rows: list[tuple[str, list[int], list[int]]], written: Callable[[int], str]
) -> tuple[int, dict[int, int]]:
    """Of the names, and of each bet's column."""
    sizes = {units: max(len(written(row[1][units - 1])) for row in rows) + 1 for units in range(1, 6)}
    return max(len(cells_of(row[0])) for row in rows), sizes


def _in_short(pay: int) -> str:
    """Never rounded."""
    if pay >= 10_000 and pay % 1000 == 0:
        return f"{pay // 1000}K" if pay % 1_000_000 else f"{pay // 1_000_000}M"
    return str(pay)


def _pays(canvas: Canvas, view: MachineView, width: int, height: int) -> None:
    """As many columns and rows as fit, always with the bet's column and the hand's line."""
    canvas.fill(0, 0, width, height, Paint.PLATE)
    rows, lit_line = pay_rows(view.table), view.hand.line if view.hand else None
    lit = next((place for place, row in enumerate(rows) if lit_line in row[2]), None)
    bet = view.units
    longest, sizes = _widths(rows, str)
    written = str if longest + sum(sizes.values()) + 2 <= width else _in_short
    sizes = _widths(rows, written)[1]
    for dropped in (units for units in (4, 3, 2, 1, 5) if units != bet):
        if sum(sizes.values()) + min(longest, _LEAST_NAME) + 2 > width:
            del sizes[dropped]
    names = width - sum(sizes.values()) - 2
    first = max(0, (lit or 0) - (height - 2))
    table = [("Units bet", [1, 2, 3, 4, 5], [-1]), *rows[first:]]
    for y, (name, pays, indexes) in enumerate(table[:height]):
        on = lit_line in indexes
        paint = Paint.INK if on else Paint.TEXT if y else Paint.DIM
        if on:
            canvas.fill(0, y, width, 1, Paint.GOLD)
        canvas.put(0, y, ">" if on else " ", paint)
        canvas.put(1, y, clipped(name, names), paint)
        x = names + 1
        for units, size in sizes.items():
            figure = f"{written(pays[units - 1]):>{size}}"
            if units == bet and not on:
                x = canvas.put(x, y, figure, Paint.TEXT, Paint.RED if canvas.look.colours > 2 else Paint.FACE)
            else:
                x = canvas.put(x, y, figure, paint)


def _glass(
    canvas: Canvas,
    scene: Scene,
    view: MachineView,
    stage: Stage,
    held: list[int],
    corner: tuple[int, int],
    size: tuple[int, int],
) -> None:
    (left, top), hand = corner, view.hand
    room = canvas.width - left
    middle, roomy = left + room // 2, size[1] > 3
    turning = [place for place in range(1, 6) if hand and place not in (hand.held or ())]
    pause_s = _TURN_S[stage.preferences.speed]
    turned = int((stage.now - view.played_at) / pause_s) if pause_s else len(turning)
    if face_down := turning[max(0, turned) :]:
        scene.again_at = view.played_at + (max(0, turned) + 1) * pause_s + 0.001
    else:
        words, paint = _verdict(view)
        canvas.centre(middle, top, clipped(words, room), paint)
    y = top + 1 + roomy
    for place, (x, width) in enumerate(spread(middle, 5, size[0], room - 1), 1):
        card = hand.cards[place - 1] if hand and place not in face_down else HIDDEN
        canvas.card(x, y, card, width, size[1], marked=view.to_hold and place in held)
        if card < min(JOKERS) and view.table.is_wild(card):
            face = Paint.GOLD if view.to_hold and place in held else Paint.FACE
            canvas.centre(x + width // 2, y + size[1] // 2, "WILD", Paint.BLUE, face)
        label, paint = ("HELD", Paint.GOLD) if place in held else (str(place), Paint.TEXT)
        canvas.centre(x + width // 2, y + size[1], label, paint)
        if view.to_hold and view.mine:
            scene.targets.append(Target(range(x, x + width), range(y, y + size[1] + 1), Pick("", place)))
    y += size[1] + 1 + roomy
    funds = f"Bet {view.units * view.unit_chips:,}   {money(view.funds, view.practice)}"
    if view.pool is not None:
        jackpot = view.table.lines[view.table.top_line].pays(5) * view.unit_chips + view.pool
        if len(both := f"{funds}   Jackpot {jackpot:,}") <= room or not roomy:
            funds = both
        else:
            canvas.centre(middle, y - 1, clipped(f"Jackpot {jackpot:,}", room), Paint.GOLD)
    canvas.centre(middle, y, clipped(funds, room), Paint.GOLD)
    advice = _help(view, stage)
    for row, words in enumerate(textwrap.wrap(advice, room) if roomy else [advice], y + 1):
        canvas.centre(middle, row, clipped(words, room), Paint.TEXT)


def _verdict(view: MachineView) -> tuple[str, Paint]:
    hand = view.hand
    if hand is None:
        return "", Paint.TEXT
    name = "" if hand.line is None else view.table.lines[hand.line].name
    if hand.pay:
        return f"{name} pays {hand.pay:,}", Paint.GOLD
    return name if hand.pay is None else "No win", Paint.TEXT


def _help(view: MachineView, stage: Stage) -> str:
    preferences = stage.preferences
    if preferences.hintline == "off" or not view.mine:
        return ""
    if view.to_hold and stage.note:
        return stage.note
    if preferences.keys:
        return "1-5 hold, Space draws, T talks" if view.to_hold else "Space deals, U ups, M max, Q, T talks"
    return "Type or click cards, then Enter" if view.to_hold else "Enter deals"


def _controls(scene: Scene, view: MachineView, stage: Stage, held: list[int]) -> None:
    scene.my_turn = True
    keys: dict[str, Button | Pick] = {"q": Button("", "quit"), **_CHAT_KEYS}
    if view.to_hold:
        go = Button(hold_move(held), hold_move(held))
        scene.status, scene.buttons = (
            "Your turn to draw",
            [go, Button("STAND", "STAND"), _HINT],
        )
        keys |= {str(place): Pick("", place) for place in range(1, 6)} | {"h": _HINT}
    else:
        go, more = Button("DEAL", "DEAL"), view.units % 5 + 1
        offers = (f"BET {more}", "MAX", "STATS", "QUIT")
        scene.buttons = [go, *(Button(offer, offer) for offer in offers)]
        keys |= {"m": Button("", "deal 5"), "u": Button("", "deal 5" if more == 5 else f"bet {more}")}
    scene.only_keys = stage.preferences.keys
    scene.keys = {ENTER: go} | (keys | {"d": go, " ": go} if stage.preferences.keys else {})

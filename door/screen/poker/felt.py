"""A poker table seen from above, with the viewer at its foot."""

from typing import NamedTuple

from door.cards.card import Cards
from door.games.poker.rules import Rules
from door.games.poker.view import TableView
from door.screen.canvas import Canvas, cells_of, clipped, spread
from door.screen.poker.places import Place, face_down_first, news_words, pot_words
from door.screen.scene import Pick, Stage, Target
from door.screen.themes import Paint


class Plan(NamedTuple):
    width: int
    height: int
    seat_width: int
    small: tuple[int, int]  # a rival's cards
    big: tuple[int, int]  # the viewer's, and the board

    @property
    def inner_width(self) -> int:
        return self.width - 2 * self.seat_width - 2


PLANS = (Plan(127, 22, 34, (4, 3), (7, 5)), Plan(79, 14, 20, (2, 1), (5, 3)))
_PLATE_WIDTH = 20
# The seven other places run clockwise from the viewer's left. These keep any number of them balanced.
_USED = ((), (3,), (2, 4), (1, 3, 5), (1, 2, 4, 5), (1, 2, 3, 4, 5), (0, 1, 2, 4, 5, 6), range(7))


def plan_for(stage: Stage) -> Plan | None:
    return next((plan for plan in PLANS if plan.width <= stage.columns and plan.height <= stage.rows), None)


def draw_felt(table: TableView, places: list[Place], plan: Plan, stage: Stage) -> tuple[Canvas, list[Target]]:
    canvas = Canvas(plan.width, plan.height, stage.look)
    canvas.felt()
    _centre(canvas, table, plan)
    anchors = _anchors(plan)
    for place, slot in zip(places[1:], _USED[max(0, len(places) - 1)], strict=True):
        x, y = anchors[slot]
        name_plate(canvas, x, y, place)
        canvas.cards(x, y + 1, face_down_first(place), plan.small, plan.seat_width, place.slots)
        _note(canvas, x, y + 1 + plan.small[1] * bool(place.cards), place)
    return canvas, _foot(canvas, table, places[0], plan, stage) if places else []


def _anchors(plan: Plan) -> list[tuple[int, int]]:
    pitch = plan.small[1] + 3
    middle, side = plan.width // 2, plan.seat_width // 2 + 1
    left, right, reach = side, plan.width - side, plan.seat_width + 3
    top = [(middle - reach, 0), (middle, 0), (middle + reach, 0)]
    return [(left, 2 * pitch + 1), (left, pitch + 1), *top, (right, pitch + 1), (right, 2 * pitch + 1)]


def name_plate(canvas: Canvas, middle: int, y: int, place: Place) -> None:
    lit = place.on_turn or place.won
    ground = Paint.GOLD if lit else Paint.PLATE
    paint = Paint.INK if lit else Paint.DIM if place.out else Paint.TEXT
    start = middle - _PLATE_WIDTH // 2
    canvas.fill(start, y, _PLATE_WIDTH, 1, ground)
    end = start + _PLATE_WIDTH - 1
    if place.button:
        end = canvas.right(end + 1, y, " D ", Paint.INK, Paint.FACE) - 1
    end = canvas.right(end, y, chips_short(place.chips), paint)
    canvas.put(start, y, ">" if place.on_turn else " ", paint)
    canvas.put(start + 1, y, clipped(place.name, end - start - 2), paint)


def chips_short(chips: int) -> str:
    for size, unit in ((10**7, "M"), (10**5, "k")):
        if chips >= size:
            return f"{chips // (10**6 if unit == 'M' else 10**3)}{unit}"
    return str(chips)


def _note(canvas: Canvas, middle: int, y: int, place: Place) -> None:
    paint = Paint.GOLD if place.won else Paint.PRINT if place.out else Paint.TEXT
    canvas.centre(middle, y, clipped(place.note, _PLATE_WIDTH - 2), paint)


def _centre(canvas: Canvas, table: TableView, plan: Plan) -> None:
    middle, height = plan.width // 2, plan.big[1]
    top = plan.height - 4 - 2 * height
    hand = table.hand or table.last_hand
    board = hand.board if hand else ()
    if hand and board:
        _board(canvas, top, board, hand.rules, plan)
    else:
        title = (hand.rules if hand else table.rules).title.upper()
        spaced = " ".join(title)
        words = spaced if len(spaced) <= plan.inner_width - 2 else clipped(title, plan.inner_width)
        canvas.centre(middle, top + height // 2 - 1, words, Paint.PRINT)
    if pot := pot_words(table):
        canvas.centre(middle, top - 1 if board else top + height // 2, f" {pot} ", Paint.GOLD, Paint.PLATE)
    news = clipped(news_words(table, plan.inner_width), plan.inner_width)
    canvas.centre(middle, top + height, news, Paint.TEXT if table.hand else Paint.GOLD)


def _board(canvas: Canvas, top: int, board: Cards, rules: Rules, plan: Plan) -> None:
    middle, arms = plan.width // 2, rules.arms
    if [len(arm) for arm in arms] == [3, 3] and arms[0][1] == arms[1][1]:
        y = top + plan.big[1] // 2
        cross = {place: (middle - 5 + 4 * step, y) for step, place in enumerate(arms[0])}
        cross |= {place: (middle - 1, y - 1 + step) for step, place in enumerate(arms[1])}
        for place, card in enumerate(board, 1):
            canvas.card(*cross[place], card, 3, 1)
        return
    canvas.cards(middle, top, board, plan.big, plan.inner_width, rules.board_cards)


def _foot(canvas: Canvas, table: TableView, place: Place, plan: Plan, stage: Stage) -> list[Target]:
    middle, last = plan.width // 2, plan.height - 1
    top = last - 1 - plan.big[1]
    name_plate(canvas, middle, last, place)
    if place.mine and place.hand_name:
        # A shown hand's note is its name in short.
        note = "" if place.hand_name.startswith(place.note) else f" - {place.note}"
        words = place.hand_name + note
        words = words if len(cells_of(words)) <= plan.inner_width else place.hand_name
        canvas.centre(middle, top - 1, clipped(words, plan.inner_width), Paint.TEXT)
    else:
        _note(canvas, middle, top - 1, place)
    return held_cards(canvas, top, table, place, plan.big, plan.inner_width, stage)


def held_cards(
    canvas: Canvas, top: int, table: TableView, place: Place, size: tuple[int, int], room: int, stage: Stage
) -> list[Target]:
    """Large cards, with their numbers beneath in a game that has a draw."""
    drawing = place.mine and table.hand is not None and table.hand.rules.has_draw
    options = table.hand and table.hand.options
    picking = options is not None and options.phase == "draw"
    cards = face_down_first(place)
    targets = []
    slots = spread(canvas.width // 2, max(place.slots, len(cards)), size[0], room)
    for position, (card, (x, width)) in enumerate(zip(cards, slots, strict=False), 1):
        marked = picking and stage.picked.verb == "discard" and position in stage.picked.positions
        canvas.card(x, top, card, width, size[1], marked=marked)
        label = (
            str(position) if drawing else "down" if place.mine and place.up and card not in place.up else ""
        )
        label = "toss" if marked else label
        canvas.centre(x + width // 2, top + size[1], label[:width], Paint.TEXT if picking else Paint.PRINT)
        if picking:
            targets.append(
                Target(range(x, x + width), range(top, top + size[1] + 1), Pick("discard", position))
            )
    return targets

"""A poker table seen from above, with the viewer at its foot."""

from typing import NamedTuple

from door.cards.card import HIDDEN
from door.games.poker.view import TableView
from door.screen.canvas import Canvas, cells_of, clipped, spread
from door.screen.poker._centre import captions, draw_boards, draw_captions, winning_cards
from door.screen.poker.places import Place, _clipped_name, face_down_first, news_words, pot_words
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
    anchors, lit = _anchors(plan), winning_cards(table.hand or table.last_hand, stage.look)
    for place, slot in zip(places[1:], _USED[max(0, len(places) - 1)], strict=True):
        x, y = anchors[slot]
        name_plate(canvas, x, y, place)
        canvas.cards(x, y + 1, face_down_first(place), plan.small, plan.seat_width, place.slots, lit)
        _note(canvas, x, y + 1 + plan.small[1] * bool(place.cards), place, place.note, plan.seat_width)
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
    canvas.put(start + 1, y, _clipped_name(place.name, end - start - 2), paint)


def chips_short(chips: int) -> str:
    for size, unit in ((10**7, "M"), (10**5, "k")):
        if chips >= size:
            return f"{chips // (10**6 if unit == 'M' else 10**3)}{unit}"
    return str(chips)


def stake_words(place: Place) -> str:
    """The chips in front of a player or, once the hands are up, their chance."""
    return place.chance or (f"({chips_short(place.bet)})" if place.bet else "")


def _note(canvas: Canvas, middle: int, y: int, place: Place, words: str, room: int) -> None:
    paint = Paint.GOLD if place.won else Paint.PRINT if place.out else Paint.TEXT
    stake = stake_words(place)
    words = clipped(words, room - len(stake) - 1) + " " * bool(words and stake)
    x = canvas.put(middle - (len(cells_of(words)) + len(stake)) // 2, y, words, paint)
    canvas.put(x, y, stake, Paint.GOLD, Paint.PLATE)


def _centre(canvas: Canvas, table: TableView, plan: Plan) -> None:
    middle, height = plan.width // 2, plan.big[1]
    top = plan.height - 4 - 2 * height
    hand = table.hand or table.last_hand
    if hand and hand.board + hand.rabbit:
        draw_boards(canvas, top, hand, plan.big, plan.inner_width)
        pot_row = top - 1
    else:
        title = (hand.rules if hand else table.rules).title.upper()
        spaced = " ".join(title)
        words = spaced if len(spaced) <= plan.inner_width - 2 else clipped(title, plan.inner_width)
        canvas.centre(middle, top + height // 2 - 1, words, Paint.PRINT)
        pot_row = top + height // 2
    if pot := pot_words(table):
        # The row above the board runs between the seats, so it has the felt's whole width.
        found = captions(table, plan.width - len(pot) - 10)
        width = sum(caption.width + 1 for caption in found)
        y = top - 1 if found else pot_row
        x = canvas.put(middle - (len(pot) + 2 + width) // 2, y, f" {pot} ", Paint.GOLD, Paint.PLATE)
        draw_captions(canvas, x, y, found)
    news = clipped(news_words(table, plan.inner_width), plan.inner_width)
    canvas.centre(middle, top + height, news, Paint.TEXT if table.hand else Paint.GOLD)


def _foot(canvas: Canvas, table: TableView, place: Place, plan: Plan, stage: Stage) -> list[Target]:
    middle, last = plan.width // 2, plan.height - 1
    top = last - 1 - plan.big[1]
    name_plate(canvas, middle, last, place)
    words = place.note
    if place.mine and place.hand_name:
        # A shown hand's note is its name in short.
        note = "" if place.hand_name.startswith(place.note) else f" - {place.note}"
        room = plan.inner_width - len(stake_words(place)) - 1
        names = (place.hand_name, place.hand_name.partition(",")[0], place.hand_name.partition(";")[0])
        words = next((name + note for name in names if len(name + note) <= room), words or place.hand_name)
    _note(canvas, middle, top - 1, place, words, plan.inner_width)
    return held_cards(canvas, top, table, place, plan.big, plan.inner_width, stage)


def held_cards(
    canvas: Canvas, top: int, table: TableView, place: Place, size: tuple[int, int], room: int, stage: Stage
) -> list[Target]:
    """Large cards, numbered in a game that has a draw. In stud, those face down sit lower, under a back."""
    rules = table.hand.rules if table.hand and place.mine else None
    drawing = rules is not None and (rules.has_draw or rules.has_discard)
    options = table.hand and table.hand.options
    picking = options is not None and options.phase == "draw"
    cards = face_down_first(place)
    stud = place.mine and bool(place.up) and not place.shown
    lit = winning_cards(table.hand or table.last_hand, stage.look)
    targets = []
    slots = spread(canvas.width // 2, max(place.slots, len(cards)), size[0], room)
    for position, (card, (x, width)) in enumerate(zip(cards, slots, strict=False), 1):
        marked = picking and stage.picked.verb == "discard" and position in stage.picked.positions
        if stud and card not in place.up:
            canvas.card(x, top, HIDDEN, width, 1)
            canvas.card(x, top + 1, card, width, size[1])
            continue
        canvas.card(x, top, card, width, size[1], marked=marked or card in lit)
        label = "toss" if marked else str(position) if drawing else "up" if stud else ""
        paint = Paint.TEXT if picking or stud else Paint.PRINT
        canvas.centre(x + width // 2, top + size[1], label[:width], paint)
        if picking:
            targets.append(
                Target(range(x, x + width), range(top, top + size[1] + 1), Pick("discard", position))
            )
    return targets

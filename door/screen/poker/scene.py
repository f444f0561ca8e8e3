"""A poker table in the full-screen frame: an oval where there is room for one, and otherwise a list."""

from door.games.poker.moves import Options
from door.games.poker.view import TableView
from door.screen.canvas import Canvas, clipped
from door.screen.poker.felt import chips_short, draw_felt, held_cards, plan_for
from door.screen.poker.places import Place, face_down_first, places_of, pot_words
from door.screen.poker.rules import summary
from door.screen.scene import Button, Countdown, Scene, Stage, Target
from door.screen.themes import Paint

_LIST_WIDTH = 60
_HELD_ROWS = 4


def poker_scene(table: TableView, stage: Stage) -> Scene:
    hand, shown = table.hand, table.hand or table.last_hand
    rules = hand.rules if hand else table.rules
    practice = ", practice" if table.practice else ""
    scene = Scene(f"Table {table.number}", f"{summary(rules)}{practice}", f"Hand {shown.id}" if shown else "")
    places = places_of(table, stage.viewer)
    plan = plan_for(stage)
    canvas, scene.targets = draw_felt(table, places, plan, stage) if plan else _list(table, places, stage)
    scene.body = canvas.rows
    thinking = hand and (hand.actor is None or hand.seats[hand.actor].player.is_ai)
    if table.deadline is not None and (table.held_at is not None or not thinking):
        scene.countdown = Countdown(table.deadline, rules.wait_s if hand else rules.delay_s, table.held_at)
    if hand and hand.options:
        scene.my_turn = True
        scene.status = "Your turn to draw" if hand.phase == "draw" else "Your turn"
        scene.buttons = _moves(hand.options, stage)
    else:
        scene.status, scene.buttons = _waiting(table, stage.viewer)
    return scene


def _moves(options: Options, stage: Stage) -> list[Button]:
    if options.phase != "draw":
        return [
            Button(offer, f"{offer.split()[0]} " if "-" in offer else offer) for offer in options.offers()
        ]
    positions = " ".join(map(str, sorted(stage.picked.positions))) if stage.picked.verb == "discard" else ""
    line = f"DISCARD {positions}"
    return [Button(line if positions else "DISCARD card numbers", line), Button("STAND", "STAND")]


def _waiting(table: TableView, viewer: int) -> tuple[str, list[Button]]:
    hand = table.hand
    chair = next((chair for chair in table.chairs if chair.player.id == viewer and not chair.gone), None)
    offers = []
    if chair is None:
        offers = [f"JOIN {table.number}", f"QUIT {table.number}"]
    elif chair.sitting_out or chair.waiting:
        offers = ["SITIN", "QUIT"]
    elif hand is None and not chair.chips:
        offers = ["REBUY", "QUIT"]
    elif hand is None:
        dealing = table.dealer is not None and table.dealer.id == viewer
        offers = ["DEAL"] * dealing + ["RULES", "QUIT"]
    if hand is None:
        status = "Waiting for players" if table.deadline is None else "Next hand soon"
    elif hand.actor is None:
        status = "Showdown"
    else:
        status = f"{hand.seats[hand.actor].player.name} to {hand.phase}"
    return status, [Button(offer, offer) for offer in offers]


def _list(table: TableView, places: list[Place], stage: Stage) -> tuple[Canvas, list[Target]]:
    width = min(stage.columns, _LIST_WIDTH)
    mine = next((place for place in places if place.mine), None)
    if len(places) + 1 + _HELD_ROWS > stage.rows:
        mine = None
    canvas = Canvas(width, len(places) + 1 + (_HELD_ROWS if mine else 0), stage.look, Paint.FELT)
    for y, place in enumerate([*places[1:], *places[:1]]):
        _list_row(canvas, y, place, with_cards=place is not mine)
    y = len(places)
    x = canvas.put(1, y, pot_words(table), Paint.GOLD) + 2
    hand = table.hand or table.last_hand
    if hand and hand.board:
        canvas.cards(x + 3 * len(hand.board) // 2, y, hand.board, (2, 1), width - x)
    elif mine:
        canvas.put(x, y, mine.hand_name)
    return canvas, held_cards(canvas, y + 1, table, mine, (5, 3), width - 2, stage) if mine else []


def _list_row(canvas: Canvas, y: int, place: Place, *, with_cards: bool) -> None:
    lit = place.on_turn or place.won
    paint = Paint.INK if lit else Paint.DIM if place.out else Paint.TEXT
    canvas.fill(0, y, 16, 1, Paint.GOLD if lit else Paint.PLATE)
    canvas.put(0, y, ">" if place.on_turn else " ", paint)
    end = canvas.right(15, y, chips_short(place.chips), paint)
    canvas.put(1, y, clipped(place.name, end - 2), paint)
    if place.button:
        canvas.put(15, y, "D", Paint.INK, Paint.FACE)
    x = 17
    if with_cards and place.cards:
        cards = face_down_first(place)
        span = len(cards) * (3 if 3 * len(cards) + 8 <= canvas.width - x else 2)
        canvas.cards(x + span // 2, y, cards, (2, 1), span)
        x += span + 1
    note = place.note if len(place.note) <= canvas.width - x else place.note.split()[-1]
    canvas.put(x, y, note, Paint.GOLD if place.won else Paint.TEXT)

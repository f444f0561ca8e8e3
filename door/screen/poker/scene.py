"""A poker table in the full-screen frame: an oval where there is room for one, and otherwise a list."""

from door.games.poker.moves import Options
from door.games.poker.view import HandView, TableView
from door.screen.canvas import Canvas
from door.screen.poker._centre import captions, draw_captions, winning_cards
from door.screen.poker.felt import chips_short, draw_felt, held_cards, plan_for, stake_words
from door.screen.poker.places import Place, _clipped_name, face_down_first, places_of, pot_words
from door.screen.poker.rules import stakes_text, summary
from door.screen.poker.status import phase_word
from door.screen.scene import Button, Countdown, Scene, Stage, Target
from door.screen.themes import Paint

_LIST_WIDTH = 60
_HELD_ROWS = 4
_BESIDE_BUTTONS = 19  # columns of the move bar for "Your turn" and the clock


def poker_scene(table: TableView, stage: Stage) -> Scene:
    hand, shown = table.hand, table.hand or table.last_hand
    rules = hand.rules if hand else table.rules
    chips = table.comforts.chips.replace("practice chips", "practice")
    about = f"{summary(rules)}, {chips}" if chips else summary(rules)
    scene = Scene(f"Table {table.number}", about, f"Hand {shown.id}" if shown else "")
    if briefing := table.comforts.tournament:
        scene.about = f"Level {briefing.level + 1}, {stakes_text(rules)}, {rules.title}"
        scene.aside, scene.level_ends_at = f"Tournament {briefing.number}", briefing.level_ends_at
    places = places_of(table, stage.viewer)
    plan = plan_for(stage)
    canvas, scene.targets = draw_felt(table, places, plan, stage) if plan else _list(table, places, stage)
    scene.body = canvas.rows
    thinking = hand and (hand.actor is None or hand.seats[hand.actor].player.is_ai)
    if table.deadline is not None and (table.held_at is not None or not thinking):
        scene.countdown = Countdown(table.deadline, rules.wait_s if hand else rules.delay_s, table.held_at)
        if table.comforts.in_time_bank:
            scene.countdown = Countdown(table.deadline, rules.timebank_s, table.held_at, "bank")
    if table.deadline is not None and table.comforts.twice_pause_s:
        scene.countdown = Countdown(table.deadline, table.comforts.twice_pause_s, table.held_at)
    if hand and hand.options:
        scene.my_turn = True
        scene.status = f"Your turn to {phase_word(hand)}" if hand.phase == "draw" else "Your turn"
        scene.buttons = _moves(hand, hand.options, stage)
    else:
        scene.status, scene.buttons = _waiting(table, stage.viewer)
    return scene


def _moves(hand: HandView, options: Options, stage: Stage) -> list[Button]:
    if options.phase != "draw":
        offers = options.offers()
        all_in = ["ALLIN"] * (
            options.phase == "bet" and not options.no_raise and options.max_to == options.all_in_to
        )
        sizes = _pot_sizes(hand, options)
        while (
            sizes
            and sum(len(offer) + 3 for offer in offers + sizes + all_in) + _BESIDE_BUTTONS > stage.columns
        ):
            del sizes[0]
        return [
            Button(offer, f"{offer.split()[0]} " if "-" in offer else offer)
            for offer in offers + sizes + all_in
        ]
    positions = " ".join(map(str, sorted(stage.picked.positions))) if stage.picked.verb == "discard" else ""
    line = f"DISCARD {positions}"
    discard = Button(line if positions else "DISCARD card numbers", line)
    return [discard] if options.must_discard else [discard, Button("STAND", "STAND")]


def _pot_sizes(hand: HandView, options: Options) -> list[str]:
    """Those that are legal, and short of all-in."""
    if options.phase != "bet" or options.no_raise or hand.rules.limit == "fixed":
        return []
    pot = hand.pot + options.call
    totals = {"RAISE POT": options.bet + pot} if options.bet else {"BET HALF": pot // 2, "BET POT": pot}
    most = min(options.max_to, options.all_in_to - 1)
    return [offer for offer, total in totals.items() if options.min_to <= total <= most]


def _waiting(table: TableView, viewer: int) -> tuple[str, list[Button]]:
    hand = table.hand
    chair = next((chair for chair in table.chairs if chair.player.id == viewer and not chair.gone), None)
    offers = []
    if table.comforts.tournament:
        away = chair is not None and chair.sitting_out
        offers = ["SITIN"] * away + ["STANDINGS"] * (hand is None or chair is None)
        offers += [f"QUIT {table.number}"] * (chair is None)
    elif chair is None:
        offers = [f"JOIN {table.number}", f"QUIT {table.number}"]
    elif chair.sitting_out or chair.waiting:
        offers = ["SITIN", "QUIT"]
    elif hand is None and not chair.chips:
        offers = ["REBUY", "QUIT"]
    elif hand is None:
        dealing = table.dealer is not None and table.dealer.id == viewer
        offers = ["DEAL"] * dealing + ["RULES", "QUIT"]
    if hand is None:
        awaited = "the tournament" if table.comforts.tournament else "players"
        status = table.comforts.status or (
            f"Waiting for {awaited}" if table.deadline is None else "Next hand soon"
        )
    elif hand.actor is None:
        status = "Run it twice?" if table.comforts.twice_pause_s else "Showdown"
    else:
        status = f"{hand.seats[hand.actor].player.name} to {phase_word(hand)}"
    return status, [Button(offer, offer) for offer in dict.fromkeys([*table.comforts.offers, *offers])]


def _list(table: TableView, places: list[Place], stage: Stage) -> tuple[Canvas, list[Target]]:
    width = min(stage.columns, _LIST_WIDTH)
    hand = table.hand or table.last_hand
    lit = winning_cards(hand, stage.look)
    mine = next((place for place in places if place.mine), None)
    if len(places) + 1 + _HELD_ROWS > stage.rows:
        mine = None
    height = len(places) + 1 + (_HELD_ROWS if mine else 0)
    found = captions(table, width - 1) if height < stage.rows else []
    canvas = Canvas(width, height + bool(found), stage.look, Paint.FELT)
    for y, place in enumerate([*places[1:], *places[:1]]):
        _list_row(canvas, y, place, lit, with_cards=place is not mine)
    y = len(places)
    x = canvas.put(1, y, pot_words(table), Paint.GOLD) + 2
    for board in filter(None, (hand.board, hand.second_board) if hand else ()):
        step = 3 if x + 3 * len(board) * (1 + bool(hand and hand.second_board)) <= width else 2
        canvas.cards(x + (step * len(board) - step % 2) // 2, y, board, (2, 1), step * len(board), marked=lit)
        x += step * len(board) + 1
    if mine and x + len(mine.hand_name) <= width:
        canvas.put(x, y, mine.hand_name)
    draw_captions(canvas, 0, y + 1, found)
    top = y + 1 + bool(found)
    return canvas, held_cards(canvas, top, table, mine, (5, 3), width - 2, stage) if mine else []


def _list_row(canvas: Canvas, y: int, place: Place, marked: frozenset[int], *, with_cards: bool) -> None:
    lit = place.on_turn or place.won
    paint = Paint.INK if lit else Paint.DIM if place.out else Paint.TEXT
    canvas.fill(0, y, 16, 1, Paint.GOLD if lit else Paint.PLATE)
    canvas.put(0, y, ">" if place.on_turn else " ", paint)
    end = canvas.right(15, y, chips_short(place.chips), paint)
    canvas.put(1, y, _clipped_name(place.name, end - 2), paint)
    if place.button:
        canvas.put(15, y, "D", Paint.INK, Paint.FACE)
    x = 17
    if with_cards and place.cards:
        cards = face_down_first(place)
        span = len(cards) * (3 if 3 * len(cards) + 8 <= canvas.width - x else 2)
        canvas.cards(x + span // 2, y, cards, (2, 1), span, marked=marked)
        x += span + 1
        if place.mine and place.up and not place.shown:
            x = canvas.put(x, y, f"last {len(place.up)} up ", Paint.DIM)
    stake, note = stake_words(place), place.note
    if len(f"{note} {stake}".strip()) > canvas.width - x:
        note = "" if stake else note.rpartition(" ")[2]
    x = canvas.put(x, y, note, Paint.GOLD if place.won else Paint.TEXT)
    canvas.put(x + bool(note), y, stake, Paint.GOLD, Paint.PLATE)

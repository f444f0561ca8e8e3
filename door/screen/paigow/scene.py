"""A pai gow table in the full-screen frame: the dealer, the rules, the players and the Fortune table."""

from door.cards.card import HIDDEN, Cards
from door.games.paigow.fortune import fortune_line, fortune_table
from door.games.paigow.view import PaiGowView, SeatView, Showing
from door.screen.canvas import Canvas, clipped, spread
from door.screen.paigow.felt import fortune_rows, short_rules, side_bets, summary
from door.screen.paigow.lines import net_words
from door.screen.scene import Button, Countdown, Pick, Scene, Stage, Target
from door.screen.themes import Paint

_HEIGHT = 14
_PANEL = 33
_WIDE = 79


def paigow_scene(view: PaiGowView, stage: Stage) -> Scene:
    aside = f"{view.wallet:,} chips" if view.me else ""
    scene = Scene(f"Table {view.number}", summary(view.config), aside)
    wide = stage.columns >= _WIDE
    canvas = Canvas(min(stage.columns, 99 if wide else 56), _HEIGHT, stage.look, Paint.FELT)
    room = canvas.width - _PANEL * wide
    last = view.last
    mine = next((each for each in last.outturns if each.player.id == stage.viewer), None) if last else None
    own = mine.showing if mine else view.own
    if wide:
        _fortune(canvas, view, room, own.setting.high + own.setting.low if own else view.cards)

    if dealer := view.dealer or (last and last.dealer):
        _set_hands(canvas, 0, room, dealer, "Dealer: ")
    else:
        canvas.centre(room // 2, 0, "Dealer", Paint.TEXT)
        canvas.cards(room // 2, 1, [HIDDEN] * 7 * bool(view.hand_id), (5, 3), room - 2)
    for y, rule in enumerate(short_rules(view.config), 4):
        canvas.centre(room // 2, y, clipped(rule, room), Paint.PRINT)
    others = [seat for seat in view.seats if seat != view.me]
    for place, seat in enumerate(others):
        _plate(canvas, place % 3 * (room // 3), 7 + place // 3, room // 3 - 1, view, seat)

    if own:
        _set_hands(canvas, 9, room, own, "")
    elif view.cards:
        _packet(canvas, scene, room, view.cards, stage)
    if mine and not (view.me and view.me.wagers.total):
        words = f"High {mine.result.high}s, low {mine.result.low}s: {mine.player.name} {net_words(mine.net)}"
        canvas.centre(room // 2, 13, clipped(words, room), Paint.GOLD if mine.net > 0 else Paint.TEXT)
    elif view.me and not view.to_set:
        canvas.centre(room // 2, 13, _stakes(view.me) or "Place your bets", Paint.GOLD)
    scene.body = canvas.rows
    _controls(scene, view, stage, mine.result.payouts[0].stake if mine else 0)
    return scene


def _stakes(seat: SeatView) -> str:
    stakes = {"Main": seat.wagers.main, "Fortune": seat.wagers.fortune, "PushAce": seat.wagers.push_ace}
    return "  ".join(f"{name} {chips}" for name, chips in stakes.items() if chips)


def _fortune(canvas: Canvas, view: PaiGowView, left: int, seven: Cards) -> None:
    canvas.fill(left, 0, _PANEL, _HEIGHT, Paint.PLATE)
    made = fortune_line(seven) if seven else None
    names = [None, *(line.name for line in fortune_table(view.config.pai_gow.envy))]
    for y, (name, row) in enumerate(zip(names, fortune_rows(view.config), strict=True)):
        if made and name == made.name:
            canvas.put(left, y, f">{row}".ljust(_PANEL), Paint.INK, Paint.GOLD)
        else:
            canvas.put(left + 1, y, row, Paint.TEXT if y else Paint.DIM)


def _set_hands(canvas: Canvas, y: int, room: int, showing: Showing, label: str) -> None:
    names = f"{label}{showing.high_name.partition(',')[0]} / {showing.low_name}"
    canvas.centre(room // 2, y, clipped(names, room))
    cards = showing.setting.high + showing.setting.low
    for place, (card, (x, width)) in enumerate(zip(cards, spread(room // 2, 7, 5, room - 4), strict=True)):
        canvas.card(x + (1 if place >= 5 else -1), y + 1, card, width, 3)


def _packet(canvas: Canvas, scene: Scene, room: int, cards: Cards, stage: Stage) -> None:
    picked = stage.picked.positions
    canvas.centre(room // 2, 9, "Choose two cards for your low hand")
    for position, (card, (x, width)) in enumerate(
        zip(cards, spread(room // 2, 7, 5, room - 4), strict=True), 1
    ):
        canvas.card(x, 10, card, width, 3, marked=position in picked)
        label = ("LOW" if len(picked) <= 2 else "HIGH") if position in picked else str(position)
        canvas.centre(x + width // 2, 13, label, Paint.GOLD if position in picked else Paint.TEXT)
        scene.targets.append(Target(range(x, x + width), range(10, 14), Pick("set", position)))


def _plate(canvas: Canvas, x: int, y: int, width: int, view: PaiGowView, seat: SeatView) -> None:
    result = (
        next((each.net for each in view.last.outturns if each.player == seat.player), None)
        if view.last
        else None
    )
    if view.hand_id:
        note = "..." if seat.unset else "set" if seat.wagers.main else "out"
    else:
        note = str(seat.wagers.total) if seat.wagers.total else "" if result is None else f"{result:+}"
    canvas.fill(x + 1, y, width, 1, Paint.PLATE)
    end = canvas.right(x + width, y, clipped(note, width - 5), Paint.GOLD)
    canvas.put(x + 2, y, clipped(seat.player.name, end - x - 3))


def _controls(scene: Scene, view: PaiGowView, stage: Stage, last_bet: int) -> None:
    config, me = view.config, view.me
    if view.deadline is not None:
        scene.countdown = Countdown(
            view.deadline, config.pai_gow.action_ticks if view.hand_id else config.betting_ticks
        )
    if me is None:
        offers = [f"JOIN {view.number}", f"QUIT {view.number}"]
    elif me.unset:
        digits = "".join(map(str, sorted(stage.picked.positions)))
        scene.my_turn, scene.status = True, "Your turn to set"
        choice = Button(f"SET {digits}", f"SET {digits}") if digits else Button("SET two numbers", "SET ")
        scene.buttons, offers = [choice], ["HOUSE"]
    elif view.hand_id or me.wagers.main:
        scene.status, offers = "Waiting for the others", [] if view.hand_id else ["UNBET ALL"]
    else:
        scene.my_turn = True
        extras = [offer for kind, offer in side_bets(config).items() if not getattr(me.wagers, kind)]
        main = max(last_bet or 10, config.min_bet, 2 * me.wagers.push_ace)
        offers = [f"BET {min(main, config.max_bet or main)}", *extras, "RULES", "STOP"]
    scene.buttons += [Button(offer, offer) for offer in offers]

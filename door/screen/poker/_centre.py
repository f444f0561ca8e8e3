"""What lies in the middle of a poker table: the boards, the pot and the winning cards."""

from typing import NamedTuple

from door.cards.card import Cards
from door.games.poker.view import HandView, TableView
from door.screen.canvas import Canvas, spread
from door.screen.look import Look
from door.screen.poker._showdown_lines import kicker_words
from door.screen.themes import Paint

_SMALL = 3  # columns that a small card takes, with its gap


class Caption(NamedTuple):
    before: str
    cards: Cards
    after: str = ""

    @property
    def width(self) -> int:
        return sum(len(words) + 1 for words in (self.before, self.after) if words) + _SMALL * len(self.cards)


def winning_cards(hand: HandView | None, look: Look) -> frozenset[int]:
    """Of the first hand paid: the main pot, and its high half."""
    # In 16 colours gold is brown, which drowns the red suits. Two boards have two winning hands.
    if hand is None or not hand.best or hand.second_board or look.colours < 256:
        return frozenset()
    return frozenset(hand.best[0].cards)


def captions(table: TableView, room: int) -> list[Caption]:
    """The rabbit and the winning hands, as many as fit."""
    hand = table.hand or table.last_hand
    if hand is None:
        return []
    found = [Caption("rabbit", hand.rabbit)] if hand.rabbit else []
    for best in hand.best[:2]:
        owner = best.player.name if len(hand.best) > 1 else ""
        found.append(Caption(owner, best.cards, kicker_words(best)))
    while sum(caption.width + 1 for caption in found) > room + 1:
        found.pop()
    return found


def draw_captions(canvas: Canvas, x: int, y: int, found: list[Caption]) -> None:
    for before, cards, after in found:
        # As lettering: small cards would run into the board beneath.
        x = canvas.put(x, y, f" {before} " if before else " ", Paint.DIM, Paint.PLATE)
        for card in cards:
            red = canvas.look.suit_paint(card) is Paint.RED
            x = canvas.put(
                x, y, f"{canvas.look.corner(card)} ", Paint.ALARM if red else Paint.TEXT, Paint.PLATE
            )
        x = canvas.put(x, y, after and f"{after} ", Paint.GOLD, Paint.PLATE)


def draw_boards(canvas: Canvas, top: int, hand: HandView, size: tuple[int, int], room: int) -> None:
    middle, arms, lit = canvas.width // 2, hand.rules.arms, winning_cards(hand, canvas.look)
    cards = hand.board + hand.rabbit
    if hand.second_board:
        height = size[1] // 2
        rows = [(top, cards), (top + height + 1, hand.second_board)]
    elif [len(arm) for arm in arms] == [3, 3] and arms[0][1] == arms[1][1]:
        y = top + size[1] // 2
        cross = {place: (middle - 5 + 4 * step, y) for step, place in enumerate(arms[0])}
        cross |= {place: (middle - 1, y - 1 + step) for step, place in enumerate(arms[1])}
        for place, card in enumerate(cards, 1):
            canvas.card(*cross[place], card, 3, 1, marked=card in lit, faded=card in hand.rabbit)
        return
    else:
        height, rows = size[1], [(top, cards)]
    for y, row in rows:
        slots = spread(middle, max(hand.rules.board_cards, len(row)), size[0], room)
        for card, (x, width) in zip(row, slots, strict=False):
            canvas.card(x, y, card, width, height, marked=card in lit, faded=card in hand.rabbit)

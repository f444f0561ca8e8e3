"""What each place at a poker table shows, whatever the layout."""

from typing import NamedTuple

from door._bot_marks import BOT_MARK, is_bot_name, unmarked
from door.cards.card import HIDDEN, Cards
from door.games.poker.rules import MOST_SEATS
from door.games.poker.view import ChairView, HandView, SeatView, TableView
from door.screen.canvas import clipped
from door.screen.poker.lines import with_article

_DEEDS = {"small_blind": "small blind", "big_blind": "big blind", "bring_in": "brings it in"}


class Place(NamedTuple):
    name: str
    chips: int
    mine: bool
    note: str = ""
    cards: Cards = ()
    up: Cards = ()
    slots: int = 0  # the cards that they will have by the end
    hand_name: str = ""
    button: bool = False
    on_turn: bool = False
    out: bool = True
    won: bool = False
    bet: int = 0  # the chips in front of them
    chance: str = ""
    shown: bool = False


def places_of(table: TableView, viewer: int) -> list[Place]:
    """Clockwise from the viewer. While more wait than can be drawn, those in the hand come first."""
    hand = table.hand or table.last_hand
    dealt = {seat.player.id: index for index, seat in enumerate(hand.seats)} if hand else {}
    chairs = sorted(table.chairs, key=lambda chair: chair.player.id not in dealt)[:MOST_SEATS]
    first = next((chair.place for chair in chairs if chair.player.id == viewer), 0)
    chairs.sort(key=lambda chair: (chair.place < first, chair.place))
    return [_place(table, chair, hand, dealt.get(chair.player.id), viewer) for chair in chairs]


def _clipped_name(name: str, width: int) -> str:
    """A bot's mark is the last to go."""
    if is_bot_name(name):
        return clipped(clipped(unmarked(name), width - len(BOT_MARK)) + BOT_MARK, width)
    return clipped(name, width)


def _place(
    table: TableView, chair: ChairView, hand: HandView | None, index: int | None, viewer: int
) -> Place:
    name, mine = chair.player.name, chair.player.id == viewer
    if hand is None or index is None:
        resting = _resting(chair)
        note = resting or ("next hand" if table.hand else "")
        return Place(name, chair.chips, mine, note, out=bool(resting or hand))
    seat = hand.seats[index]
    cards = () if seat.folded else seat.cards
    if seat.bared and not seat.shown and (seat.folded or index != hand.me):
        known = tuple(dict.fromkeys([*seat.bared, *(card for card in cards if card != HIDDEN)]))
        cards = known + (HIDDEN,) * (len(cards) - len(known))
    note = _last_deed(hand, index) if table.hand else _ending(hand, seat)
    return Place(
        name,
        chair.chips,
        mine,
        note=note if table.hand or seat.won else _resting(chair) or note,
        cards=cards,
        up=seat.up,
        slots=hand.rules.hole_cards - hand.rules.has_discard,
        hand_name="" if seat.folded else seat.name,
        button=index == len(hand.seats) - 1,
        on_turn=table.hand is not None and index == hand.actor,
        out=seat.folded,
        won=bool(seat.won),
        bet=seat.bet if table.hand else 0,
        chance=_chance(hand, seat),
        shown=seat.shown,
    )


def _resting(chair: ChairView) -> str:
    rests = {
        "line dropped": chair.dropped,
        "sitting out": chair.sitting_out,
        "no chips": not chair.chips,
        "awaits blind": chair.waiting,
    }
    return next((note for note, holds in rests.items() if holds), "")


def _chance(hand: HandView, seat: SeatView) -> str:
    if (chances := hand.chances()) is None:
        return ""
    about = "" if chances.exact else "~"
    return next((f"{about}{each.percent}%" for each in chances.hands if each.player == seat.player), "")


def _ending(hand: HandView, seat: SeatView) -> str:
    if seat.won:
        return f"wins {seat.won}"
    if seat.shown:
        return seat.name.partition(",")[0]
    if seat.bared:
        return "shows"
    if seat.folded:
        return "folds"
    return "mucks" if any(other.shown for other in hand.seats) else ""


def _last_deed(hand: HandView, index: int) -> str:
    """In the log's words. An amount is left out where the chips in front of the player say it."""
    seat = hand.seats[index]
    if seat.folded:
        return "folds"
    act = next((act for act in reversed(hand.history) if act.seat == index), None)
    # Blinds are posted before the first street is dealt.
    if act and max(act.street, 0) != hand.street:
        act = None
    if act and act.deed == "draw":
        return f"draws {act.amount}" if act.amount else "stands pat"
    if not seat.stack:
        return "all-in"
    if act is None or hand.phase == "runout":
        return ""
    words = _DEEDS.get(act.deed, f"{act.deed}s")
    amount = _last_raise(hand, index) if act.deed == "raise" else act.amount
    return f"{words} {amount}" if amount and amount != seat.bet else words


def _last_raise(hand: HandView, index: int) -> int:
    """How far this seat's latest raise lifted the bet."""
    bets, raised = [0] * len(hand.seats), 0
    for act in hand.history:
        if max(act.street, 0) == hand.street and act.deed not in ("draw", "pay"):
            # A short big blind leaves the price where it was.
            price = max(*bets, hand.rules.big_blind if hand.street == 0 else 0)
            bets[act.seat] += act.amount
            if (act.seat, act.deed) == (index, "raise"):
                raised = bets[index] - price
    return raised


def face_down_first(place: Place) -> Cards:
    return tuple(sorted(place.cards, key=lambda card: card != HIDDEN and card in place.up))


def pot_words(table: TableView) -> str:
    hand = table.hand or table.last_hand
    return f"Pot {hand.pot:,}" if hand and hand.pot else ""


def news_words(table: TableView, room: int) -> str:
    """The side pots, or who won."""
    if table.hand:
        pots = [str(pot.chips) for pot in table.hand.pots]
        return f"main {pots[0]}, side {' + '.join(pots[1:])}" if len(pots) > 1 else ""
    winners = [seat for seat in table.last_hand.seats if seat.won] if table.last_hand else []
    if len(winners) != 1:
        each = ", ".join(f"{seat.player.name} wins {seat.won}" for seat in winners)
        return each if len(each) <= room else f"{len(winners)} winners"
    seat = winners[0]
    words = f"{seat.player.name} wins"
    names = (seat.name, seat.name.partition(",")[0]) if seat.shown else ()
    return next((told for name in names if len(told := f"{words} with {with_article(name)}") <= room), words)

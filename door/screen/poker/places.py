"""What each place at a poker table shows, whatever the layout."""

from typing import NamedTuple

from door.cards.card import HIDDEN, Cards
from door.games.poker.rules import MOST_SEATS
from door.games.poker.view import ChairView, HandView, TableView
from door.screen.poker.lines import with_article

_DEEDS = {"small_blind": "blind", "big_blind": "blind", "bring_in": "brings in"}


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


def places_of(table: TableView, viewer: int) -> list[Place]:
    """Clockwise from the viewer. While more wait than can be drawn, those in the hand come first."""
    hand = table.hand or table.last_hand
    dealt = {seat.player.id: index for index, seat in enumerate(hand.seats)} if hand else {}
    chairs = sorted(table.chairs, key=lambda chair: chair.player.id not in dealt)[:MOST_SEATS]
    first = next((chair.place for chair in chairs if chair.player.id == viewer), 0)
    chairs.sort(key=lambda chair: (chair.place < first, chair.place))
    return [_place(table, chair, hand, dealt.get(chair.player.id), viewer) for chair in chairs]


def _place(
    table: TableView, chair: ChairView, hand: HandView | None, index: int | None, viewer: int
) -> Place:
    place = Place(chair.player.name, chair.chips, chair.player.id == viewer)
    rests = {
        "line dropped": chair.dropped,
        "sitting out": chair.sitting_out,
        "no chips": not chair.chips,
        "awaits blind": chair.waiting,
    }
    resting = next((note for note, holds in rests.items() if holds), "")
    if hand is None or index is None:
        return place._replace(note=resting or ("next hand" if table.hand else ""), out=bool(resting or hand))
    seat = hand.seats[index]
    if seat.folded:
        note = "folded"
    elif table.hand:
        note = _last_deed(hand, index)
    else:
        note = f"wins {seat.won}" if seat.won else seat.name.partition(",")[0] if seat.shown else ""
    return place._replace(
        note=note if table.hand or seat.won else resting or note,
        cards=() if seat.folded else seat.cards,
        up=seat.up,
        slots=hand.rules.hole_cards,
        hand_name="" if seat.folded else seat.name,
        button=index == len(hand.seats) - 1,
        on_turn=table.hand is not None and index == hand.actor,
        out=seat.folded,
        won=bool(seat.won),
    )


def _last_deed(hand: HandView, index: int) -> str:
    seat = hand.seats[index]
    if not seat.stack:
        return f"all-in {seat.stake}"
    act = next((act for act in reversed(hand.history) if act.seat == index), None)
    if act is None or act.street != hand.street:
        return ""
    match act.deed:
        case "draw":
            return f"drew {act.amount}" if act.amount else "stood pat"
        case "check":
            return "checks"
        case "raise":
            return f"raises to {seat.bet}"
    return f"{_DEEDS.get(act.deed, act.deed + 's')} {seat.bet or act.amount}"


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
        return f"{len(winners)} winners" if winners else ""
    seat = winners[0]
    words = f"{seat.player.name} wins"
    names = (seat.name, seat.name.partition(",")[0]) if seat.shown else ()
    return next((told for name in names if len(told := f"{words} with {with_article(name)}") <= room), words)

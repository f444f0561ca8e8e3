"""A poker table's view, put on the wire field by field."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from door.cards.card import HIDDEN, JOKERS, Cards, card_text
from door.games.poker._comforts_view import Invitation
from door.games.poker._orders import Briefing
from door.games.poker.rules import Rules
from door.games.poker.strength import wilds_in_play
from door.games.poker.view import ChairView, HandView, TableView
from door.protocol import _tables as wire
from door.protocol._poker_moves import moves_of, offers_of
from door.screen.poker.places import _place
from door.screen.poker.rules import stakes_text

YOUR_TURN = "Your turn"
_TEXTS = tuple(card_text(card) for card in range(HIDDEN + 1))


def cards_on_wire(cards: Iterable[int]) -> list[str]:
    return [_TEXTS[card] for card in cards]


@lru_cache(maxsize=256)
def _terms(rules: Rules, bots: bool) -> wire.Terms:
    return wire.Terms(
        variant=rules.name,
        title=rules.title,
        stakes=stakes_text(rules),
        small_blind=rules.small_blind,
        big_blind=rules.big_blind,
        ante=rules.ante,
        buy_in=rules.usual_buy_in,
        wait=rules.wait_s,
        delay=rules.delay_s,
        timebank=rules.timebank_s,
        bots=bots,
        board_cards=rules.board_cards,
        arms=[list(arm) for arm in rules.arms],
    )


def poker_view(table: TableView, viewer: int, status: str = "") -> wire.PokerView:
    hand, comforts = table.hand or table.last_hand, table.comforts
    dealt = {seat.player.id: index for index, seat in enumerate(hand.seats)} if hand else {}
    chairs = _with_those_who_showed(table)
    seats = [_seat(table, chair, hand, dealt.get(chair.player.id), viewer) for chair in chairs]
    own = next((chair for chair in table.chairs if chair.player.id == viewer and not chair.gone), None)
    chances = table.hand and table.hand.chances()
    night, briefing = comforts.private, comforts.tournament
    return wire.PokerView(
        table=table.number,
        turn=hand.turn if hand else 0,
        cards=cards_on_wire(hand.seats[hand.me].cards) if hand and hand.me is not None else [],
        moves=moves_of(hand.options, hand.pot) if hand and hand.options else [],
        offers=offers_of(table, own, comforts.offers, comforts.plan),
        terms=_terms(table.hand.rules if table.hand else table.rules, table.rules.bots),
        chips="tournament chips" if briefing else comforts.chips or "chips",
        seated=own is not None,
        dealer=table.dealer.name if table.dealer else "",
        places=max([table.rules.max_players, *(chair.place + 1 for chair in chairs)]),
        seats=seats,
        hand=hand.id if hand else None,
        over=table.hand is None,
        status=status or _status(table),
        board=cards_on_wire(hand.board) if hand else [],
        second_board=cards_on_wire(hand.second_board) if hand else [],
        rabbit=cards_on_wire(hand.rabbit) if hand else [],
        pot=hand.pot if hand else 0,
        pots=[pot.chips for pot in hand.pots] if hand and len(hand.pots) > 1 else [],
        wild=_wild(hand, ()) if hand else [],
        winning=_winning(hand) if hand else [],
        chances={each.player.name: each.percent for each in chances.hands} if chances else {},
        clock=_clock(table),
        private=_private(night) if night else None,
        level=_level(briefing) if briefing else None,
    )


def _with_those_who_showed(table: TableView) -> Sequence[ChairView]:
    """A player who loses everything gives up their chair at once, but their cards should still be seen."""
    if table.hand or table.last_hand is None:
        return table.chairs
    chairs, place = {chair.player.id: chair for chair in table.chairs}, -1
    for seat in table.last_hand.seats:
        if seat.player.id not in chairs and seat.shown:
            taken = {chair.place for chair in chairs.values()}
            free = next(each for each in count(place + 1) if each not in taken)
            chairs[seat.player.id] = ChairView(
                player=seat.player, place=free, chips=0, sitting_out=False, gone=True, hands=0, net=0
            )
        place = chairs[seat.player.id].place if seat.player.id in chairs else place
    return sorted(chairs.values(), key=lambda chair: chair.place)


def _private(night: Invitation) -> wire.Private:
    asking = [player.name for player in night.asking]
    return wire.Private(
        host=night.host.name, code=night.code, locked=night.locked, paused=night.paused, asking=asking
    )


def _level(briefing: Briefing) -> wire.Level:
    return wire.Level(
        tournament=briefing.number,
        level=briefing.level + 1,
        ends_at=briefing.level_ends_at,
        left=briefing.left,
    )


def _seat(
    table: TableView, chair: ChairView, hand: HandView | None, index: int | None, viewer: int
) -> wire.Seat:
    place = _place(table, chair, hand, index, viewer)
    seat = wire.Seat(
        place=chair.place,
        name=place.name,
        stack=place.chips,
        ai=chair.player.is_ai,
        bot=chair.player.is_bot,
        me=place.mine,
        bet=place.bet,
        cards=cards_on_wire(place.cards),
        up=cards_on_wire(place.up) if place.cards else [],
        hand_name=place.hand_name,
        last_move=place.note if index is not None else "",
        button=place.button,
        on_turn=place.on_turn,
    )
    held = hand.seats[index] if hand and index is not None else None
    seat.won = held.won if held else 0
    if chair.dropped or chair.gone:
        seat.status = "away"
    elif held and held.folded:
        seat.status = "folded"
    elif held and table.hand and not held.stack:
        seat.status = "all-in"
    elif chair.sitting_out:
        seat.status = "sitting out"
    elif chair.waiting or (table.hand and held is None):
        seat.status = "waiting"
    return seat


def _winning(hand: HandView) -> list[str]:
    """Every winner's, since the page dims the rest: a tie, a low half and a side pot have their own."""
    return cards_on_wire(dict.fromkeys(card for best in hand.best for card in best.cards))


def _wild(hand: HandView, own: Cards) -> list[str]:
    wilds = wilds_in_play(hand.rules, hand.board)
    if not (wilds or hand.rules.jokers):
        return []
    seen = {card for seat in hand.seats for card in seat.cards + seat.bared}
    return cards_on_wire(sorted(seen.union(own, hand.board, hand.second_board) & wilds.union(JOKERS)))


def _status(table: TableView) -> str:
    if (hand := table.hand) is None:
        return table.comforts.status or (
            "Waiting for players" if table.deadline is None else "Next hand soon"
        )
    if hand.actor is None:
        return "Run it twice?" if table.comforts.twice_pause_s else "Showdown"
    return YOUR_TURN if hand.options else f"Waiting for {hand.seats[hand.actor].player.name}"


def _clock(table: TableView) -> wire.Clock | None:
    """An AI's pause isn't a clock, and a held one isn't running."""
    hand, comforts = table.hand, table.comforts
    if table.deadline is None or table.held_at is not None:
        return None
    if hand is None or comforts.twice_pause_s:
        return wire.Clock(table.deadline, comforts.twice_pause_s or table.rules.delay_s, "deal")
    if hand.actor is None or hand.seats[hand.actor].player.is_ai:
        return None
    if comforts.in_time_bank:
        return wire.Clock(table.deadline, hand.rules.timebank_s, "bank")
    return wire.Clock(table.deadline, hand.rules.wait_s, "turn")

"""What one player may know of a table. Every field is copied in by name, so nothing leaks by default."""

from collections.abc import Mapping

from msgspec import Struct

from door.cards.card import HIDDEN, Cards
from door.games.contract import Player, seconds_until
from door.games.poker import timing
from door.games.poker._best_hands import best_hands
from door.games.poker._comforts_view import NO_COMFORTS, Comforts, comforts_of
from door.games.poker._showdown_events import BestHand, Chances
from door.games.poker.habits import NO_HABITS, Habits
from door.games.poker.hand import options
from door.games.poker.moves import Options, Phase
from door.games.poker.pots import pots_of
from door.games.poker.rules import Rules
from door.games.poker.state import Act, Hand, Pot
from door.games.poker.strength import name_of
from door.games.poker.table import Leaver, Table


class SeatView(Struct, frozen=True, kw_only=True):
    player: Player
    stack: int
    bet: int
    stake: int
    folded: bool
    cards: Cards  # HIDDEN where the viewer may not see one
    up: Cards
    name: str  # of the hand, where the viewer can see all of it
    shown: bool  # at the showdown
    won: int
    habits: Habits = NO_HABITS  # in earlier hands; for the AIs, and never sent to a client
    bared: Cards = ()  # shown by choice


class HandView(Struct, frozen=True, kw_only=True):
    id: int
    rules: Rules
    seats: tuple[SeatView, ...]  # from the button's left
    me: int | None
    street: int
    phase: Phase
    board: Cards
    pot: int
    pots: tuple[Pot, ...]
    actor: int | None
    turn: int
    options: Options | None  # only for the player on turn: in jackpots they tell what the hand holds
    history: tuple[Act, ...]
    second_board: Cards = ()
    rabbit: Cards = ()
    best: tuple[BestHand, ...] = ()  # the winning cards, once a showdown is paid
    all_in_chances: Chances | None = None

    def chances(self) -> Chances | None:
        """In a runout, once they have been worked out."""
        return self.all_in_chances


class ChairView(Struct, frozen=True, kw_only=True):
    player: Player
    place: int
    chips: int  # not yet put in
    sitting_out: bool
    gone: bool
    hands: int
    net: int
    dropped: bool = False
    waiting: bool = False  # for the big blind


class TableView(Struct, frozen=True, kw_only=True):
    id: int
    number: int
    practice: bool
    rules: Rules
    dealer: Player | None
    chairs: tuple[ChairView, ...]
    hand: HandView | None
    last_hand: HandView | None
    deadline: float | None
    held_at: float | None
    opened_at: float
    hands: int
    chips_played: int
    biggest_pot: int
    leavers: tuple[Leaver, ...] = ()
    comforts: Comforts = NO_COMFORTS

    def seconds_left(self, now: float) -> int | None:
        return None if self.deadline is None else seconds_until(self.deadline, now, self.held_at)


def hand_view(
    hand: Hand,
    player: int,
    *,
    paid: bool = False,
    habits: Mapping[int, Habits] | None = None,
    chances: Chances | None = None,
) -> HandView:
    """The winners, and hands that weren't turned up for a runout, appear only once the hand is `paid`."""
    me = hand.index_of(player)
    seats = []
    for index, seat in enumerate(hand.seats):
        shown = (paid or hand.turned_up) and index in hand.shown
        visible = index == me or shown
        seats.append(
            SeatView(
                player=seat.player,
                stack=seat.stack,
                bet=seat.bet,
                stake=seat.stake,
                folded=bool(seat.folded),
                cards=seat.hole if visible else tuple([c if c in seat.up else HIDDEN for c in seat.hole]),
                up=seat.up,
                name=_name(hand, seat.hole) if visible and seat.hole else "",
                shown=shown,
                won=hand.won(index) if paid else 0,
                habits=habits.get(seat.player.id, NO_HABITS) if habits else NO_HABITS,
                bared=seat.bared,
            )
        )
    actor = hand.queue[0] if hand.queue else None
    return HandView(
        id=hand.setup.hand_id,
        rules=hand.rules,
        seats=tuple(seats),
        me=me,
        street=hand.street,
        phase=hand.phase,
        board=hand.board,
        pot=hand.pot,
        pots=tuple(pots_of(hand)),
        actor=actor,
        turn=hand.turn,
        options=options(hand) if actor is not None and actor == me else None,
        history=hand.history,
        second_board=hand.second_board,
        rabbit=hand.rabbit,
        best=tuple(best_hands(hand)) if paid else (),
        all_in_chances=chances,
    )


def _name(hand: Hand, hole: Cards) -> str:
    """On two boards, both names in short."""
    if not hand.second_board:
        return name_of(hand.rules, hole, hand.board)
    return " / ".join(name_of(hand.rules, hole, board).partition(",")[0] for board in hand.boards)


def table_view(table: Table, player: int) -> TableView:
    dealer = None if table.dealer is None else table.chair_of(table.dealer)
    habits = {chair.player.id: chair.habits for chair in table.chairs}
    return TableView(
        id=table.id,
        number=table.number,
        practice=table.practice,
        rules=table.rules,
        dealer=dealer.player if dealer else None,
        chairs=tuple(
            ChairView(
                player=chair.player,
                place=chair.place,
                chips=table.free_chips(chair),
                sitting_out=chair.sitting_out,
                gone=chair.gone,
                hands=chair.hands,
                net=chair.net,
                dropped=chair.dropped_at is not None,
                waiting=chair.waiting,
            )
            for chair in table.chairs
        ),
        hand=hand_view(table.hand, player, habits=habits, chances=table.chances) if table.hand else None,
        last_hand=hand_view(table.last_hand, player, paid=True) if table.last_hand else None,
        deadline=timing.deadline(table),
        held_at=table.held_at,
        opened_at=table.opened_at,
        hands=table.hands,
        chips_played=table.chips_played,
        biggest_pot=table.biggest_pot,
        comforts=comforts_of(table, player),
        leavers=tuple([each for each in table.leavers if not table.chair_of(each.player.id)]),
    )

"""What one player may know of a pai gow table. Every field is copied in by name, so nothing leaks."""

from msgspec import Struct

from door.cards.card import Cards
from door.games.contract import Player
from door.games.paigow import round as rules
from door.games.paigow.payouts import Wagers
from door.games.paigow.round import Outturn, Showdown, Showing
from door.games.paigow.table import Table
from door.settings.casino import CasinoTable

__all__ = ["Outturn", "PaiGowView", "SeatView", "Showdown", "Showing"]


class SeatView(Struct, frozen=True, kw_only=True):
    player: Player
    wagers: Wagers
    unset: bool
    rounds: int
    net: int


class PaiGowView(Struct, frozen=True, kw_only=True):
    id: int
    number: int
    config: CasinoTable
    seats: tuple[SeatView, ...]
    me: SeatView | None
    wallet: int
    hand_id: int | None  # of the round in play
    cards: Cards  # the viewer's own
    own: Showing | None  # once they have set them
    dealer: Showing | None  # before the showdown, only in Face Up
    last: Showdown | None
    deadline: float | None
    rounds: int

    @property
    def to_set(self) -> bool:
        return self.me is not None and self.me.unset


def table_view(table: Table, player: int) -> PaiGowView:
    setup, seat, unset = table.setup, table.seat_of(player), table.unset
    seats = tuple(
        SeatView(
            player=each.player, wagers=each.wagers, unset=each in unset, rounds=each.rounds, net=each.net
        )
        for each in table.seats
    )
    cards = rules.shoe_of(setup).packets[seat.place] if setup and seat and seat.wagers.main else ()
    low = next((entry.low for entry in table.entries if entry.player == player), None)
    return PaiGowView(
        id=table.id,
        number=table.number,
        config=table.config,
        seats=seats,
        me=next((each for each in seats if each.player.id == player), None),
        wallet=seat.wallet if seat else 0,
        hand_id=setup.hand_id if setup else None,
        cards=cards,
        own=rules.showing(rules.split(cards, low), setup.rules) if setup and low else None,
        dealer=rules.dealer_showing(setup) if setup and setup.rules.variant == "face_up" else None,
        last=table.last,
        deadline=table.deadline,
        rounds=table.rounds,
    )

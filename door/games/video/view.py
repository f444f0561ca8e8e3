"""What can be seen of a machine: never the seed, or the cards that wait to be drawn."""

from msgspec import Struct

from door.cards.card import Cards
from door.games.contract import Player
from door.games.video.events import Figures
from door.games.video.machine import Machine
from door.games.video.paytable import PayTable


class HandView(Struct, frozen=True, kw_only=True):
    id: int
    units: int
    cards: Cards
    line: int | None  # that the cards make now
    held: tuple[int, ...] | None  # None until the draw
    pay: int | None  # None until it is paid


class MachineView(Struct, frozen=True, kw_only=True):
    id: int
    number: int
    player: Player
    mine: bool
    practice: bool
    table: PayTable
    unit_chips: int
    units: int
    funds: int
    pool: int | None
    hand: HandView | None  # in play, or else the last
    figures: Figures
    played_at: float

    @property
    def to_hold(self) -> bool:
        return self.hand is not None and self.hand.held is None

    @property
    def to_deal(self) -> bool:
        return self.hand is None or self.hand.pay is not None


def machine_view(machine: Machine, player: int) -> MachineView:
    table, seen = machine.terms.table, None
    if hand := machine.hand or machine.last_hand:
        seen = HandView(
            id=hand.setup.hand_id,
            units=hand.setup.units,
            cards=hand.cards,
            line=table.line_for(hand.cards, hand.setup.units),
            held=hand.hold.positions if hand.hold else None,
            pay=None if machine.hand else hand.pay,
        )
    return MachineView(
        id=machine.id,
        number=machine.number,
        player=machine.player,
        mine=player == machine.player.id,
        practice=machine.practice,
        table=table,
        unit_chips=machine.terms.unit_chips,
        units=machine.units,
        funds=machine.funds,
        pool=machine.pool if machine.terms.jackpot_share else None,
        hand=seen,
        figures=machine.figures,
        played_at=machine.played_at,
    )

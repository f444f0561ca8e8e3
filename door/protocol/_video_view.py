"""A machine's view, put on the wire field by field."""

from door.games.video.machine import Machine
from door.games.video.paytable import MOST_UNITS, PayTable, why_nothing
from door.games.video.view import HandView, MachineView, machine_view
from door.protocol import _video as wire
from door.protocol._poker import cards_on_wire
from door.protocol._tables import Move
from door.screen.video.lines import pay_rows, wild_words

# A hold's turn is its hand's number. The deal that follows needs a turn that no hand has.
_BETWEEN_HANDS = 2**48


def _row_of(table: PayTable, line: int) -> int:
    return next(row for row, (_, _, lines) in enumerate(pay_rows(table)) if line in lines)


def _hand(table: PayTable, hand: HandView) -> wire.MachineHand:
    return wire.MachineHand(
        hand=hand.id,
        units=hand.units,
        row=None if hand.line is None else _row_of(table, hand.line),
        held=None if hand.held is None else list(hand.held),
        won=hand.pay,
        why_nothing=why_nothing(table, hand.cards) if hand.pay == 0 else "",
    )


def _moves(view: MachineView) -> list[Move]:
    if view.to_hold:
        return [Move("stand"), Move("hold none"), Move("hold", min_cards=1, max_cards=5)]
    if view.to_deal:
        again = Move("deal", chips=view.units * view.unit_chips)
        return [again, Move("deal", min=1, max=MOST_UNITS), Move("bet", min=1, max=MOST_UNITS)]
    return []


def _jackpot(view: MachineView) -> wire.MachineJackpot | None:
    if view.pool is None:
        return None
    line = view.table.top_line
    listed = view.table.lines[line].pays(MOST_UNITS) * view.unit_chips
    return wire.MachineJackpot(_row_of(view.table, line), listed + view.pool)


def live_view(state: Machine, player: int) -> wire.MachineView:
    view = machine_view(state, player)
    table, hand, figures = view.table, view.hand, view.figures
    cards = hand.cards if hand else ()
    return wire.MachineView(
        table=view.number,
        turn=(hand.id if hand else 0) + (0 if view.to_hold else _BETWEEN_HANDS),
        cards=cards_on_wire(cards),
        moves=_moves(view) if view.mine and not state.leaving else [],
        title=table.name,
        wilds=wild_words(table),
        player=view.player.name,
        mine=view.mine,
        practice=view.practice,
        pay_table=[wire.PayRow(name, pays) for name, pays, _ in pay_rows(table)],
        unit_chips=view.unit_chips,
        units=view.units,
        funds=view.funds if view.mine else None,
        jackpot=_jackpot(view),
        hand=_hand(table, hand) if hand else None,
        wild=cards_on_wire(filter(table.is_wild, cards)),
        figures=wire.MachineFigures(
            hands=figures.hands,
            wins=figures.wins,
            bet=figures.bet,
            paid=figures.paid,
            mistakes=figures.mistakes,
            seconds=figures.seconds,
        ),
    )

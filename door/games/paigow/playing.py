"""A round's life at a table: dealing it, setting the hands, and paying it."""

import math

from msgspec import json

from door.cards.card import Cards, card_text
from door.chips import BANK, Purse, Tally, Transfer
from door.errors import Code, Refusal
from door.games.contract import Deal, Event, Logged, Opening, Outcome
from door.games.paigow import events as ev
from door.games.paigow import round as rules
from door.games.paigow.actions import SetHand
from door.games.paigow.hands import is_foul
from door.games.paigow.house_way import house_way
from door.games.paigow.payouts import Wagers
from door.games.paigow.round import PACKET, Bettor, Cause, Entry, Setup
from door.games.paigow.table import Seat, Table
from door.games.paigow.wagering import return_wagers, stand_up

_WARNING_SHARES = (1 / 2, 1 / 6)  # of the time to set that is left


def deal(table: Table, out: Outcome, order: Deal, now: float) -> None:
    for seat in [seat for seat in table.seats if seat.player.id not in order.online]:
        stand_up(table, out, seat, "dropped")
    table.deadline = None
    bettors = tuple(Bettor(seat.player, seat.place, seat.wagers) for seat in table.seats if seat.wagers.main)
    if not bettors:
        return
    for seat in table.seats:
        if not seat.wagers.main:
            return_wagers(table, out, seat, sits_out=True)
    house = table.config.pai_gow
    setup = table.setup = Setup(order.hand_id, house, bettors, order.seed, rules.RULES_VERSION)
    table.entries, table.last, table.warnings, table.deadline = (), None, 0, now + house.action_ticks
    players = tuple(bettor.player.id for bettor in bettors)
    out.opening = Opening(order.hand_id, json.encode(setup), players)
    out.events += [*dealt_events(setup), ev.SetWanted(order.hand_id, house.action_ticks, to=players)]


def dealt_events(setup: Setup) -> list[Event]:
    face_up = rules.dealer_showing(setup) if setup.rules.variant == "face_up" else None
    packets = rules.shoe_of(setup).packets
    return [
        ev.RoundDealt(setup.hand_id, tuple(bettor.player for bettor in setup.bettors), face_up),
        *(ev.PacketDealt(packets[bettor.place], to=(bettor.player.id,)) for bettor in setup.bettors),
    ]


def set_hand(table: Table, out: Outcome, action: SetHand) -> None:
    seat, setup = table.require_seat(action.player), table.setup
    if setup is None or not seat.wagers.main:
        raise Refusal("You have no cards to set. BET and an amount deals you in to the next round.")
    if seat not in table.unset:
        raise Refusal("Your hand is set, and a setting is final.")
    if action.turn not in (None, setup.hand_id):
        raise Refusal("That round was dealt before your move arrived. HAND shows it.", code=Code.STALE_TURN)
    if not action.positions and not action.cards:
        set_house_way(table, out, seat, "asked")
        return
    packet = rules.shoe_of(setup).packets[seat.place]
    setting = rules.split(packet, _low_cards(packet, action))
    if is_foul(setting, setup.rules.a2345_second_highest):
        named = rules.showing(setting, setup.rules)
        raise Refusal(f"{_foul_text(named)} Your hand isn't set: choose again, or type HOUSE.")
    _enter(table, out, seat, setting.low, "player")


def _foul_text(named: rules.Showing) -> str:
    return f"Foul: the low hand ({named.low_name}) would beat the high hand ({named.high_name})."


def _low_cards(packet: Cards, action: SetHand) -> Cards:
    for position in action.positions:
        if not 1 <= position <= PACKET:
            raise Refusal(f"There is no card {position}. Choose cards by their numbers, 1 to {PACKET}.")
    for card in action.cards:
        if card not in packet:
            raise Refusal(f"You don't have the {card_text(card)}. HAND shows your cards.")
    chosen = (*(packet[position - 1] for position in action.positions), *action.cards)
    if len(set(chosen)) < len(chosen):
        raise Refusal("That names a card twice. Name each card once.")
    if len(chosen) not in (2, 5):
        raise Refusal(f"Name two cards for the low hand, or five for the high hand, not {len(chosen)}.")
    return tuple(card for card in packet if (card in chosen) == (len(chosen) == 2))


def set_house_way(table: Table, out: Outcome, seat: Seat, cause: Cause) -> None:
    assert table.setup
    packet = rules.shoe_of(table.setup).packets[seat.place]
    _enter(table, out, seat, house_way(packet, table.setup.rules.a2345_second_highest).low, cause)


def _enter(table: Table, out: Outcome, seat: Seat, low: Cards, cause: Cause) -> None:
    setup, entry = table.setup, Entry(seat.player.id, low, cause)
    assert setup
    table.entries += (entry,)
    out.log.append(Logged(setup.hand_id, len(table.entries), json.encode(entry)))
    out.events.append(ev.HandSet(seat.player, cause))
    if table.unset:  # Otherwise the showdown is about to say it.
        setting = rules.split(rules.shoe_of(setup).packets[seat.place], low)
        out.events.append(ev.OwnSetting(rules.showing(setting, setup.rules), to=(seat.player.id,)))


def due_at(table: Table) -> float | None:
    if table.setup and table.deadline is not None and table.warnings < len(_WARNING_SHARES):
        return table.deadline - math.floor(table.setup.rules.action_ticks * _WARNING_SHARES[table.warnings])
    return table.deadline


def tick(table: Table, out: Outcome, now: float) -> None:
    if table.setup is None or table.deadline is None:
        return
    if now >= table.deadline:
        for seat in table.unset:
            set_house_way(table, out, seat, "clock")
        return
    warned = table.warnings
    while now >= (due_at(table) or math.inf):
        table.warnings += 1
    if table.warnings > warned:
        players = tuple(seat.player.id for seat in table.unset)
        out.events.append(ev.SetWarning(math.ceil(table.deadline - now), to=players))


def settle(table: Table, out: Outcome, online: frozenset[int]) -> None:
    setup = table.setup
    assert setup
    showdown = rules.show_down(setup, table.entries)
    out.events.append(ev.RoundShown(showdown))
    for outturn in showdown.outturns:
        player, returned = outturn.player.id, outturn.result.returned
        seat = table.require_seat(player)
        out.transfers += [
            Transfer(Purse(player, table.id), BANK, seat.wagers.total, "hand", setup.hand_id),
            Transfer(BANK, Purse(player), returned, "hand", setup.hand_id),
        ]
        counts = {"rounds": 1, "wins": int(outturn.net > 0), "net": outturn.net}
        out.tallies += [Tally(player, f"paigow.{name}", value) for name, value in counts.items()]
        seat.wagers, seat.wallet = Wagers(), seat.wallet + returned
        seat.rounds, seat.net = seat.rounds + 1, seat.net + outturn.net
    table.setup, table.entries, table.last, table.deadline = None, (), showdown, None
    table.rounds += 1
    for seat in list(table.seats):
        if seat.leaving or seat.player.id not in online:
            stand_up(table, out, seat, "quit" if seat.leaving else "dropped")
        else:
            out.events.append(ev.WagerWanted(seat.wallet, to=(seat.player.id,)))

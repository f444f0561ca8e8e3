"""A hand's life at a table: dealing it, moving it on, and paying it."""

from collections.abc import Iterator

from msgspec import json

from door.chips import Purse, Tally, Transfer, ai_winnings_tally
from door.errors import Refusal
from door.games.contract import Closed, Deal, Departure, Event, Logged, Opening, Outcome
from door.games.poker import events as ev
from door.games.poker import hand as engine
from door.games.poker import seating, timing
from door.games.poker.actions import Play
from door.games.poker.habits import after_hand
from door.games.poker.moves import Discard, Fold, Move
from door.games.poker.pots import result_events
from door.games.poker.record import Cause, Entry
from door.games.poker.state import RULES_VERSION, Hand, Setup
from door.games.poker.table import Chair, Table

HOUSE = 0  # owns the tallies of the room as a whole


def deal(table: Table, out: Outcome, order: Deal, now: float) -> None:
    timing.restart(table, None)
    seating.remove_absent(table, out, order.online)
    if not table.callers:
        return
    ready = [chair.player.id for chair in table.callers if chair.chips and not chair.sitting_out]
    capped = not table.practice and not order.capped.isdisjoint(ready)
    ais = seating.ai_seats_wanted(table, len(ready)) if ready else 0
    if capped and ais and len(table.callers) == 1:
        out.events.append(Closed("ai_cap"))
        out.closed = True
        return
    missing = table.rules.min_players - len(ready) - (0 if capped else ais)
    if missing > 0:
        out.events.append(ev.ShortHanded(missing if ready else 0, capped and ais > 0))
        return
    seating.seat_ais(table, out, 0 if capped else ais)

    dealt = [chair for chair in table.chairs if chair.player.is_ai or chair.player.id in ready]
    _move_button(table, dealt)
    dealt.sort(key=lambda chair: chair.place <= table.button)
    for chair in table.chairs:
        chair.moved = 0
    setup = Setup(
        order.hand_id, table.rules, tuple(chair.player for chair in dealt), order.seed, RULES_VERSION
    )
    table.hand, events = engine.begin(setup, [chair.chips for chair in dealt])
    table.last_hand = None
    out.events += events
    out.opening = Opening(order.hand_id, json.encode(setup), tuple(chair.player.id for chair in dealt))
    timing.restart(table, now if table.hand.actor else None)


def _move_button(table: Table, dealt: list[Chair]) -> None:
    """Whoever raised the blinds pays first, or they could lower them again before their own turn came."""
    players = [chair.player.id for chair in dealt]
    if table.rules.big_blind and table.raised_blinds in players:
        table.button = dealt[players.index(table.raised_blinds) - (1 if len(dealt) == 2 else 2)].place
        table.raised_blinds = None
    else:
        table.button = next((chair.place for chair in dealt if chair.place > table.button), dealt[0].place)


def play(table: Table, out: Outcome, action: Play, now: float) -> None:
    table.require_chair(action.player)
    hand = table.hand
    if hand is None:
        raise Refusal("No hand is in play. TURN says when the next one starts.")
    index = hand.index_of(action.player)
    if index is None:
        raise Refusal("You aren't in this hand. TURN shows how it stands.")
    engine.require_turn(hand, index, action.move)
    if action.turn != hand.turn and not isinstance(action.move, Fold):
        raise Refusal(f"The table moved on before that arrived. Now: {engine.options(hand).choices()}.")
    _move(table, out, index, action.move, "player", now)


def _move(table: Table, out: Outcome, index: int, move: Move, cause: Cause, now: float) -> None:
    hand = table.hand
    assert hand
    turn = hand.turn
    events = engine.play(hand, index, move)
    timing.release(table, out, now)
    out.events += events
    out.log.append(Logged(hand.setup.hand_id, hand.moves, json.encode(Entry(index, move, cause))))
    if hand.turn != turn or not hand.actor:
        timing.restart(table, now if hand.actor else None)
    _move_for_the_departed(table, out, now)


def _move_for_the_departed(table: Table, out: Outcome, now: float) -> None:
    """An all-in player who has left stays in the hand, and stands pat."""
    hand = table.hand
    if hand and hand.actor and (chair := table.chair_of(hand.actor.player.id)) and chair.gone:
        _move(table, out, hand.queue[0], Discard() if hand.phase == "draw" else Fold(), "left", now)


def _has_nothing_to_bet(hand: Hand, index: int) -> bool:
    """All-in, or as good as: every rival is all-in, and this player has covered them."""
    seat = hand.seats[index]
    rivals = [other for other in hand.seats if other is not seat and not other.folded]
    return not seat.stack or all(not other.stack and other.paid <= seat.paid for other in rivals)


def leave(table: Table, out: Outcome, chair: Chair, why: Departure, now: float) -> None:
    hand = table.hand
    index = hand.index_of(chair.player.id) if hand and hand.actor else None
    sequel: list[Event] = []
    if hand and index is not None and not hand.seats[index].folded and not _has_nothing_to_bet(hand, index):
        _move(table, out, index, Fold(), "clock" if why == "timeout" else "left", now)
        # The reason follows the fold, so that the next player's prompt is the last that they read.
        after_fold = out.events.index(ev.Acted(chair.player, "fold")) + 1
        out.events, sequel = out.events[:after_fold], out.events[after_fold:]
    seating.stand_up(table, out, chair, why)
    out.events += sequel
    _move_for_the_departed(table, out, now)


def time_out(table: Table, out: Outcome, now: float) -> None:
    hand = table.hand
    assert hand and hand.actor
    if hand.phase == "draw" and _has_nothing_to_bet(hand, hand.queue[0]):
        _move(table, out, hand.queue[0], Discard(), "clock", now)
    else:
        leave(table, out, table.require_chair(hand.actor.player.id), "timeout", now)


def settle(table: Table, out: Outcome, online: frozenset[int], now: float) -> None:
    hand = table.hand
    assert hand and hand.phase == "over"
    net = {seat.player.id: hand.won(index) - seat.stake for index, seat in enumerate(hand.seats)}
    payments = list(_payments(table.id, hand.setup.hand_id, net))
    out.transfers += payments
    out.events += result_events(hand)
    if not table.practice:
        out.tallies += _tallies(hand, payments, now)
    timing.release(table, out, now)
    table.hand, table.last_hand, table.held_s = None, hand, 0
    table.hands += 1
    table.chips_played += hand.pot
    table.biggest_pot = max(table.biggest_pot, hand.pot)

    winner = hand.seats[hand.awards[0].seat].player
    for chair in [chair for chair in table.chairs if chair.player.id in net]:
        chair.chips += net[chair.player.id]
        chair.net += net[chair.player.id]
        chair.hands += 1
        seat = list(net).index(chair.player.id)
        chair.habits = after_hand(chair.habits, seat, hand.rules, len(hand.seats), hand.history)
        if hand.rules.winner_takes_button and chair.player == winner:
            table.button = chair.place - 1
        if chair.gone or (chair.player.is_ai and not chair.chips):
            seating.stand_up(table, out, chair, "broke")
        elif not chair.chips:
            out.events.append(ev.Broke(chair.player))
    seating.remove_absent(table, out, online)
    if table.callers:
        # Hands that need no move would otherwise be dealt as fast as they can be stored.
        timing.start_delay(table, out, now if hand.moves or table.rules.delay_s else now + 1)


def _payments(table_id: int, hand_id: int, net: dict[int, int]) -> Iterator[Transfer]:
    """Losers pay winners, AIs among themselves first, so that what callers take from AIs is plain."""
    left = dict(sorted(net.items()))
    for winner in left:
        for loser in left:
            chips = min(left[winner], -left[loser])
            if chips > 0:
                left[winner] -= chips
                left[loser] += chips
                yield Transfer(Purse(loser, table_id), Purse(winner, table_id), chips, "hand", hand_id)


def _tallies(hand: Hand, payments: list[Transfer], now: float) -> Iterator[Tally]:
    yield Tally(HOUSE, "poker.hands", 1)
    yield Tally(HOUSE, "poker.chips", hand.pot)
    yield Tally(HOUSE, "poker.biggest_pot", hand.pot, peak=True)
    for index, seat in enumerate(hand.seats):
        player, won = seat.player.id, hand.won(index)
        if seat.player.is_ai:
            yield Tally(HOUSE, "poker.net", won - seat.stake)
            continue
        yield Tally(player, "poker.hands", 1)
        yield Tally(player, "poker.net", won - seat.stake)
        if won:
            yield Tally(player, "poker.wins", 1)
            yield Tally(player, "poker.biggest_pot", won, peak=True)
    for source, target, chips, *_ in payments:
        if (source.owner < 0) != (target.owner < 0):
            caller = max(source.owner, target.owner)
            yield Tally(caller, ai_winnings_tally(now), chips if caller == target.owner else -chips)

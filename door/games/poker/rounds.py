"""A hand's life at a table: dealing it, moving it on, and paying it."""

from collections.abc import Iterator

from msgspec import json

from door.chips import Purse, Transfer
from door.errors import Code, Refusal
from door.games.contract import Closed, Deal, Departure, Event, Logged, Opening, Outcome, Takings
from door.games.poker import (
    _absence,
    _blinds,
    _extras,
    _night_end,
    _plans,
    _rising_blinds,
    _rotation,
    seating,
    timing,
)
from door.games.poker import events as ev
from door.games.poker import hand as engine
from door.games.poker._best_hands import best_hands
from door.games.poker._night_events import TimedOut, TwiceOffered
from door.games.poker._takings import Day
from door.games.poker.actions import Play, PlayNext, PlaySized
from door.games.poker.habits import all_learned
from door.games.poker.moves import Call, Discard, Fold, Move, Twice
from door.games.poker.pots import result_events
from door.games.poker.record import Cause, Entry
from door.games.poker.state import RULES_VERSION, Hand, Setup
from door.games.poker.table import Chair, Table
from door.settings.model import Settings

_DEFAULTS = Settings()
_ANY_TIME = (Fold, Twice)


def seat_kept_s(table: Table, settings: Settings) -> int:
    return (settings.private if table.night else settings.poker).seat_kept_seconds


def deal(table: Table, out: Outcome, order: Deal, now: float, settings: Settings = _DEFAULTS) -> None:
    timing.restart(table, None)
    seating.remove_absent(table, out, order.online, now, seat_kept_s(table, settings))
    if not table.callers or table.is_paused:
        return
    ready, big = _ready(table)
    day = Day(order.takings, settings, now)
    ais = seating.ai_seats_wanted(table, len(ready)) if ready else 0
    capped = table.money.counted and any(
        chair.player.id in order.capped or day.allowance(chair.player.id) < ais for chair in ready
    )
    if capped and ais and len(table.callers) == 1:
        out.events.append(Closed("ai_cap", capped=ready[0].player))
        out.closed = True
        return
    missing = table.rules.min_players - len(ready) - (0 if capped else ais)
    if missing > 0:
        out.events.append(ev.ShortHanded(missing if ready else 0, capped and ais > 0))
        return
    seating.seat_ais(table, out, 0 if capped else ais)
    for chair in ready if table.money.counted else []:
        seating.cut_ai_stacks(table, out, chair, day.allowance(chair.player.id))
    _rising_blinds.raise_level(table, out, now)
    dealt = [chair for chair in table.chairs if chair.player.is_ai or chair in ready]
    begin(table, out, order, _blinds.line_up(table, dealt, big), now)


def _ready(table: Table) -> tuple[list[Chair], Chair | None]:
    """The callers to deal in, and any of them whose wait for the big blind is over."""
    able = [chair for chair in table.callers if chair.chips and not chair.is_resting]
    ready = [chair for chair in able if not (chair.waiting and _blinds.owed(table, chair))]
    if len(ready) == len(able):
        return ready, None
    ais = [chair for chair in table.chairs if chair.player.is_ai]
    heads_up = len(able) + seating.ai_seats_wanted(table, len(able)) == 2
    big = _blinds.next_big_blind(table, [*able, *ais], heads_up=heads_up)
    ready = [chair for chair in able if chair in ready or chair is big]
    playing = len(ready) + seating.ai_seats_wanted(table, len(ready)) if ready else 0
    if big is None or playing < table.rules.min_players:
        return able, None  # The big blind would never come round, so those who wait post one.
    return ready, big if big.waiting else None


def begin(table: Table, out: Outcome, order: Deal, lineup: _blinds.Lineup, now: float) -> None:
    for chair in table.chairs:
        chair.moved = 0
    players = tuple(chair.player for chair in lineup.chairs)
    _rotation.note_deal(table, len(players))
    rules = _extras.rules_to_deal(table)
    setup = Setup(
        order.hand_id,
        rules,
        players,
        order.seed,
        RULES_VERSION,
        dead_small_blind=lineup.dead_small_blind,
        posts=lineup.posts,
        straddle=_extras.takes_straddle(rules, lineup),
        muckers=tuple(seat for seat, chair in enumerate(lineup.chairs) if not chair.style.shows_losers),
    )
    table.hand, events = engine.begin(setup, [chair.chips for chair in lineup.chairs], paced=True)
    table.last_hand = None
    out.events += events
    out.opening = Opening(order.hand_id, json.encode(setup), tuple(player.id for player in players))
    _moved_on(table, out, table.hand, now)


def _moved_on(table: Table, out: Outcome, hand: Hand, now: float) -> None:
    """To a new turn, a street of a runout, or the end."""
    timing.restart(table, None if hand.phase == "over" else now)
    table.chances = None
    table.wants_chances = hand.phase == "runout" and any(not chair.away for chair in table.callers)
    if asked := _extras.yet_to_agree(table):
        out.events.append(TwiceOffered(timing.TWICE_PAUSE_S, to=asked))


def play(table: Table, out: Outcome, action: Play | PlaySized, now: float) -> None:
    chair, hand = table.require_chair(action.player), table.hand
    if hand is None:
        raise Refusal("No hand is in play. TURN says when the next one starts.")
    index = hand.index_of(action.player)
    if index is None:
        raise Refusal("You aren't in this hand. TURN shows how it stands.")
    move = action.move if isinstance(action, Play) else Call()
    if isinstance(move, Twice):
        _extras.refuse_in_tournament(table, "running it twice")
    engine.require_turn(hand, index, move)
    if action.turn != hand.turn and not isinstance(move, _ANY_TIME):
        choices = engine.options(hand).choices()
        raise Refusal(f"The table moved on before that arrived. Now: {choices}.", code=Code.STALE_TURN)
    if isinstance(action, PlaySized):
        move = _plans.sized(hand, action.size, opening=action.opening)
    chair.away = False
    _move(table, out, index, move, "player", now)


def play_next(table: Table, out: Outcome, action: PlayNext, now: float) -> None:
    _plans.plan(table, out, action)
    move_unasked(table, out, now)


def _move(table: Table, out: Outcome, index: int, move: Move, cause: Cause, now: float) -> None:
    hand = table.hand
    assert hand
    turn, actor = hand.turn, hand.actor
    events = engine.play(hand, index, move, paced=True)
    if not isinstance(move, Twice):  # which takes no turn, so ends no hold
        timing.release(table, out, now)
    out.events += events
    out.log.append(Logged(hand.setup.hand_id, hand.moves, json.encode(Entry(index, move, cause))))
    if actor and (hand.turn != turn or not hand.actor):
        if table.bank_s and (chair := table.chair_of(actor.player.id)):
            timing.charge_bank(table, chair, now)
        _moved_on(table, out, hand, now)
    _plans.lapse(table, out)
    move_unasked(table, out, now)


def move_unasked(table: Table, out: Outcome, now: float) -> None:
    """For a player on turn who has left, is away, or has chosen in advance."""
    hand = table.hand
    chair = hand and hand.actor and table.chair_of(hand.actor.player.id)
    if not (hand and chair and (chair.gone or chair.away or chair.plan)):
        return
    unheard = ev.TurnBegan(chair.player, hand.phase), engine.prompt(hand)  # as nobody waits for them
    out.events = [event for event in out.events if event not in unheard]
    if chair.gone:  # An all-in player who has left stays in the hand, and stands pat.
        _move(table, out, hand.queue[0], Discard() if hand.phase == "draw" else Fold(), "left", now)
    elif chair.plan:
        _move(table, out, hand.queue[0], _plans.take_plan(hand, chair), "player", now)
    else:
        _move(table, out, hand.queue[0], _plans.passive(hand), "clock", now)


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
        match out.events[after_fold:]:
            case [ev.Returned(player=chair.player), *_]:
                after_fold += 1
        out.events, sequel = out.events[:after_fold], out.events[after_fold:]
    seating.stand_up(table, out, chair, why, now)
    out.events += sequel
    move_unasked(table, out, now)


def time_out(table: Table, out: Outcome, now: float) -> None:
    hand = table.hand
    assert hand
    if hand.actor is None:
        out.events += engine.deal_on(hand)
        _moved_on(table, out, hand, now)
        return
    chair = table.require_chair(hand.actor.player.id)
    if hand.phase == "draw" and _has_nothing_to_bet(hand, hand.queue[0]):
        _move(table, out, hand.queue[0], Discard(), "clock", now)
    elif hand.rules.timeout == "sitout" or timing.is_lone_learner(table, chair):
        chair.sitting_out = chair.away = True
        out.events.append(TimedOut(chair.player, table.duty is not None))
        move_unasked(table, out, now)
    else:
        leave(table, out, chair, "timeout", now)


def settle(
    table: Table,
    out: Outcome,
    online: frozenset[int],
    now: float,
    takings: Takings | None = None,
    settings: Settings = _DEFAULTS,
) -> None:
    hand = pay(table, out, Day(takings or {}, settings, now), now)
    for chair in [chair for chair in table.chairs if hand.index_of(chair.player.id) is not None]:
        if chair.gone or (chair.player.is_ai and not chair.chips):
            seating.stand_up(table, out, chair, "broke", now)
        elif not chair.chips:
            out.events.append(ev.Broke(chair.player))
    seating.remove_absent(table, out, online, now, seat_kept_s(table, settings))
    seating.dismiss_bots(table, out, now)
    _absence.sit_out_the_idle(table, out, hand)
    _night_end.after_hand(table, out, now)
    _rotation.between_hands(table, out, now)
    # Hands that need no move would otherwise be dealt as fast as they can be stored.
    timing.start_delay(table, out, now if hand.moves or table.rules.delay_s else now + 1)


def pay(table: Table, out: Outcome, day: Day, now: float) -> Hand:
    hand = table.hand
    assert hand and hand.phase == "over"
    net = {seat.player.id: hand.won(index) - seat.stake for index, seat in enumerate(hand.seats)}
    payments = list(_payments(table.id, hand.setup.hand_id, net))
    out.events += [*result_events(hand), *best_hands(hand)]
    if table.money.counted:
        for refund in list(day.over_the_ai_cap(payments)):
            payments.append(refund)
            net[refund.source.owner] -= refund.chips
            net[refund.target.owner] += refund.chips
            out.events.append(
                ev.OverAiCap(hand.seats[list(net).index(refund.source.owner)].player, refund.chips)
            )
        out.tallies += day.tallies(hand, net, payments)
    out.transfers += payments
    timing.release(table, out, now)
    table.hand, table.last_hand, table.held_s = None, hand, 0
    table.hands += 1
    table.chips_played += hand.pot
    table.biggest_pot = max(table.biggest_pot, hand.pot)

    winner = hand.seats[hand.awards[0].seat].player
    seat_of = {player: seat for seat, player in enumerate(net)}
    dealt = {seat_of[chair.player.id]: chair for chair in table.chairs if chair.player.id in net}
    habits = all_learned({seat: chair.habits for seat, chair in dealt.items()}, hand)
    for seat, chair in dealt.items():
        chair.chips += net[chair.player.id]
        chair.net += net[chair.player.id]
        chair.hands += 1
        timing.refill_bank(table, chair)
        chair.habits = habits[seat]
        if hand.rules.winner_takes_button and chair.player == winner:
            table.button = chair.place - 1
    return hand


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

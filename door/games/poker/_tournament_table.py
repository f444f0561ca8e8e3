"""A table in a tournament: nobody buys, leaves or deals, and its seats are the director's to fill."""

from collections.abc import Mapping
from contextlib import suppress

from door.errors import Code, Refusal
from door.games.contract import Action, Closed, Drop, Leave, Left, Outcome, Player, Return, Settle
from door.games.poker import _blinds, rounds, timing
from door.games.poker import _orders as orders
from door.games.poker import actions as act
from door.games.poker import events as ev
from door.games.poker._night_events import Away, Redealing
from door.games.poker._takings import Day
from door.games.poker.pots import pots_of
from door.games.poker.rules import Rules
from door.games.poker.state import Hand
from door.games.poker.table import Chair, Table
from door.settings.model import Settings

LEAST_DELAY_S = 1  # where nobody is there to move, or hands would be dealt as fast as they can be stored


def step(
    table: Table, duty: orders.Duty, out: Outcome, action: Action, now: float, settings: Settings
) -> bool:
    """False for an action that is the same as at any table."""
    match action:
        case act.Obey():
            _obey(table, duty, out, action, now)
        case orders.DealUnder():
            _deal(table, duty, out, action, now)
        case Settle():
            _settle(table, duty, out, rounds.pay(table, out, Day({}, settings, now), now), now)
        case Leave(player) | act.SitOut(player) | Drop(player):
            _go_away(table, out, player, now, asked=not isinstance(action, Drop))
        case act.SitIn(player) | Return(player):
            if not _come_back(table, out, player) and isinstance(action, act.SitIn):
                raise Refusal("You aren't sitting out.")
        case act.Play() | act.PlaySized() if _come_back(table, out, action.player):
            with suppress(Refusal):  # Their turns have been taken for them, so the move may have none.
                rounds.play(table, out, action, now)
        case act.PlayNext() if _come_back(table, out, action.player):
            with suppress(Refusal):
                rounds.play_next(table, out, action, now)
        case act.Join() | act.Rebuy() | act.DealerAction():
            raise Refusal(
                f"Table {table.number} is in tournament {duty.briefing.number}, "
                "where nobody deals or buys chips. "
                "STANDINGS shows how it stands.",
                code=Code.FORBIDDEN,
            )
        case _:
            return False
    return True


def _go_away(table: Table, out: Outcome, player: int, now: float, *, asked: bool) -> None:
    chair = table.require_chair(player) if asked else table.chair_of(player)
    if chair and (asked or not chair.away):
        out.events.append(Away(chair.player, to=(player,) if chair.away else None))
        chair.away = chair.sitting_out = True
        chair.plan = None
        rounds.move_unasked(table, out, now)


def _come_back(table: Table, out: Outcome, player: int) -> bool:
    chair = table.chair_of(player)
    if chair is None or not chair.sitting_out:
        return False
    chair.away = chair.sitting_out = False
    out.events.append(Away(chair.player, back=True))
    return True


def _deal(table: Table, duty: orders.Duty, out: Outcome, action: orders.DealUnder, now: float) -> None:
    table.rules, duty.briefing, duty.cleared = action.rules, action.briefing, False
    for chair in table.callers:
        if chair.player.id not in action.deal.online:
            _go_away(table, out, chair.player.id, now, asked=False)
    rounds.begin(table, out, action.deal, _blinds.line_up(table, table.chairs), now)
    rounds.move_unasked(table, out, now)


def _settle(table: Table, duty: orders.Duty, out: Outcome, hand: Hand, now: float) -> None:
    for index, seat in enumerate(hand.seats):
        if not seat.stack and not hand.won(index):
            duty.busts += (orders.Bust(seat.player.id, seat.stake, _beaten_by(hand, index)),)
    duty.must_report = bool(duty.busts) or duty.briefing.reports
    if duty.must_report:
        timing.restart(table, now - table.rules.delay_s)
    else:
        _start_delay(table, out, now)


def _beaten_by(hand: Hand, index: int) -> tuple[int, ...]:
    """Those who won the last pot that this seat was in."""
    pot = max((number for number, pot in enumerate(pots_of(hand)) if index in pot.contenders), default=0)
    return tuple({hand.seats[award.seat].player.id: None for award in hand.awards if award.pot == pot})


def _start_delay(table: Table, out: Outcome, now: float) -> None:
    attended = any(not chair.away for chair in table.callers)
    timing.start_delay(table, out, now if attended else now + max(0, LEAST_DELAY_S - table.rules.delay_s))


def due_for_the_big_blind(table: Table) -> list[Chair]:
    """The soonest first."""
    after = table.big_blind.place if table.big_blind else table.button
    return sorted(table.chairs, key=lambda chair: (chair.place <= after, chair.place))


def _obey(table: Table, duty: orders.Duty, out: Outcome, action: act.Obey, now: float) -> None:
    duty.briefing = action.briefing
    for order in action.orders:
        match order:
            case orders.Seat(_, player, chips):
                _seat(table, out, chips, action.chairs[player.id])
            case orders.Unseat(_, player):
                chair = table.require_chair(player)
                out.events.append(Left(chair.player, 0, "moved" if chair.chips else "busted", True))
                out.transfers += [table.cash_out(chair, chair.chips)] if chair.chips else []
                table.chairs.remove(chair)
            case orders.Stop():
                duty.stopped, duty.must_report, duty.cleared, duty.busts = True, False, False, ()
                timing.restart(table, None)
            case orders.Release(_, cleared):
                duty.stopped, duty.cleared = False, cleared
                _start_delay(table, out, now)
            case orders.Close(_, next_table):
                out.events.append(Closed("broken", next_table=next_table))
                out.closed = True


def _seat(table: Table, out: Outcome, chips: int, was: Chair) -> None:
    """Where the big blind is due soonest."""
    after = table.big_blind.place if table.big_blind else table.button
    free = set(range(table.rules.max_players)).difference(chair.place for chair in table.chairs)
    place = min(free, key=lambda place: (place <= after, place))
    chair = _carried(was, place)
    table.chairs = sorted([*table.chairs, chair], key=lambda each: each.place)
    out.transfers.append(table.buy_in(chair, chips))
    out.events.append(
        ev.Seated(chair.player, chips, table.rules, mid_hand=table.hand is not None, tournament=True)
    )


def _carried(was: Chair, place: int) -> Chair:
    """What a player takes from one seat to another, but for their chips."""
    return Chair(
        was.player,
        place,
        sitting_out=was.away,
        away=was.away,
        style=was.style,
        habits=was.habits,
        bank_used_s=was.bank_used_s,
    )


def empty_table(
    table_id: int, number: int, rules: Rules, briefing: orders.Briefing, hands: int, now: float
) -> Table:
    duty = orders.Duty(briefing=briefing, stopped=True)
    return Table(
        id=table_id, number=number, practice=True, rules=rules, opened_at=now, hands=hands, duty=duty
    )


def set_afresh(
    table: Table, stacks: Mapping[Player, int], old: Table | None, *, stopped: bool, now: float
) -> Outcome:
    """Fill an empty table with the stacks that a void hand left.

    The `old` state isn't trusted with chips. It says only who was away, and where the button was.
    """
    assert table.duty
    *others, button = old.hand.setup.players if old and old.hand else (None,)
    order = {player: place for place, player in enumerate((button, *others))}
    for place, player in enumerate(sorted(stacks, key=lambda player: order.get(player, len(order)))):
        chair = _carried((old and old.chair_of(player.id)) or Chair(player, place), place)
        chair.chips = stacks[player]
        table.chairs.append(chair)
    table.duty.stopped, table.duty.must_report = stopped, not stopped
    timing.restart(table, None if stopped else now - table.rules.delay_s)
    return Outcome(table, [Redealing()])

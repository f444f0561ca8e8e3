"""Moves that are worked out at the table: by size, chosen in advance, or made for the absent."""

from door.errors import Refusal
from door.games.contract import Outcome
from door.games.poker import _night_events as ev
from door.games.poker import hand as engine
from door.games.poker.actions import PlayNext, Size
from door.games.poker.moves import Bet, Call, Check, Discard, Fold, Move, RaiseBy
from door.games.poker.state import Hand, Seat
from door.games.poker.table import Chair, Plan, Table


def sized(hand: Hand, size: Size, *, opening: bool) -> Move:
    """Brought up to the smallest and down to the stack. Above the table's limit, it will be refused."""
    options = engine.options(hand)
    if size.kind == "times" and not options.bet:
        raise Refusal(f"There is no bet to multiply. {options.choices()}.")
    total = {
        "pot": options.bet + size.factor * (hand.pot + options.call),  # The call counts first.
        "times": options.bet * size.factor,
        "min": options.min_to,
        "max": options.max_to,
    }[size.kind]
    chips = min(max(int(total + 0.5), options.min_to), options.all_in_to) - options.bet
    return Bet(chips) if opening else RaiseBy(chips)


def passive(hand: Hand) -> Move:
    """Free, or else a fold."""
    return Discard() if hand.phase == "draw" else Fold() if engine.options(hand).call else Check()


def _round(hand: Hand) -> tuple[int, int, int]:
    return hand.setup.hand_id, hand.deals, hand.street


def price(hand: Hand, seat: Seat) -> int:
    return engine.options(hand).call if seat is hand.actor else min(hand.bet - seat.bet, seat.stack)


def can_plan(hand: Hand | None, seat: Seat | None) -> bool:
    return (
        hand is not None and seat is not None and hand.phase == "bet" and not seat.folded and seat.stack > 0
    )


def plan(table: Table, out: Outcome, action: PlayNext) -> None:
    chair, hand, seat = table.require_chair(action.player), table.hand, table.seat_of(action.player)
    if action.kind is None:
        if chair.plan is None:
            raise Refusal("You have chosen no move in advance.")
        chair.plan = None
    elif hand is None or seat is None or not can_plan(hand, seat):
        raise Refusal("A move can be chosen in advance only in a betting round that you can still bet in.")
    else:
        owed = price(hand, seat)
        if action.kind == "check" and owed:
            raise Refusal(f"You can't check: it costs {owed} to stay in. NEXT CALL {owed} would pay that.")
        if action.kind == "call" and action.chips != owed:
            raise Refusal(f"You owe {owed or 'nothing'}, not {action.chips}. NEXT CALL ANY pays any price.")
        chair.plan, chair.away = Plan(action.kind, owed, _round(hand)), False
        if seat is hand.actor:
            return
    out.events.append(ev.Planned(action.kind, action.chips, to=(action.player,)))


def lapse(table: Table, out: Outcome) -> None:
    """Drop the plans whose round is over, or whose price has changed."""
    hand = table.hand
    for chair in table.chairs:
        if (plan := chair.plan) is None:
            continue
        seat, to = table.seat_of(chair.player.id), (chair.player.id,)
        if hand is None or seat is None or not can_plan(hand, seat) or plan.round != _round(hand):
            chair.plan = None
            if hand and hand.actor and seat and not seat.folded:
                out.events.append(ev.PlanLapsed(plan.kind, None, to=to))
        elif plan.kind in ("check", "call") and (owed := price(hand, seat)) != plan.price:
            chair.plan = None
            out.events.append(ev.PlanLapsed(plan.kind, owed, to=to))


def take_plan(hand: Hand, chair: Chair) -> Move:
    assert chair.plan
    (kind, agreed), chair.plan = (chair.plan.kind, chair.plan.price), None
    return passive(hand) if kind == "check/fold" else Call() if kind == "call any" else Call(agreed)

"""The table's clock: the delay between hands, a turn's warnings, and holds."""

import math
from functools import lru_cache

from door.games.contract import RECONNECT_S, Outcome, seconds_until
from door.games.poker import events as ev
from door.games.poker._extras import yet_to_agree
from door.games.poker._night_events import BankOpened
from door.games.poker.state import Hand
from door.games.poker.table import Chair, Table

WARNING_24THS_LEFT = (12, 8, 4, 2, 1)
HOLD_BUDGET_S = 600
HURRIED_S = 10
RUNOUT_PAUSE_S = 2
TWICE_PAUSE_S = 10  # for those who are all in to agree
LEARNERS_BANK_S = 600
HANDS_TO_REFILL = 15  # an empty time bank
_PACE_SHARES = (1, 0.625, 0.875, 0.5, 1, 0.75, 0.5)


@lru_cache(maxsize=64)
def warning_marks(wait_s: int) -> tuple[tuple[float, int], ...]:
    """When each warning is due in a turn, and the seconds that it gives. The latest of equals stands."""
    by_seconds = {math.ceil(wait_s * left / 24): wait_s * (24 - left) / 24 for left in WARNING_24THS_LEFT}
    return tuple((after_s, seconds) for seconds, after_s in by_seconds.items())


def deadline(table: Table) -> float | None:
    """When the turn or the delay runs out, if the clock isn't held."""
    if table.clock_from is None:
        return None
    if table.hand is None:
        return table.clock_from + table.rules.delay_s
    if table.hand.actor:
        return table.clock_from + table.hand.rules.wait_s + table.bank_s
    return table.clock_from + (TWICE_PAUSE_S if yet_to_agree(table) else RUNOUT_PAUSE_S)


def due_at(table: Table, ai_pace_s: float, seat_kept_s: float = 0) -> float | None:
    if table.wants_chances:
        return table.clock_from
    if table.held_at is not None:
        return table.held_at + HOLD_BUDGET_S - table.held_s
    if table.hand and table.hand.actor and table.clock_from is not None:
        if table.hand.actor.player.is_ai:
            return table.clock_from + (ai_pace_s * _pace_share(table.hand) if table.callers else 0)
        marks = warning_marks(table.hand.rules.wait_s)
        if table.warnings < len(marks):
            return table.clock_from + marks[table.warnings][0]
    if table.hand is None and table.clock_from is None:
        # No hand is on its way, so one is called for when a dropped caller's seat is due to go.
        drops = [chair.dropped_at for chair in table.callers if chair.dropped_at is not None]
        return min(drops) + seat_kept_s if drops else None
    return deadline(table)


def _pace_share(hand: Hand) -> float:
    """An AI's pauses vary as a person's do, but never with its cards."""
    return _PACE_SHARES[(hand.setup.hand_id + hand.turn) % len(_PACE_SHARES)]


def restart(table: Table, now: float | None) -> None:
    table.clock_from = now
    table.warnings, table.bank_s = 0, 0


def start_delay(table: Table, out: Outcome, now: float) -> None:
    """Count down to a hand, unless one is in play or already on its way."""
    if table.hand or table.clock_from is not None or not table.may_deal:
        return
    restart(table, now if table.held_at is None else table.held_at)
    rules = table.rules
    if rules.delay_s:
        alone = len(table.callers) < rules.min_players
        out.events.append(
            ev.HandDue(rules.delay_s, not (table.hands or table.duty), alone and rules.max_ai > 0)
        )


def warn(table: Table, out: Outcome, now: float) -> None:
    """Send the latest warning that has come due."""
    assert table.hand and table.hand.actor and table.clock_from is not None
    marks = warning_marks(table.hand.rules.wait_s)
    due = [seconds for after_s, seconds in marks if table.clock_from + after_s <= now]
    if len(due) > table.warnings:
        table.warnings = len(due)
        out.events.append(ev.TimeWarning(due[-1], to=(table.hand.actor.player.id,)))


def cut_turn(table: Table, now: float) -> int:
    """Leave the player on turn at most HURRIED_S. Returns the seconds that they have."""
    assert table.hand and table.clock_from is not None
    wait_s = table.hand.rules.wait_s
    table.bank_s = min(table.bank_s, max(0, now + HURRIED_S - wait_s - table.clock_from))
    table.clock_from = min(table.clock_from, now + HURRIED_S - wait_s)
    table.warnings = sum(table.clock_from + after_s <= now for after_s, _ in warning_marks(wait_s))
    return seconds_until(table.clock_from + wait_s + table.bank_s, now)


def is_lone_learner(table: Table, chair: Chair) -> bool:
    """Nobody is kept waiting while they read the tutor."""
    learning = table.rules.tutor if chair.style.learning is None else chair.style.learning
    return learning and len(table.callers) == 1 and chair.dropped_at is None and not table.duty


def open_bank(table: Table, out: Outcome, chair: Chair) -> bool:
    """The turn has run out. False if there is no more time to give it."""
    assert table.hand
    full_s = LEARNERS_BANK_S if is_lone_learner(table, chair) else table.hand.rules.timebank_s
    if table.bank_s or (left_s := int(full_s - chair.bank_used_s)) < 1:
        return False
    table.bank_s = left_s
    out.events.append(BankOpened(chair.player, left_s))
    return True


def charge_bank(table: Table, chair: Chair, now: float) -> None:
    if table.bank_s and table.hand and table.clock_from is not None and not is_lone_learner(table, chair):
        chair.bank_used_s += min(table.bank_s, max(0, now - table.clock_from - table.hand.rules.wait_s))


def refill_bank(table: Table, chair: Chair) -> None:
    chair.bank_used_s = max(0, chair.bank_used_s - max(1, table.rules.timebank_s / HANDS_TO_REFILL))


def release(table: Table, out: Outcome, now: float, *, expired: bool = False) -> None:
    """End a hold, if there is one, with the clock where it stopped."""
    if table.held_at is None:
        return
    held_s = now - table.held_at
    table.held_s += held_s
    table.held_at = None
    if table.clock_from is not None:
        table.clock_from += held_s
    out.events.append(ev.ClockReleased(expired))


def resume(table: Table, player: int | None, now: float) -> None:
    """After an outage a turn starts afresh, and there is time to call back in before the clock acts."""
    hand = table.hand
    for chair in table.callers:
        if player is None and chair.dropped_at is not None:
            chair.dropped_at = now
    if table.held_at is not None and player is None:
        table.held_at, table.held_s = None, HOLD_BUDGET_S
    if table.clock_from is None or table.held_at is not None:
        return
    if hand is None:
        restart(table, now + max(0, RECONNECT_S - table.rules.delay_s))
    elif hand.actor and hand.actor.player.is_ai:
        restart(table, now if player is None else table.clock_from)
    elif hand.actor and player in (None, hand.actor.player.id):
        restart(table, now + max(0, RECONNECT_S - hand.rules.wait_s))

"""The dealer's role: settings and the clock, with the guards that keep the role from winning chips."""

import math
from collections.abc import Mapping

from msgspec import structs

from door._bot_marks import BOT_MARK
from door.errors import Code, Refusal
from door.games.contract import Outcome
from door.games.poker import _hosting, _rotation, seating, timing
from door.games.poker import events as ev
from door.games.poker._stakes import at_this_table, require_playable, size_of
from door.games.poker.actions import (
    ChangeGame,
    Configure,
    DealerAction,
    Hold,
    HostAction,
    Hurry,
    PassDealer,
    Rotate,
    TakeDealer,
)
from door.games.poker.rules import Rules
from door.games.poker.table import Table

FAIR_WAIT_S = 15
FORCED_BETS = ("ante", "small_blind", "big_blind", "bring_in")


def act(table: Table, out: Outcome, action: DealerAction, now: float) -> None:
    if isinstance(action, TakeDealer):
        _take_role(table, out, action)
        return
    _require_dealer(table, action)
    match action:
        case PassDealer(name=name):
            _pass_role(table, out, name)
        case Configure(changes=changes):
            changes = changes | _knock_on(table.rules, changes)
            _adopt(table, out, action, structs.replace(table.rules, **changes), tuple(changes), now)
        case ChangeGame(variant=variant):
            _adopt(table, out, action, at_this_table(table, variant), ("name",), now)
            table.rotation = None
        case Rotate():
            _rotation.begin(table, out, action, now)
        case HostAction():
            _hosting.act_as_host(table, out, action, now)
        case Hurry():
            _hurry(table, out, action, now)
        case Hold():
            _hold(table, out, action, now)
        case _:
            if table.held_at is None:
                raise Refusal("The clock isn't held. HOLD stops it.")
            timing.release(table, out, now)


def _require_dealer(table: Table, action: DealerAction) -> None:
    host = table.night and table.night.host
    if action.sysop or table.dealer == action.by.id or (host and host.id == action.by.id):
        return
    if host and isinstance(action, HostAction):
        raise Refusal(f"Only the host, {host.name}, can do that.", code=Code.FORBIDDEN)
    if table.dealer is None:
        raise Refusal(
            f"Only the dealer can do that, and table {table.number} has none. DEALER ON takes the role.",
            code=Code.FORBIDDEN,
        )
    raise Refusal(
        f"Only the dealer, {table.require_chair(table.dealer).player.name}, can do that.", code=Code.FORBIDDEN
    )


def _take_role(table: Table, out: Outcome, action: TakeDealer) -> None:
    chair = table.require_chair(action.by.id)
    if table.dealer == chair.player.id:
        raise Refusal("You are already the dealer.")
    if table.dealer is not None and not (
        action.sysop or (table.night and table.night.host.id == action.by.id)
    ):
        name = table.require_chair(table.dealer).player.name
        raise Refusal(
            f"{name} is the dealer, and can pass the role with DEALER {chair.player.name}.",
            code=Code.FORBIDDEN,
        )
    table.dealer = chair.player.id
    out.events.append(ev.DealerChanged(chair.player))


def _pass_role(table: Table, out: Outcome, name: str | None) -> None:
    callers = {chair.player.name.casefold(): chair.player for chair in table.callers}
    heir = callers.get(name.casefold()) or callers.get((name + BOT_MARK).casefold()) if name else None
    if name and not heir:
        names = ", ".join(player.name for player in callers.values())
        raise Refusal(f"No caller named {name} is seated at table {table.number}. Choose from: {names}.")
    table.dealer = heir.id if heir else None
    out.events.append(ev.DealerChanged(heir))


def _knock_on(old: Rules, changes: Mapping[str, object]) -> dict[str, object]:
    """What else must change for a setting to mean what the dealer expects."""
    if not old.has_draw and changes.keys() & {"min_discard", "max_discard"}:
        raise Refusal(f"That can't be set: {old.title} has no draw.")
    new = structs.replace(old, **changes)
    more: dict[str, object] = {}
    if new.limit in ("pot", "none"):
        if "max_bet" in changes:
            more["limit"] = "spread"
        elif new.big_blind and changes.keys() & {"big_blind", "limit"}:
            more["min_bet"] = new.big_blind
        elif "big_blind" in changes:
            more["min_bet"] = new.min_bet  # unchanged, but no blind explains it now, so it is announced
    if new.bring_in > new.min_bet > 0:
        more["bring_in"] = new.min_bet
    return more


def _adopt(
    table: Table, out: Outcome, action: DealerAction, rules: Rules, keys: tuple[str, ...], now: float
) -> None:
    require_playable(table, rules)
    before, table.rules = table.rules, rules
    out.events.append(ev.RulesChanged(action.by, before, rules, keys, table.hand is not None))
    seating.dismiss_bots(table, out, now)

    if table.night is None:  # Among friends the host's word is enough.
        _guard_the_others(table, out, action, before)
    elif "name" in keys or size_of(rules) != size_of(before):
        table.night.levels, table.night.rise = 0, 1  # These are the stakes that the next night starts at.
    if "delay_s" in keys and not table.hand:
        timing.restart(table, None)
    timing.start_delay(table, out, now)


def _guard_the_others(table: Table, out: Outcome, action: DealerAction, before: Rules) -> None:
    rules = table.rules
    rises = {key for key, chips in _forced_bets(rules).items() if chips > _forced_bets(before)[key]}
    if rises & {"small_blind", "big_blind"} and table.is_running:
        table.raised_blinds = action.by.id
    if rises or rules.wait_s < min(before.wait_s, FAIR_WAIT_S):
        for chair in table.callers:
            if chair.player.id != action.by.id and not chair.sitting_out:
                chair.sitting_out = True
                out.events.append(ev.SatOut(chair.player, "stakes" if rises else "wait"))


def _forced_bets(rules: Rules) -> dict[str, int]:
    return {key: getattr(rules, key) for key in FORCED_BETS} | {"pay": rules.top_bet if rules.pay_on else 0}


def _hurry(table: Table, out: Outcome, action: Hurry, now: float) -> None:
    was_held = table.held_at is not None
    timing.release(table, out, now)
    hand = table.hand
    if hand is None and table.is_paused:
        raise Refusal("The table is paused. RESUME deals again.")
    if hand is None:
        timing.restart(table, now - table.rules.delay_s)
    elif action.deal_only or table.clock_from is None:
        if not was_held:
            raise Refusal("A hand is in play. DEAL works between hands.")
    elif hand.actor is None or hand.actor.player.is_ai:
        timing.restart(table, now - hand.rules.wait_s)
    elif table.warnings:
        out.events.append(ev.Hurried(action.by, hand.actor.player, timing.cut_turn(table, now)))
    elif not was_held:
        first_s = math.ceil(table.clock_from + timing.warning_marks(hand.rules.wait_s)[0][0] - now)
        raise Refusal(
            f"{hand.actor.player.name} can't be hurried before their first warning, due in {first_s} s."
        )


def _hold(table: Table, out: Outcome, action: Hold, now: float) -> None:
    if table.held_at is not None:
        raise Refusal("The clock is already held. UNHOLD starts it again.")
    if table.held_s >= timing.HOLD_BUDGET_S:
        raise Refusal(
            f"Holds total at most {timing.HOLD_BUDGET_S // 60} minutes a hand, and those are used up."
        )
    table.held_at = now
    out.events.append(ev.ClockHeld(action.by, math.ceil(timing.HOLD_BUDGET_S - table.held_s)))

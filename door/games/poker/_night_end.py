"""The end of a night, and what else waits for the end of a hand."""

from msgspec import structs

from door.errors import Refusal
from door.games.contract import Closed, Left, Outcome, Player
from door.games.poker import _night_events as ev
from door.games.poker import actions as act
from door.games.poker import seating, timing
from door.games.poker._ledger import ledger_of, nights_stream
from door.games.poker._night import Night
from door.games.poker._stakes import scaled
from door.games.poker.rules import faults
from door.games.poker.table import Table


def remove(table: Table, out: Outcome, night: Night, player: Player, now: float) -> None:
    night.invited = tuple(each for each in night.invited if each.id != player.id)
    if (chair := table.chair_of(player.id)) and not chair.gone:
        seating.stand_up(table, out, chair, "booted", now)
    else:
        out.events.append(Left(player, 0, "booted", True, to=(player.id,)))  # They may be watching.


def end_night(table: Table, out: Outcome, night: Night, action: act.EndNight, now: float) -> None:
    if not (night.books or action.for_good):
        raise Refusal("No night is under way. JOIN starts one, and END FOR GOOD closes the table.")
    night.ending, night.closing = True, action.for_good
    if table.hand:
        out.events.append(ev.NightEnding(action.by))
    else:
        after_hand(table, out, now)


def after_hand(table: Table, out: Outcome, now: float) -> None:
    """What the host asked for while it was in play."""
    night = table.night
    if night is None:
        return
    for player, chips in night.takes:
        if (chair := table.chair_of(player)) and chair.chips:
            out.transfers.append(table.cash_out(chair, min(chips, chair.chips)))
    night.takes = ()
    for booted in [each for each in night.invited if each.id in night.barred]:
        remove(table, out, night, booted, now)
    if night.ending:
        _close_the_books(table, out, night, now)


def _close_the_books(table: Table, out: Outcome, night: Night, now: float) -> None:
    table.dealer = None  # or the role would be passed to each in turn
    leaving = Outcome(table)
    for chair in list(table.chairs):
        seating.stand_up(table, leaving, chair, "ended", now)
    out.transfers += leaving.transfers
    if night.books:
        ended = ev.NightEnded(ledger_of(table))
        out.events.append(ended)
        out.posts.append((nights_stream(table.id), ended))
    out.events += [
        structs.replace(left, to=(left.player.id,)) for left in leaving.events if isinstance(left, Left)
    ]
    rules = scaled(table.rules, 1 / night.rise)
    table.rules = table.rules if any(faults(rules)) else rules
    table.night = Night(
        code=night.code,
        host=night.host,
        active_at=now,
        number=night.number + bool(night.books),
        invited=night.invited,
        barred=night.barred,
        locked=night.locked,
        approving=night.approving,
    )
    table.leavers, table.last_hand, table.big_blind, table.held_at = (), None, None, None
    table.hands = table.chips_played = table.biggest_pot = 0
    timing.restart(table, None)
    if night.closing:
        out.events.append(Closed("empty"))
        out.closed = True


def rest(table: Table, out: Outcome, night: Night, now: float, *, was_in_use: bool) -> None:
    """No caller is seated, and the table waits for them."""
    for chair in list(table.chairs):
        seating.stand_up(table, out, chair, "gave_way", now)
    table.held_at = None
    timing.restart(table, None)
    if was_in_use:
        night.active_at = now


def expire(table: Table, out: Outcome, night: Night, now: float) -> None:
    _close_the_books(table, out, night, now)
    out.events.append(Closed("expired"))
    out.closed = True

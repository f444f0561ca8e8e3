"""Before the deal: seats, wagers and the betting window."""

from msgspec import structs

from door.chips import Purse, Transfer
from door.errors import Code, Refusal
from door.games.contract import Departure, Left, Outcome
from door.games.paigow import events as ev
from door.games.paigow.actions import BetKind, TakeSeat, Unbet, Wager
from door.games.paigow.payouts import Wagers
from door.games.paigow.round import SEATS
from door.games.paigow.table import Seat, Table
from door.settings.casino import CasinoTable
from door.settings.model import MOST_CHIPS

BET_NAMES: dict[BetKind, str] = {"main": "main", "fortune": "Fortune", "push_ace": "Push Ace High"}


def take_seat(table: Table, out: Outcome, action: TakeSeat) -> None:
    if seat := table.seat_of(action.player.id):
        if not seat.leaving:
            raise Refusal(f"You are already at table {table.number}. BET makes a wager, and STOP leaves.")
        seat.leaving = False
    elif len(table.seats) >= table.config.max_players:
        raise Refusal(f"Table {table.number} is full. SCAN lists the tables.", code=Code.OVER_LIMIT)
    else:
        place = min(set(range(SEATS)) - {seat.place for seat in table.seats})
        table.seats = sorted([*table.seats, Seat(action.player, place, action.wallet)], key=lambda s: s.place)
    out.events.append(ev.SeatTaken(action.player, table.config, table.setup is not None))


def _require_betting(table: Table, player: int) -> Seat:
    seat = table.require_seat(player)
    if table.setup and seat in table.unset:
        raise Refusal("The cards are dealt, and the wagers stand. SET two cards, as in SET 24, or HOUSE.")
    if table.setup:
        raise Refusal("A round is in play. Wagers open again when it is paid.")
    return seat


def wager(table: Table, out: Outcome, action: Wager, now: float) -> None:
    seat = _require_betting(table, action.player)
    wagers = structs.replace(seat.wagers, **{action.kind: action.chips})
    _check_limits(table, action, wagers)
    if wagers.total - seat.wagers.total > action.wallet:
        raise Refusal(
            f"Your wallet has only {action.wallet} chips. BALANCE shows where the rest are.",
            code=Code.NO_CHIPS,
        )
    seat.wallet = action.wallet
    _restake(table, out, seat, wagers)
    out.events.append(ev.Wagered(seat.player, action.kind, action.chips, wagers.main > 0))
    time_the_deal(table, out, now)


def _limits(config: CasinoTable, kind: BetKind) -> tuple[int, int]:
    most = config.max_bet or MOST_CHIPS
    return (1, most // 2) if kind == "push_ace" else (config.min_bet, most)


def _check_limits(table: Table, action: Wager, wagers: Wagers) -> None:
    if action.kind == "push_ace" and table.config.pai_gow.push_ace_high is None:
        raise Refusal(f"Push Ace High is only at Face Up tables, and table {table.number} isn't one.")
    least, most = _limits(table.config, action.kind)
    if not least <= action.chips <= most:
        raise Refusal(f"A {BET_NAMES[action.kind]} wager here is from {least:,} to {most:,} chips.")
    if 0 < wagers.main < 2 * wagers.push_ace:
        raise Refusal(
            f"Push Ace High is at most half the main wager: {wagers.push_ace} needs a main wager of "
            f"{2 * wagers.push_ace} or more, not {wagers.main}."
        )


def _restake(table: Table, out: Outcome, seat: Seat, wagers: Wagers) -> None:
    wallet, escrow = Purse(seat.player.id), Purse(seat.player.id, table.id)
    more = wagers.total - seat.wagers.total
    out.transfers.append(
        Transfer(wallet, escrow, more, "wager") if more > 0 else Transfer(escrow, wallet, -more, "unbet")
    )
    seat.wagers, seat.wallet = wagers, seat.wallet - more


def unbet(table: Table, out: Outcome, action: Unbet, now: float) -> None:
    seat = _require_betting(table, action.player)
    back = Wagers(**{action.kind: getattr(seat.wagers, action.kind)}) if action.kind else seat.wagers
    if not back.total:
        raise Refusal(f"You have no {f'{BET_NAMES[action.kind]} ' if action.kind else ''}wager to take back.")
    _restake(table, out, seat, structs.replace(seat.wagers, **{action.kind: 0}) if action.kind else Wagers())
    out.events.append(ev.WagersReturned(seat.player, back))
    time_the_deal(table, out, now)


def return_wagers(table: Table, out: Outcome, seat: Seat, *, sits_out: bool = False) -> None:
    if seat.wagers.total or sits_out:
        out.events.append(ev.WagersReturned(seat.player, seat.wagers, sits_out))
        _restake(table, out, seat, Wagers())


def stand_up(table: Table, out: Outcome, seat: Seat, why: Departure) -> None:
    return_wagers(table, out, seat)
    table.seats.remove(seat)
    out.events.append(Left(seat.player, 0, why))
    if not table.seats:
        table.last = None


def time_the_deal(table: Table, out: Outcome, now: float) -> None:
    """At once if everyone is ready. Otherwise the first main wager opens the window."""
    ready = [seat.wagers.main > 0 for seat in table.seats]
    if not any(ready):
        table.deadline = None
    elif all(ready):
        table.deadline = now
    elif table.deadline is None:
        table.deadline = now + table.config.betting_ticks
        out.events.append(ev.WindowOpened(table.config.betting_ticks))

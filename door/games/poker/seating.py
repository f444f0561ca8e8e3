"""Sitting down, buying chips and getting up, for callers and for AIs."""

from itertools import count

from door.errors import Refusal
from door.games.contract import Departure, Left, Outcome, Player
from door.games.poker import events as ev
from door.games.poker import timing
from door.games.poker.actions import BuyIn
from door.games.poker.table import Chair, Table

# No account's name can hold brackets, so nobody can pose as one of these.
AI_NAMES = (
    "Ada",
    "Boone",
    "Cleo",
    "Dutch",
    "Etta",
    "Flint",
    "Greta",
    "Huck",
    "Iris",
    "Jasper",
    "Kit",
    "Lola",
)
AI_PLAYERS = tuple(Player(-number, f"{name}[AI]") for number, name in enumerate(AI_NAMES, 1))


def join(table: Table, out: Outcome, request: BuyIn, now: float) -> None:
    rules, player = table.rules, request.player
    chair = table.chair_of(player.id)
    if chair and not chair.gone:
        raise Refusal(f"You are already at table {table.number}. REBUY adds chips, and QUIT leaves.")
    if len(table.callers) >= rules.max_players - rules.min_ai:
        raise Refusal(f"Table {table.number} is full. SCAN lists the tables, and START opens one.")
    chips = _chips_to_buy(table, request, rules.buy_in)
    opened = not table.chairs
    chair = chair or _new_chair(table, player)
    chair.gone = chair.sitting_out = False
    out.transfers.append(table.buy_in(chair, chips))
    if opened:
        table.dealer = player.id
    out.events.append(ev.Seated(player, chips, rules, table.practice, opened, table.hand is not None))
    timing.start_delay(table, out, now)


def rebuy(table: Table, out: Outcome, request: BuyIn, now: float) -> None:
    chair = table.require_chair(request.player.id)
    shortfall = table.rules.buy_in - table.free_chips(chair)
    if request.chips is None and shortfall <= 0:
        raise Refusal(
            f"You have {table.free_chips(chair)} chips here, and REBUY alone tops up to "
            f"{table.rules.buy_in}. Give an amount to add more: REBUY 100."
        )
    chips = _chips_to_buy(table, request, shortfall)
    if chair.chips + chips > request.most:
        raise Refusal(f"That would take your stack past the limit of {request.most:,} chips.")
    out.transfers.append(table.buy_in(chair, chips))
    out.events.append(ev.Rebought(chair.player, chips, table.seat_of(chair.player.id) is not None))
    timing.start_delay(table, out, now)


def _chips_to_buy(table: Table, request: BuyIn, default: int) -> int:
    funds = request.most if table.practice else min(request.wallet, request.most)
    if not funds:
        raise Refusal("Your wallet is empty. BALANCE shows where your chips are, and when you get more.")
    if request.chips is None:
        return min(default, funds)
    if request.chips > funds:
        source = "The limit is" if funds == request.most else "Your wallet has only"
        raise Refusal(f"{source} {funds} chips. Buy from 1 to {funds}.")
    if request.chips < 1:
        raise Refusal(f"You need at least 1 chip to play. Buy from 1 to {funds}.")
    return request.chips


def _new_chair(table: Table, player: Player) -> Chair:
    taken = {chair.place for chair in table.chairs}
    chair = Chair(player, next(place for place in count() if place not in taken))
    table.chairs = sorted([*table.chairs, chair], key=lambda each: each.place)
    return chair


def stand_up(table: Table, out: Outcome, chair: Chair, why: Departure) -> None:
    """Cash out what isn't in the pot. The chair stays until a hand that it has a part in is paid."""
    chips = table.free_chips(chair)
    if chips:
        out.transfers.append(table.cash_out(chair, chips))
    if not chair.gone:
        out.events.append(Left(chair.player, chips, why, table.practice))
    chair.gone = True
    if table.seat_of(chair.player.id) is None:
        table.chairs.remove(chair)
    if table.dealer == chair.player.id:
        heirs = sorted(table.callers, key=lambda heir: heir.place < chair.place)
        table.dealer = heirs[0].player.id if heirs else None
        if heirs:
            out.events.append(ev.DealerChanged(heirs[0].player))


def remove_absent(table: Table, out: Outcome, online: frozenset[int]) -> None:
    for chair in table.callers:
        if chair.player.id not in online:
            stand_up(table, out, chair, "dropped")


def sit_out(table: Table, out: Outcome, player: int) -> None:
    chair = table.require_chair(player)
    if chair.sitting_out:
        raise Refusal("You are already sitting out. SITIN deals you in again.")
    chair.sitting_out = True
    out.events.append(ev.SatOut(chair.player, "asked"))


def sit_in(table: Table, out: Outcome, player: int, now: float) -> None:
    chair = table.require_chair(player)
    if not chair.sitting_out:
        raise Refusal("You aren't sitting out." + ("" if chair.chips else " REBUY buys chips to play with."))
    chair.sitting_out = False
    out.events.append(ev.SatIn(chair.player, table.rules))
    timing.start_delay(table, out, now)


def ai_seats_wanted(table: Table, callers_ready: int) -> int:
    rules = table.rules
    wanted = max(rules.min_ai, rules.min_players - callers_ready)
    return max(0, min(wanted, rules.max_ai, rules.max_players - callers_ready))


def seat_ais(table: Table, out: Outcome, wanted: int) -> None:
    ais = [chair for chair in table.chairs if chair.player.is_ai]
    for chair in ais[wanted:]:
        stand_up(table, out, chair, "gave_way")
    start = (table.id - 1 + table.hands) % len(AI_PLAYERS)
    free = [player for player in AI_PLAYERS[start:] + AI_PLAYERS[:start] if not table.chair_of(player.id)]
    for player in free[: max(0, wanted - len(ais))]:
        out.transfers.append(table.buy_in(_new_chair(table, player), table.rules.buy_in))
        out.events.append(ev.Seated(player, table.rules.buy_in, table.rules, table.practice))

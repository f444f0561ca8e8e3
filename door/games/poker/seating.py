"""Sitting down, buying chips and getting up, for callers and for AIs."""

from itertools import count

from door._bot_marks import unmarked
from door.errors import Code, Refusal
from door.games.contract import Departure, Left, Outcome, Player
from door.games.poker import _blinds, timing
from door.games.poker import events as ev
from door.games.poker._money import PRACTICE
from door.games.poker.actions import BuyIn, Join
from door.games.poker.table import Chair, Leaver, Table

RETURN_S = 1800  # Within this, a player brings back the stack that they left with.
LEAVERS_KEPT = 24  # by name, in the figures of a table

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
    if player.is_bot and not rules.bots:
        raise Refusal(
            f"Table {table.number} takes no bots until its dealer says BOTS ON.", code=Code.FORBIDDEN
        )
    if len(table.callers) >= rules.max_players - rules.min_ai:
        raise Refusal(
            f"Table {table.number} is full. SCAN lists the tables, and START opens one.", code=Code.OVER_LIMIT
        )
    leaver = table.leaver(player.id)
    left_with = leaver.chips if leaver and now < leaver.at + RETURN_S else 0
    chips = _chips_to_buy(table, request, rules.usual_buy_in, left_with=left_with)
    alone = not table.callers
    opened = not table.chairs and not (table.night and (table.night.books or table.night.number > 1))
    chair = chair or _new_chair(table, player)
    chair.gone = chair.sitting_out = chair.waiting = chair.away = False
    chair.style = request.style if isinstance(request, Join) else chair.style
    chair.dropped_at = None
    chair.owes = "big" if table.is_running else None
    table.leavers = tuple(each for each in table.leavers if each is not leaver)
    out.transfers.append(table.buy_in(chair, chips))
    if alone:
        table.dealer = player.id
    mid_hand = table.hand is not None
    out.events.append(
        ev.Seated(player, chips, rules, table.money is PRACTICE, opened, mid_hand, _will_post(table, chair))
    )
    timing.start_delay(table, out, now)


def _will_post(table: Table, chair: Chair) -> int:
    """As far as can be told before the deal."""
    callers = sum(1 for each in table.callers if each is chair or (each.chips and not each.is_resting))
    return _blinds.owed(table, chair) if callers + ai_seats_wanted(table, callers) > 2 else 0


def rebuy(table: Table, out: Outcome, request: BuyIn, now: float) -> None:
    chair = table.require_chair(request.player.id)
    # What is in the pot may be won back, so it counts toward the most.
    rules, held = table.rules, table.free_chips(chair)
    if chair.chips >= rules.max_buy_in > 0:
        raise Refusal(
            f"You have {chair.chips} chips here, and this table allows buying up to {rules.max_buy_in}."
        )
    shortfall = rules.usual_buy_in - held
    if request.chips is None and shortfall <= 0:
        raise Refusal(
            f"You have {held} chips here, and REBUY alone tops up to "
            f"{rules.usual_buy_in}. Give an amount to add more: REBUY 100."
        )
    chips = _chips_to_buy(table, request, shortfall, held=chair.chips)
    if chair.chips + chips > request.most:
        raise Refusal(
            f"That would take your stack past the limit of {request.most:,} chips.", code=Code.OVER_LIMIT
        )
    out.transfers.append(table.buy_in(chair, chips))
    out.events.append(ev.Rebought(chair.player, chips, table.seat_of(chair.player.id) is not None))
    timing.start_delay(table, out, now)


def _chips_to_buy(table: Table, request: BuyIn, default: int, *, held: int = 0, left_with: int = 0) -> int:
    rules = table.rules
    funds = table.money.funds(request.wallet, request.most)
    if not funds and request.player.is_bot:
        raise Refusal(
            f"Your wallet is empty. Your owner can fill it: /TOKEN GIVE {unmarked(request.player.name)} 200.",
            code=Code.NO_CHIPS,
        )
    if not funds:
        raise Refusal(
            "Your wallet is empty. BALANCE shows where your chips are, and when you get more.",
            code=Code.NO_CHIPS,
        )
    brought_back = min(left_with, funds)
    least = max(1, rules.min_buy_in - held, brought_back)
    if least > funds:
        raise Refusal(
            f"You need {least} chips to buy in here, and have {funds}. SCAN lists other tables.",
            code=Code.NO_CHIPS,
        )
    most = min(funds, max(least, rules.max_buy_in - held)) if rules.max_buy_in else funds
    if request.chips is None:
        return max(least, min(default, most))
    if request.chips > funds:
        cause = f"{'The limit is' if funds == request.most else 'Your wallet has only'} {funds} chips"
    elif request.chips > most:
        cause = f"This table allows buying up to {rules.max_buy_in} chips"
    elif request.chips < brought_back and left_with:
        cause = (
            f"You left with {left_with} chips in the last {RETURN_S // 60} minutes, and must bring them back"
        )
    elif request.chips < least:
        cause = f"You need at least {max(1, rules.min_buy_in)} chip{'s' * (rules.min_buy_in > 1)} to play"
    else:
        return request.chips
    raise Refusal(f"{cause}. Buy {least if least == most else f'from {least} to {most}'}.")


def _new_chair(table: Table, player: Player) -> Chair:
    taken = {chair.place for chair in table.chairs}
    chair = Chair(player, next(place for place in count() if place not in taken))
    if leaver := table.leaver(player.id):
        chair.hands, chair.net = leaver.hands, leaver.net
        table.leavers = tuple(each for each in table.leavers if each is not leaver)
    table.chairs = sorted([*table.chairs, chair], key=lambda each: each.place)
    return chair


def stand_up(table: Table, out: Outcome, chair: Chair, why: Departure, now: float = 0) -> None:
    """Cash out what isn't in the pot. The chair stays until a hand that it has a part in is paid."""
    chips = table.free_chips(chair)
    if chips:
        out.transfers.append(table.cash_out(chair, chips))
    if not chair.gone:
        out.events.append(Left(chair.player, chips, why, table.practice))
    _note_leaver(table, chair, chips, now)
    chair.gone, chair.plan = True, None
    if table.seat_of(chair.player.id) is None:
        table.chairs.remove(chair)
    if table.dealer == chair.player.id:
        heirs = sorted(table.callers, key=lambda heir: (heir.player.is_bot, heir.place < chair.place))
        table.dealer = heirs[0].player.id if heirs else None
        if heirs:
            out.events.append(ev.DealerChanged(heirs[0].player))


def _note_leaver(table: Table, chair: Chair, chips: int, now: float) -> None:
    earlier = table.leaver(chair.player.id)  # They left in mid-hand, and its winnings follow them.
    leaver = Leaver(chair.player, now, chips + (earlier.chips if earlier else 0), chair.hands, chair.net)
    leavers = [*(each for each in table.leavers if each is not earlier), leaver]
    recent = [each for each in leavers[:-LEAVERS_KEPT] if now < each.at + RETURN_S]
    table.leavers = (*recent, *leavers[-LEAVERS_KEPT:])


def remove_absent(
    table: Table, out: Outcome, online: frozenset[int], now: float = 0, kept_s: float = 0
) -> None:
    """A caller whose line has dropped sits out for `kept_s`, and then loses the seat."""
    for chair in table.callers:
        if chair.player.id in online:
            chair.dropped_at = None
        elif now >= (now if chair.dropped_at is None else chair.dropped_at) + kept_s:
            stand_up(table, out, chair, "dropped", now)
        else:
            drop(table, out, chair.player.id, now)


def dismiss_bots(table: Table, out: Outcome, now: float) -> None:
    """After BOTS OFF. One that is in a hand plays it out, or the dealer could make it fold."""
    for chair in () if table.rules.bots else table.callers:
        if chair.player.is_bot and table.seat_of(chair.player.id) is None:
            stand_up(table, out, chair, "booted", now)


def drop(table: Table, out: Outcome, player: int, now: float) -> None:
    chair = table.chair_of(player)
    if chair and not chair.gone and chair.dropped_at is None:
        chair.dropped_at = now
        out.events.append(ev.SatOut(chair.player, "dropped"))


def come_back(table: Table, out: Outcome, player: int, now: float) -> None:
    chair = table.chair_of(player)
    if chair and not chair.gone and chair.dropped_at is not None:
        chair.dropped_at = None
        if not chair.sitting_out:
            holding = bool((seat := table.seat_of(player)) and not seat.folded)
            posts = _will_post(table, chair)
            out.events.append(ev.SatIn(chair.player, table.rules, posts, chair.waiting, holding))
        timing.start_delay(table, out, now)


def sit_out(table: Table, out: Outcome, player: int) -> None:
    chair = table.require_chair(player)
    if chair.sitting_out:
        raise Refusal("You are already sitting out. SITIN deals you in again.")
    chair.sitting_out = True
    out.events.append(ev.SatOut(chair.player, "asked"))


def sit_in(table: Table, out: Outcome, player: int, now: float, *, later: bool = False) -> None:
    chair = table.require_chair(player)
    waits = later and _blinds.owed(table, chair) > 0
    if not chair.sitting_out and waits == chair.waiting:
        if waits:
            raise Refusal("You are already waiting for the big blind. SITIN posts one instead.")
        advice = "" if chair.chips else " REBUY buys chips to play with."
        raise Refusal(f"You aren't sitting out{', and owe no blind' * later}.{advice}")
    chair.sitting_out, chair.away, chair.waiting = False, False, waits
    out.events.append(ev.SatIn(chair.player, table.rules, _will_post(table, chair), waits))
    timing.start_delay(table, out, now)


def ai_seats_wanted(table: Table, callers_ready: int) -> int:
    if table.money.counted and any(chair.player.is_bot for chair in table.callers):
        return 0  # or each bot would bring its owner another day's winnings from the AIs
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
        out.transfers.append(table.buy_in(_new_chair(table, player), table.rules.usual_buy_in))
        out.events.append(ev.Seated(player, table.rules.usual_buy_in, table.rules, table.money is PRACTICE))


def cut_ai_stacks(table: Table, out: Outcome, caller: Chair, allowance: int) -> None:
    """Leave the AIs no more to lose to this caller than their allowance."""
    ais = [chair for chair in table.chairs if chair.player.is_ai]
    if sum(min(chair.chips, caller.chips) for chair in ais) > allowance:
        share = allowance // len(ais)
        for chair in ais:
            if chair.chips > share:
                out.transfers.append(table.cash_out(chair, chair.chips - share))
                out.events.append(ev.AiStackCut(chair.player, share))

"""A machine's state, and a hand's life in it: the deal, the draw and the pay."""

from msgspec import Struct, json, structs

from door.cards.card import Cards
from door.chips import BANK, Purse, Tally, Transfer
from door.errors import Code, Refusal
from door.games.contract import Closed, Left, Logged, Opening, Outcome, Player
from door.games.video import events as ev
from door.games.video._royals import royal_tallies
from door.games.video.actions import DealHand, Draw
from door.games.video.hand import POSITIONS, RULES_VERSION, Hold, Setup, Terms, pay_of, round_of
from door.games.video.paytable import MOST_UNITS, why_nothing

JACKPOT = "video.jackpot"  # the house's tally of its growth, in parts of a chip
JACKPOT_PARTS = 10_000
CREDITS = "video.credits"  # a caller's tally, counted from FIRST_CREDITS
FIRST_CREDITS = 1000
LONGEST_PAUSE_S = 60  # the most of one wait that counts as playing


class Hand(Struct, frozen=True, omit_defaults=True):
    setup: Setup
    cards: Cards  # as dealt, and then as drawn
    hold: Hold | None = None
    pay: int = 0
    mistake: float = 0  # in chips


class Machine(Struct, kw_only=True, omit_defaults=True):
    id: int
    number: int
    player: Player
    practice: bool
    terms: Terms
    funds: int  # practice credits, or the wallet as last seen
    pool: int = 0
    units: int = MOST_UNITS
    hand: Hand | None = None
    last_hand: Hand | None = None
    figures: ev.Figures = ev.Figures()
    played_at: float = 0  # the latest deal or pay
    ends_at: float = 0  # when it is taken to have been left
    leaving: bool = False


def check_units(units: int) -> int:
    if not 1 <= units <= MOST_UNITS:
        raise Refusal(f"A bet is 1 to {MOST_UNITS} units, not {units}.")
    return units


def check_positions(positions: tuple[int, ...]) -> tuple[int, ...]:
    for position in positions:
        if position not in POSITIONS:
            raise Refusal(f"There is no card {position}. Hold cards by their numbers, 1 to 5.")
        if positions.count(position) > 1:
            raise Refusal(f"That names card {position} twice. Name each card once.")
    return tuple(sorted(positions))


def require_no_hand(machine: Machine) -> None:
    if machine.hand and machine.hand.hold:
        raise Refusal("The last hand is being verified. Try again in a moment.")
    if machine.hand:
        raise Refusal("Finish this hand first: HOLD cards by number, HOLD NONE or STAND.")


def require_dealt(machine: Machine) -> Hand:
    if machine.hand is None or machine.hand.hold:
        raise Refusal("There are no cards to hold. DEAL deals a hand.")
    return machine.hand


def add_funds(machine: Machine, out: Outcome, chips: int) -> None:
    machine.funds += chips
    if machine.practice:
        out.tallies.append(Tally(machine.player.id, CREDITS, chips))


def adopt(machine: Machine, out: Outcome, terms: Terms) -> None:
    if (terms.table, terms.unit_chips) != (machine.terms.table, machine.terms.unit_chips):
        out.events.append(ev.PaysChanged(terms.table, terms.unit_chips))
        machine.last_hand = None
    machine.terms = terms


def deal(machine: Machine, out: Outcome, order: DealHand, now: float) -> None:
    require_no_hand(machine)
    player, terms = machine.player, order.terms
    units = check_units(machine.units if order.units is None else order.units)
    setup = Setup(order.hand_id, player, terms, units, order.seed, RULES_VERSION, machine.practice)
    if not machine.practice:
        if setup.wager > order.wallet:
            lower = f"BET {order.wallet // terms.unit_chips} fits it, and " * (
                order.wallet >= terms.unit_chips
            )
            raise Refusal(
                f"That bet is {setup.wager} chips, and your wallet has {order.wallet}. "
                f"{lower}PRACTICE plays for credits.",
                code=Code.NO_CHIPS,
            )
        machine.funds = order.wallet
        out.transfers.append(Transfer(Purse(player.id), Purse(player.id, machine.id), setup.wager, "wager"))
    adopt(machine, out, terms)
    add_funds(machine, out, -setup.wager)
    machine.units, machine.pool = units, order.pool
    machine.hand, machine.last_hand = Hand(setup, round_of(setup).dealt), None
    _clock_in(machine, out, now)
    out.opening = Opening(order.hand_id, json.encode(setup), (player.id,))
    out.events += [dealt_event(setup), ev.HoldWanted(order.hand_id, to=(player.id,))]


def draw(machine: Machine, out: Outcome, action: Draw) -> None:
    setup = require_dealt(machine).setup
    if action.turn not in (None, setup.hand_id):
        raise Refusal("That hand was dealt before your move arrived. HAND shows it.", code=Code.STALE_TURN)
    positions = check_positions(action.positions)
    played = round_of(setup, positions)
    jackpot = action.pool if setup.plays_for_jackpot and played.paying == played.table.top_line else 0
    if jackpot:
        out.tallies.append(Tally(BANK.owner, JACKPOT, -jackpot * JACKPOT_PARTS, covered=True))
    hold = Hold(positions, jackpot, action.by_house)
    if setup.plays_for_jackpot:  # Otherwise the action says nothing of the pool.
        machine.pool = action.pool - jackpot
    machine.hand = Hand(setup, played.final, hold, pay_of(setup, played, hold), action.mistake * setup.wager)
    out.log.append(Logged(setup.hand_id, 1, json.encode(hold)))


def settle(machine: Machine, out: Outcome, now: float) -> None:
    hand, player = machine.hand, machine.player.id
    assert hand and hand.hold
    setup, before = hand.setup, machine.figures
    add_funds(machine, out, hand.pay)
    machine.hand, machine.last_hand = None, hand
    machine.figures = structs.replace(
        before,
        hands=before.hands + 1,
        wins=before.wins + (hand.pay > 0),
        bet=before.bet + setup.wager,
        paid=before.paid + hand.pay,
        mistakes=before.mistakes + hand.mistake,
    )
    _clock_in(machine, out, now)
    if not machine.practice:
        out.transfers += [
            Transfer(Purse(player, machine.id), BANK, setup.wager, "hand", setup.hand_id),
            Transfer(BANK, Purse(player), hand.pay, "hand", setup.hand_id),
        ]
        counts = {"hands": 1, "wins": int(hand.pay > 0), "bet": setup.wager, "paid": hand.pay}
        counts["mistakes"] = round(hand.mistake * ev.MISTAKE_PARTS)
        out.tallies += [Tally(player, f"video.{name}", value) for name, value in counts.items() if value]
    out.tallies += royal_tallies(player, setup.hand_id, hand.cards)
    if setup.terms.jackpot_share:
        out.tallies.append(Tally(BANK.owner, JACKPOT, setup.wager * setup.terms.jackpot_share))
    out.events.append(drawn_event(setup, hand.hold))
    if not machine.leaving:
        out.events.append(ev.DealWanted(machine.funds, to=(player,)))


def _clock_in(machine: Machine, out: Outcome, now: float) -> None:
    seconds = max(0.0, min(now - machine.played_at, LONGEST_PAUSE_S))
    machine.played_at = now
    machine.figures = structs.replace(machine.figures, seconds=machine.figures.seconds + seconds)
    if not machine.practice:
        out.tallies.append(Tally(machine.player.id, "video.milliseconds", round(seconds * 1000)))


def switch_off(machine: Machine, out: Outcome, *, idle: bool) -> None:
    player = machine.player
    out.events.append(ev.MachineOff(machine.figures, idle, to=(player.id,)))
    out.events += [Left(player, 0, "quit", machine.practice), Closed("vacated")]
    out.closed = True


def dealt_event(setup: Setup) -> ev.VideoDealt:
    played = round_of(setup)
    line = played.line.name if played.line else ""
    return ev.VideoDealt(setup.hand_id, setup.player, played.table.name, setup.wager, played.dealt, line)


def drawn_event(setup: Setup, hold: Hold) -> ev.VideoDrawn:
    played = round_of(setup, hold.positions)
    return ev.VideoDrawn(
        setup.player,
        tuple(played.dealt[position - 1] for position in hold.positions),
        played.final,
        played.line.name if played.line else "",
        "" if played.line else why_nothing(played.table, played.final),
        setup.wager,
        pay_of(setup, played, hold),
        hold.jackpot,
        hold.by_house,
    )

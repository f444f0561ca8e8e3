"""Before the start: the terms, the entrants and the draw for seats. Late entries come this way too."""

import math
from hashlib import blake2b

from msgspec import structs

from door.chips import Tally, ai_winnings_tally
from door.errors import Code, Refusal
from door.games.contract import Closed, Player
from door.games.poker._takings import Day
from door.games.poker.rules import faults
from door.games.poker.seating import AI_PLAYERS
from door.games.tournament import _finishing, _seating
from door.games.tournament import actions as act
from door.games.tournament import events as ev
from door.games.tournament._pool import collect
from door.games.tournament._state import MOST_ENTRANTS, Entrant, Ruling, Terms, Tournament
from door.games.tournament._structures import level_rules
from door.settings.model import Settings

FURTHEST_START_S = 30 * 86_400
MOST_REENTRIES = 10
MOST_LATE_LEVELS = 20
_COST_OR_PRIZES = ("buy_in", "bounty", "payouts", "prize_table", "reentries")


def require_sound(terms: Terms) -> None:
    if reason := _fault(terms):
        raise Refusal(f"That can't be set: {reason}.")


def _fault(terms: Terms) -> str | None:
    payouts = terms.payouts
    reasons = {
        f"{terms.game.name} is a practice game": terms.game.practice,
        "the buy-in must be at least 1": terms.buy_in < 1,
        "a bounty can't be below 0": terms.bounty < 0,
        f"a tournament has 2 to {MOST_ENTRANTS:,} entrants": not 2 <= terms.entrants <= MOST_ENTRANTS,
        "a stack must be at least 1 chip": terms.stack < 1,
        "a level lasts from 10 seconds to a day, or from 1 to 1,000 hands": not (
            10 <= terms.level_s <= 86_400 and 0 <= terms.level_hands <= 1000
        ),
        f"the prizes add up to {sum(payouts):g}%, not 100%": payouts and not math.isclose(sum(payouts), 100),
        "each prize must be above 0, and no more than the one before": (
            min(payouts, default=1) <= 0 or list(payouts) != sorted(payouts, reverse=True)
        ),
        f"{len(payouts)} places are paid, but only {terms.entrants} may enter": len(payouts) > terms.entrants,
        f"late entry lasts 0 to {MOST_LATE_LEVELS} levels": not 0 <= terms.late_levels <= MOST_LATE_LEVELS,
        f"a player may re-enter 0 to {MOST_REENTRIES} times": not 0 <= terms.reentries <= MOST_REENTRIES,
        "re-entry works only while late entry is open, and LATE is 0": terms.reentries
        and not terms.late_levels,
    }
    rules = level_rules(terms.game, terms.structure, 0)
    return next((reason for reason, holds in reasons.items() if holds), next(faults(rules), ("", None))[1])


def set_terms(state: Tournament, out: Ruling, action: act.SetTerms) -> None:
    old, changes = state.terms, action.changes
    own = {key: value for key, value in changes.items() if key in Terms.__struct_fields__}
    if "level_s" in own:
        own.setdefault("level_hands", 0)
    elif own.get("level_hands") == 0:
        raise Refusal("That can't be set: a level lasts at least 1 hand.")
    game = structs.replace(old.game, **{key: value for key, value in changes.items() if key not in own})
    terms = structs.replace(old, game=game, **own)
    require_sound(terms)
    if game.max_ai and game.max_ai != old.game.max_ai and not state.sit_and_go:
        raise Refusal("That can't be set: AIs fill only a sit-and-go.")
    if len(state.entrants) > terms.entrants:
        raise Refusal(f"That can't be set: {len(state.entrants)} have registered already.")
    state.terms, asked = terms, []
    if any(getattr(old, key) != getattr(terms, key) for key in _COST_OR_PRIZES):
        for player, entrant in state.entrants.items():
            if player == action.by.id:
                _charge(state, out, entrant)
            else:
                asked.append(state.update(player, confirmed=False).player)
    out.events.append(ev.TermsChanged(action.by, terms, tuple(changes), tuple(asked)))


def _charge(state: Tournament, out: Ruling, entrant: Entrant) -> None:
    collect(state, out, entrant.player.id, state.terms.cost - entrant.paid)
    state.entrants[entrant.player.id] = Entrant(entrant.player, state.terms.cost)


def register(state: Tournament, out: Ruling, player: Player) -> None:
    entrant, terms = state.entrants.get(player.id), state.terms
    if state.night and not state.night.admits(player.id):
        raise Refusal("That tournament is private. JOIN and its invite code enters it.", code=Code.FORBIDDEN)
    if entrant and entrant.confirmed and (state.phase == "open" or player.id in state.players_left):
        raise Refusal(f"You are in tournament {state.number} already.")
    if not state.entry_is_open:
        raise Refusal(f"Entry to tournament {state.number} has closed. STANDINGS {state.number} follows it.")
    if entrant is None and len(state.entrants) >= terms.entrants:
        raise Refusal(
            f"Tournament {state.number} is full, with {terms.entrants} entrants.", code=Code.OVER_LIMIT
        )
    if entrant and state.phase == "running":
        _reenter(state, out, entrant)
    else:
        _charge(state, out, entrant or Entrant(player, 0))
        out.events.append(
            ev.Registered(player, terms.cost, len(state.entrants), "confirmed" if entrant else "entered")
        )
    if state.phase == "running":
        state.update(player.id, stack=terms.stack)
        _seating.seat_latecomer(state, out, player.id)


def _reenter(state: Tournament, out: Ruling, entrant: Entrant) -> None:
    player, terms = entrant.player, state.terms
    if entrant.entries > terms.reentries:
        raise Refusal(
            f"You have had all the entries that tournament {state.number} allows.", code=Code.OVER_LIMIT
        )
    if not any(player.id in group for group in state.unplaced):
        raise Refusal("Other tables are still playing the hand that you went out in. Try again after it.")
    collect(state, out, player.id, terms.cost)
    state.update(player.id, paid=entrant.paid + terms.cost, entries=entrant.entries + 1)
    groups = (tuple(other for other in group if other != player.id) for group in state.unplaced)
    state.unplaced = tuple(group for group in groups if group)
    out.events.append(ev.Registered(player, terms.cost, len(state.entrants), "reentered"))


def unregister(state: Tournament, out: Ruling, player: int, *, unconfirmed: bool = False) -> None:
    if player not in state.entrants:
        raise Refusal(f"You aren't registered for tournament {state.number}.")
    if state.phase != "open":
        raise Refusal(
            "It has begun, so there is no refund. QUIT leaves you in, folding, until your chips are gone."
        )
    entrant = state.entrants.pop(player)
    collect(state, out, player, -entrant.paid)
    out.events.append(ev.Unregistered(entrant.player, entrant.paid, unconfirmed))


def cancel(state: Tournament, out: Ruling, cause: ev.Cause, by: str = "") -> None:
    for player, entrant in state.entrants.items():
        collect(state, out, player, -entrant.paid)
    state.phase, state.entrants, out.closed = "cancelled", {}, True
    out.events += [ev.Cancelled(cause, by), Closed("vacated")]


def set_start(state: Tournament, out: Ruling, at: float, now: float, zone: str) -> None:
    if not now < at <= now + FURTHEST_START_S:
        raise Refusal("That start is in the past." if at <= now else "A start is at most 30 days away.")
    state.starts_at = at
    out.events.append(ev.StartSet(at, round(at - now), zone))


def is_full(state: Tournament) -> bool:
    confirmed = sum(entrant.confirmed for entrant in state.entrants.values())
    return state.phase == "open" and state.sit_and_go and confirmed == state.terms.entrants


def _ais(state: Tournament, day: Day) -> list[Player]:
    """No more than the daily cap would let any one caller win the buy-ins of."""
    terms, callers = state.terms, [player for player, each in state.entrants.items() if each.confirmed]
    wanted = min(terms.game.max_ai, terms.entrants - len(callers)) if state.sit_and_go and callers else 0
    for caller in [] if state.night else callers:
        wanted = min(wanted, day.allowance(caller) // terms.cost)
    return [AI_PLAYERS[(state.number + step) % len(AI_PLAYERS)] for step in range(wanted)]


def shortfall(state: Tournament, day: Day) -> tuple[ev.Cause, str] | None:
    """Why it can't begin now."""
    field = sum(entrant.confirmed for entrant in state.entrants.values()) + len(_ais(state, day))
    if field < 2:
        capped = state.sit_and_go and state.terms.game.max_ai and field
        why = (
            " The AIs won't join: their buy-ins are above what you may still win from them today."
            if capped
            else ""
        )
        return "too_few", f"It needs two entrants, and has {field}.{why}"
    if field < (places := len(state.terms.payouts)):
        return (
            "too_few_for_prizes",
            f"{places} places are paid, but it has only {field} entrants. PAYOUTS changes that.",
        )
    return None


def begin(
    state: Tournament, out: Ruling, action: act.TournamentAction, now: float, settings: Settings
) -> None:
    ais, terms = _ais(state, Day(action.takings, settings, now)), state.terms
    for player in [player for player, entrant in state.entrants.items() if not entrant.confirmed]:
        unregister(state, out, player, unconfirmed=True)
    state.ai_stake, state.began_at = (0 if state.night else len(ais) * terms.cost), now
    for caller in state.entrants if state.ai_stake else ():
        out.tallies.append(Tally(caller, ai_winnings_tally(now), state.ai_stake, most=settings.ai.daily_cap))
    for ai in ais:
        _charge(state, out, Entrant(ai, 0))
        out.events.append(ev.Registered(ai, terms.cost, len(state.entrants)))
    for player in state.entrants:
        state.update(player, stack=terms.stack)
    state.phase, state.beat_at, state.level_ends_at = "running", now, now + terms.level_s
    if ais or not terms.late_levels:  # A latecomer's daily cap wouldn't have been asked about the AIs.
        _finishing.close_entry(state, out, quietly=True)
    drawn = sorted(state.entrants, key=lambda player: blake2b(b"%d" % player, key=action.seed).digest())
    _seating.draw_seats(state, out, drawn)
    out.events.append(
        ev.Began(len(state.entrants), len(state.tables), state.rules, state.likely_prizes, terms.stack)
    )

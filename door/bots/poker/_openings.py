"""Hold'em before the flop at a table of three or more: who raises first, and who answers a raise."""

from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from door.bots.poker._payoffs import Payoffs
from door.bots.poker._push_fold import COMMITTED, solve
from door.bots.poker._raisers import first_raise, stakes_before, widened
from door.bots.poker._starting_hands import (
    ANY,
    DEALT,
    HIGH,
    LOW,
    PAIRED,
    SUITED,
    best,
    chances,
    is_holdem,
    kinds_of,
)
from door.bots.poker.runouts import rivals_of
from door.bots.poker.values import Array
from door.bots.poker.wagers import Mix, can_raise, pot_to_win
from door.games.poker.moves import Call, Fold, RaiseTo
from door.games.poker.view import HandView

OPENS = 0.9  # over the players yet to act: such a hand has a fair chance of being the best
WIDEST = 0.5
# The usual first raise, second and later ones, in times the bet. Callers and a bad position add to them.
SIZES = (2.5, 3, 2.3)
# What an all-in chance misses: hands that can make a flush, a straight or a set get paid, and can bluff.
FLUSH, STRAIGHT, SET = 0.022, 0.007, 0.02
RERAISES = 0.54  # the chance against the raiser's range that it takes
NARROWS, NARROWEST = 0.33, 0.025  # A re-raiser has that part of the raiser's share of hands, or this share.
CALLS = 0.35  # the share of hands that a caller has at most
IN_POSITION, OUT_OF_POSITION = 0.97, 0.8  # the share of its chance that a call realises
LATER_BETS = 0.4  # in big blinds: what a limit game adds to the cost of reaching a showdown
SQUEEZED = 0.02  # of a call's chance, lost to each player yet to answer
DEFENDS = 1.15  # times the share of a range at which a bluff with no chance breaks even

_Plan = tuple[Array, Array, float]  # the ranges that raise and that play at all, and the total to raise to


def strategy(view: HandView, holes: Array, rng: Generator) -> Mix | None:
    rules, options = view.rules, view.options
    if view.street or view.phase != "bet" or len(view.seats) < 3 or not is_holdem(rules):
        return None
    assert options
    plan = _answer(view) if first_raise(view) else _open(view)
    if plan is None:
        return None
    raising, playing, total = plan
    playing = np.maximum(playing, raising) if options.call else ANY
    if not can_raise(view):
        return Mix([Fold(), Call()], np.array([1 - playing, playing], float)[:, kinds_of(holes)])
    if total > COMMITTED * _depth(view, rivals_of(view)) and rules.limit == "none":
        total = options.max_to
    odds = np.array([1 - playing, playing - raising, raising], float)[:, kinds_of(holes)]
    return Mix([Fold(), Call(), RaiseTo(min(options.max_to, max(options.min_to, round(total))))], odds)


@cache
def _extras() -> Array:
    straights = np.where(PAIRED, 0, np.clip(5 - (HIGH - LOW), 0, LOW + 2))
    return np.asarray(FLUSH * SUITED + STRAIGHT * straights + SET * PAIRED)


@cache
def _scores() -> Array:
    """A hand that raises is played against those that call, which are about the better half."""
    return np.asarray(chances(best(chances(ANY), 0.45)) + _extras())


def _depth(view: HandView, rivals: list[int]) -> int:
    """The most that this seat can bet and have called."""
    assert view.me is not None
    chips = [seat.bet + seat.stack for seat in view.seats]
    return min(chips[view.me], max(chips[seat] for seat in rivals))


def _opening_share(view: HandView, seat: int, place: int) -> float:
    """Antes widen it. A limper counts as one more to beat, and the blinds lack the position to bully one."""
    rules, before = view.rules, view.history[:place]
    gone = sum(act.deed == "fold" for act in before)
    outplayed = seat < 2 and any(act.deed == "call" and act.seat > seat for act in before)
    rivals = len(view.seats) - 1 - gone + 4 * outplayed
    antes = rules.ante * len(view.seats) / (rules.small_blind + rules.big_blind)
    return float(min(WIDEST, OPENS / max(1, rivals)) * min(1.5, (1 + antes) ** 0.5))


def _open(view: HandView) -> _Plan | None:
    assert view.me is not None and view.options
    if not can_raise(view):
        return None
    limpers, blind = sum(act.deed == "call" for act in view.history), view.options.bet
    share = _opening_share(view, view.me, len(view.history))
    # Behind limpers the price is good for some more hands, and better still with half of it paid.
    playing = share if not limpers else 0.6 if view.options.call < blind else 1.25 * share
    total = blind * (SIZES[0] + limpers + (0.5 if limpers or view.me < 2 else 0))
    return best(_scores(), share), best(_scores(), playing), total


def _ranges(view: HandView) -> dict[int, Array]:
    """What a sound player would hold in each seat that has raised or called a raise."""
    ranges: dict[int, Array] = {}
    bets, raised = [0] * len(view.seats), None
    for place, act in enumerate(view.history):
        bet = max(view.rules.big_blind, *bets)
        bets[act.seat] += act.amount
        if act.deed == "raise":
            # The further a raise goes beyond the pot, the fewer hands can afford it.
            afford = min(1, (sum(bets) - bets[act.seat] + 2.5 * bet) / bets[act.seat]) ** 0.7
            if raised is None:
                share, scores = _opening_share(view, act.seat, place), _scores()
            else:
                share, scores = NARROWS * float(raised @ DEALT), chances(raised) + _extras() / 2
            ranges[act.seat] = raised = best(scores, max(NARROWEST, share * afford))
        elif act.deed == "call" and raised is not None:
            ranges[act.seat] = best(_scores(), min(CALLS, 2 * float(raised @ DEALT)))
    return ranges


def _jamming(view: HandView, ranges: dict[int, Array], place: int) -> Array:
    """The solved range for the raise at that place, taken as a jam."""
    raiser, payoffs, before = view.history[place].seat, Payoffs(view, (), ()), stakes_before(view, place)
    gone = {raiser, *(act.seat for act in view.history[:place] if act.deed == "fold")}
    order = [seat % len(view.seats) for seat in range(raiser, raiser + len(view.seats))]
    rivals = {seat: ranges.get(seat, ANY) for seat in order if seat not in gone}
    assert view.me is not None
    level = max(payoffs.stakes[raiser], min(payoffs.chips[raiser], payoffs.chips[view.me]))
    passing = payoffs.worth(raiser, before, sorted(rivals, key=lambda seat: -before[seat]))
    return solve(payoffs, payoffs.raised(before, level, raiser), raiser, rivals, passing, level).raises


def _answer(view: HandView) -> _Plan | None:
    options, me, seats, rivals = view.options, view.me, view.seats, rivals_of(view)
    assert options and me is not None
    places = [place for place, act in enumerate(view.history) if act.deed == "raise"]
    raiser = view.history[places[-1]].seat
    if raiser not in rivals:
        return None
    ranges = _ranges(view)
    capped = view.rules.limit in ("fixed", "spread")
    jammed = not capped and options.bet > COMMITTED * _depth(view, [raiser])
    if jammed:
        earlier = _ranges(replace(view, history=view.history[: places[-1]]))
        ranges[raiser] = _jamming(view, earlier, places[-1]) * earlier.get(raiser, ANY)
    callers = [
        seat
        for seat in rivals
        if seat != raiser and (seats[seat].bet == options.bet or not seats[seat].stack)
    ]
    held = [widened(view, seat, ranges.get(seat, ANY)) for seat in (raiser, *callers)]
    waiting = len(rivals) - len(held)
    last = me > max([raiser, *callers])
    total = options.bet * (SIZES[min(2, len(places))] + len(callers) + (not last and len(places) == 1))
    raising = chances(held[0]) + _extras() / 2 > RERAISES + SQUEEZED / 3 * (len(rivals) - 1)
    if jammed:
        payoffs = Payoffs(view, (), ())
        needed = payoffs.chance_needed(me, [raiser, *callers], min(payoffs.chips[me], payoffs.chips[raiser]))
        playing = chances(*held) - SQUEEZED / 2 * waiting > needed
        raising = playing if _depth(view, rivals) <= payoffs.chips[raiser] else playing & raising
    else:
        later = LATER_BETS * view.rules.big_blind * capped
        shares = chances(*held) + _extras() - _extras().mean() - SQUEEZED * waiting
        pot = pot_to_win(view) + later * (len(held) + 1)
        playing = (IN_POSITION if last else OUT_OF_POSITION) * shares * pot > options.call + later
        if me in ranges and len(rivals) == 1:
            # Folding more than this would pay a re-raise with any two cards.
            defends = DEFENDS * (1 - view.history[places[-1]].amount / view.pot)
            playing = np.maximum(playing, best(shares, defends * float(ranges[me] @ DEALT)))
    return raising.astype(float), playing.astype(float), total

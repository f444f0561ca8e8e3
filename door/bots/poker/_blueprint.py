"""Trained play, heads-up at hold'em. See docs/blueprints.md."""

from math import inf, log

import numpy as np
from numpy.random import Generator

from door.bots.poker._blueprint_cards import beaten_by, buckets_of
from door.bots.poker._blueprint_tree import CALL, FOLD, Path, Step, Tree, blueprint_named
from door.bots.poker._stealing import with_steals
from door.bots.poker.values import Array
from door.bots.poker.wagers import Mix, can_raise, raise_to
from door.games.poker.moves import Call, Fold, Move, RaiseTo
from door.games.poker.rules import Rules, streets_of
from door.games.poker.view import HandView

DEPTHS = (20, 40, 100, 200)  # in big blinds
SHALLOWEST, DEEPEST = 12, 400
COMMITTED = 0.75  # A raise that puts in this much of the stack goes all the way.
NEAR_NUTS = 0.01  # A hand never folds if a smaller share of hands is ahead of it.
_DEAL = [(2, 0), (0, 3), (0, 1), (0, 1)]  # cards down and to the board


def strategy(view: HandView, holes: Array, rng: Generator) -> Mix | None:
    """None where no blueprint fits the game, or the betting has left what it was trained on."""
    rules = view.rules
    if view.phase != "bet" or len(view.seats) != 2 or not (_is_holdem(rules) and _has_usual_stakes(rules)):
        return None
    depth = min(seat.stack + seat.stake for seat in view.seats)
    name = _name_for(rules, depth / rules.big_blind)
    steps = _steps(view, depth)
    if name is None or steps is None:
        return None
    assert view.me is not None
    blueprint, buckets = blueprint_named(name), buckets_of(holes, view.board)
    paths = blueprint.paths(steps, view.street, view.me, inf if rules.limit == "fixed" else depth, buckets)
    if not paths:
        return None
    odds: dict[Move, Array] = {}
    for path in paths:
        children = blueprint.tree.children(path.node)
        for child, chances in zip(children, blueprint.odds(path.node, buckets), strict=True):
            move = _move(view, blueprint.tree, path, child, depth)
            odds[move] = odds.get(move, 0) + chances * path.chance * path.fit
    if view.board and Fold() in odds:
        # Where training seldom went, even the best bucket may fold. And a board can be everybody's nuts.
        kept = odds[Fold()] * (beaten_by(holes, view.board) < NEAR_NUTS)
        odds[Fold()], odds[Call()] = odds[Fold()] - kept, odds[Call()] + kept
    table = np.array(list(odds.values()))
    return with_steals(view, holes, Mix(list(odds), table / table.sum(0)))


def _is_holdem(rules: Rules) -> bool:
    streets = streets_of(rules)
    return (
        [(street.down, street.board) for street in streets] == _DEAL
        and not any(street.up or street.draw or street.discard or street.bet == "none" for street in streets)
        and (rules.ranking, rules.aces, rules.ties, rules.use_hole) == (("high",), "high", "split", None)
        and not (rules.wild or rules.jokers or rules.board_wild or rules.arms)
    )


def _has_usual_stakes(rules: Rules) -> bool:
    blind = rules.big_blind
    if not (0 < blind <= 3 * rules.small_blind <= 2 * blind and 6 * rules.ante <= blind):
        return False
    if rules.raises != "unlimited" and rules.raises < 3:
        return False
    if rules.limit == "fixed":
        bets = [rules.max_bet if street.bet == "big" else rules.min_bet for street in streets_of(rules)]
        return bets == [blind, blind, 2 * blind, 2 * blind]
    return rules.limit == "none" and rules.min_bet <= blind


def _name_for(rules: Rules, blinds: float) -> str | None:
    if blinds < SHALLOWEST:
        return None
    if rules.limit == "fixed":
        return "limit"
    return f"nolimit-{min(DEPTHS, key=lambda each: abs(log(each / blinds)))}" if blinds <= DEEPEST else None


def _steps(view: HandView, depth: int) -> list[Step] | None:
    """None unless the button posted the small blind, the rival the big one, and nobody anything else."""
    rules = view.rules
    blinds = [(1, -1, "small_blind", rules.small_blind), (0, -1, "big_blind", rules.big_blind)]
    if list(view.history[:2]) != blinds:
        return None
    stakes, steps = [rules.ante + rules.big_blind, rules.ante + rules.small_blind], []
    for seat, street, deed, chips in view.history[2:]:
        if deed not in ("check", "call", "bet", "raise"):
            return None
        stakes[seat] = min(depth, stakes[seat] + chips)
        steps.append(Step(seat, street, stakes[seat], stakes[1 - seat]))
    return steps


def _move(view: HandView, tree: Tree, path: Path, child: int, depth: int) -> Move:
    assert view.options and view.me is not None
    if tree.deed[child] == FOLD:
        return Fold() if view.options.call and not path.free else Call()
    if tree.deed[child] == CALL or not can_raise(view):
        return Call()
    total, me = raise_to(view, tree.pots(child)), view.seats[view.me]
    if tree.is_all_in(child) or me.stake - me.bet + total >= COMMITTED * depth:
        total = raise_to(view, depth)
    return RaiseTo(total)

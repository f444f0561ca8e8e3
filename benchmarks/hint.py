"""How honest HINT's chance is: python -m benchmarks.hint [--seed N] [--spots N] [--game G] [--level L]

A player meets an AI heads-up, and both learn habits as they do at a table. At the player's turns, the chance
that HINT states is set against their share of the pot versus the cards that the AI really holds.
"""

import argparse
import time
from collections import Counter
from math import hypot
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple

from msgspec.structs import replace

from door.bots.arena.games import game_named
from door.bots.poker.jobs import advise, decide, fallback
from door.bots.poker.player import generator, own_hole
from door.bots.poker.ranges import Range, unseen_cards
from door.bots.poker.runouts import Runouts
from door.bots.poker.values import judge_for, repeated
from door.bots.poker.wagers import can_raise, raise_to
from door.games.contract import Player
from door.games.poker import hand as engine
from door.games.poker.habits import NO_HABITS, learned
from door.games.poker.moves import Call, Fold, RaiseTo
from door.games.poker.state import RULES_VERSION, Setup
from door.games.poker.variants import site_variants
from door.games.poker.view import hand_view

GAMES = ("holdem", "limit-holdem", "stud7", "draw")
LEVELS = ("easy", "normal", "shark")
ME, AI = Player(1, "me"), Player(-1, "ai")
BETS = ("bet", "raise")
DEALS = 400


class Spot(NamedTuple):
    stated: float
    real: float
    seconds: float
    deal: bytes


def real_share(hand, view, advised):
    """If nobody folds from here, and draws to come are the usual ones."""
    rng, rival = generator(1), 1 - view.me
    seats = [replace(seen, cards=seat.hole) for seen, seat in zip(view.seats, hand.seats, strict=True)]
    view = replace(view, seats=tuple(seats))
    held = Range(judge_for(view.rules, view.board), unseen_cards(view), DEALS, rng)
    held.reach(view.street, hand.seats[rival].hole, view.board)
    runouts, thrown = Runouts(view, {rival: held}, DEALS, rng), None
    if view.phase == "draw":
        thrown = repeated([card in advised.cards for card in seats[view.me].cards], 1).astype(bool)
    return float(runouts.shares(runouts.play(own_hole(view), thrown)).mean())


def measured(hand, view):
    start = time.process_time()
    move, chance = advise(view)
    seconds = time.process_time() - start
    return Spot(chance, real_share(hand, view, move), seconds, hand.setup.seed)


def own_move(view, rng):
    """A loose player, so that hands reach every street. It bets and folds now and then."""
    move, luck = fallback(view), rng.random()
    if view.phase == "draw":
        return move
    if luck < 0.15 and can_raise(view):
        return RaiseTo(raise_to(view, rng.choice((0.5, 1))))
    return move if isinstance(move, Fold) and luck > 0.6 else Call()


def spots(game, level, count, seed):
    """`count` turns that face a bet, and as many others."""
    rules = replace(game_named(site_variants(None), game), ai_level=level)
    rng, habits = Random(f"{seed} {game} {level}"), {ME.id: NO_HABITS, AI.id: NO_HABITS}
    found, players = {True: [], False: []}, (ME, AI)
    while min(map(len, found.values())) < count:
        players = players[::-1]
        hand, _ = engine.begin(Setup(1, rules, players, rng.randbytes(8), RULES_VERSION), [rules.buy_in] * 2)
        while hand.actor:
            view = hand_view(hand, hand.actor.player.id, habits=habits)
            if hand.actor.player == AI:
                move = decide(level, view, rng.getrandbits(64))
            else:
                facing = bool(view.options.call and view.history) and view.history[-1].deed in BETS
                # Only some turns, as those of one hand are much alike.
                if len(found[facing]) < count and rng.random() < (0.8 if facing else 0.3):
                    found[facing].append(measured(hand, view))
                move = own_move(view, rng)
            engine.play(hand, hand.queue[0], move)
        for seat, player in enumerate(players):
            habits[player.id] = learned(habits[player.id], seat, hand)
    return found[True], found[False]


def gap(found):
    """Stated less real, in points, and half of its 95% interval. The turns of one hand err together."""
    mean, by_deal = fmean(spot.stated - spot.real for spot in found), Counter()
    for spot in found:
        by_deal[spot.deal] += spot.stated - spot.real - mean
    return 100 * mean, 196 * hypot(*by_deal.values()) / len(found)


def cell(found):
    stated, real = (100 * fmean(spot[field] for spot in found) for field in (0, 1))
    return "{:.0f}%, {:.0f}% ({:+.1f} ± {:.1f})".format(stated, real, *gap(found))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=9001)
    parser.add_argument("--spots", type=int, default=200)
    parser.add_argument("--game", action="append")
    parser.add_argument("--level", action="append", choices=LEVELS)
    args, everything = parser.parse_args(), []
    print("| Game | AI | Facing a bet: stated, real | Otherwise |\n|---|---|---|---|")
    for game in args.game or GAMES:
        for level in args.level or LEVELS:
            facing, others = spots(game, level, args.spots, args.seed)
            everything += facing + others
            print(f"| `{game}` | `{level}` | {cell(facing)} | {cell(others)} |", flush=True)
    print("\n| Stated | Turns | Stated, real |\n|---|--:|---|")
    for fifth in range(5):
        if len(band := [spot for spot in everything if min(4, int(5 * spot.stated)) == fifth]) > 1:
            print(f"| {20 * fifth}-{20 * fifth + 20}% | {len(band)} | {cell(band)} |")
    times = quantiles([1000 * spot.seconds for spot in everything], n=100)
    print(f"\nCPU time: median {times[49]:.0f} ms, p99 {times[98]:.0f} ms")


if __name__ == "__main__":
    main()

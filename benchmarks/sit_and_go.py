"""The tournament AI in six-player sit-and-gos: python -m benchmarks.sit_and_go RIVAL [GAME [DEALS [LEVEL]]]

Three seats go to it, and three to `cash` (the same level, blind to the prizes) or `jammer`. Each seed is
played twice, with the seats swapped.
"""

import sys
import time
from random import Random
from statistics import fmean, quantiles

from door.bots.arena.match import margin_of
from door.bots.poker import _tournament, jobs
from door.cards.card import rank_of
from door.games.contract import Player
from door.games.poker import hand as engine
from door.games.poker.habits import NO_HABITS, after_hand
from door.games.poker.moves import Call, Fold, RaiseTo
from door.games.poker.state import RULES_VERSION, Setup
from door.games.poker.variants import site_variants
from door.games.poker.view import hand_view
from door.games.tournament._structures import level_rules, site_structures

SEED = 7001
SEATS = 6
PRIZES = (390, 210)
BUY_IN = sum(PRIZES) / SEATS
FIRST_LEVEL = 3  # 15 big blinds
HANDS_A_LEVEL = 6
TEN, ACE = 8, 12


def cash(level, view, seed, prizes, others):
    return jobs.decide(level, view, seed)


def jammer(level, view, seed, prizes, others):
    """All-in with any pair, any ace or two cards from ten up, whatever has happened. For hold'em."""
    low, *_, high = sorted(map(rank_of, view.seats[view.me].cards))
    if low == high or high == ACE or low >= TEN:
        return Call() if view.options.no_raise else RaiseTo(view.options.max_to)
    return Fold() if view.options.call else Call()


def play(game, structure, bots, level, seed):
    """Each seat's prize."""
    players = [Player(seat, f"seat{seat}") for seat in range(SEATS)]
    stacks, habits = [structure.stack] * SEATS, dict.fromkeys(range(SEATS), NO_HABITS)
    out, number = [], 0
    while len(players) > 1:
        rng = Random(f"{seed} {number}")
        rules = level_rules(game, structure, FIRST_LEVEL + number // HANDS_A_LEVEL)
        setup = Setup(number, rules, tuple(players), rng.randbytes(32), RULES_VERSION)
        hand, _ = engine.begin(setup, [stacks[player.id] for player in players])
        while hand.actor:
            who = hand.actor.player.id
            move = bots[who](level, hand_view(hand, who, habits=habits), rng.getrandbits(64), PRIZES, ())
            engine.play(hand, hand.queue[0], move)
        before = list(stacks)
        for index, seat in enumerate(hand.seats):
            who = seat.player.id
            stacks[who] += hand.won(index) - seat.stake
            habits[who] = after_hand(habits[who], index, rules, len(players), hand.history)
        out += sorted((player.id for player in players if not stacks[player.id]), key=before.__getitem__)
        players = [player for player in (*players[1:], players[0]) if stacks[player.id]]
        number += 1
    won = dict(zip([players[0].id, *reversed(out)], PRIZES, strict=False))
    return [won.get(seat, 0) for seat in range(SEATS)]


def main(rival, game="holdem", deals="100", level="normal"):
    rules, structure = site_variants()[game], site_structures().blinds["turbo"]
    other, times, returns = {"cash": cash, "jammer": jammer}[rival], [], []

    def timed(*args):
        began = time.thread_time()
        move = _tournament.decide(*args)
        times.append(1000 * (time.thread_time() - began))
        return move

    for deal in range(int(deals)):
        won = []
        for side in (0, 1):
            bots = [timed if seat % 2 == side else other for seat in range(SEATS)]
            won += play(rules, structure, bots, level, f"{SEED} {deal}")[side::2]
        returns.append(100 * (fmean(won) / BUY_IN - 1))
    cuts = quantiles(times, n=100)
    print(f"{fmean(returns):+.0f}% ± {margin_of(returns):.0f} of a buy-in, in {2 * len(returns)} sit-and-gos")
    print(f"A decision: median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])

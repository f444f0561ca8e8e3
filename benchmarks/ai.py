"""The CPU time of an AI's decision, in every game: python -m benchmarks.ai"""

import time
from random import Random

import numpy  # noqa: F401  A worker pays for this import once, whatever the game.
from msgspec.structs import replace

from door.bots.poker.jobs import advise, decide, fallback
from door.games.contract import Player
from door.games.poker import hand as engine
from door.games.poker.moves import Call, Fold
from door.games.poker.state import RULES_VERSION, Setup
from door.games.poker.variants import site_variants
from door.games.poker.view import hand_view

DECISIONS = 100  # for each game, heads-up and again at a full table
JOBS = {"shark": lambda view: decide("shark", view, view.turn), "advise": advise, "fallback": fallback}


def costs(rules, seats, rng):
    """Milliseconds by job, with whatever is built at a game's first use."""
    times = {name: [] for name in JOBS}
    players = tuple(Player(number, "") for number in range(seats))
    while len(times["shark"]) < DECISIONS:
        hand, _ = engine.begin(Setup(1, rules, players, rng.randbytes(8), RULES_VERSION), [200] * seats)
        while hand.actor:
            view, answers = hand_view(hand, hand.actor.player.id), {}
            for name, job in JOBS.items():
                start = time.process_time()
                answers[name] = job(view)
                times[name].append(1000 * (time.process_time() - start))
            # Half of the folds become calls, as big fields cost most.
            move = answers["shark"]
            engine.play(hand, view.me, Call() if move == Fold() and rng.random() < 0.5 else move)
    return times


def summary(times):
    ordered = sorted(times)
    return " ".join(f"{ordered[int(share * (len(ordered) - 1))]:6.2f}" for share in (0.5, 0.99, 1))


def main():
    games, rng = site_variants(), Random(1)
    del games["showdown"]  # It has no decisions.
    games["draw, wild, 5 cycles"] = replace(games["draw"], wild="2", jokers=2, cycles=5)
    everything = {name: [] for name in JOBS}
    print(f"{'ms: median, p99, most':22}", *(f"{name:>20}" for name in JOBS), sep=" | ")
    for game, rules in games.items():
        few, many = costs(rules, 2, rng), costs(rules, rules.max_players, rng)
        for name in JOBS:
            everything[name] += few[name] + many[name]
        print(f"{game:22}", *(summary(few[name] + many[name]) for name in JOBS), sep=" | ", flush=True)
    print(f"{'all':22}", *map(summary, everything.values()), sep=" | ")


if __name__ == "__main__":
    main()

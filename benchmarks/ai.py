"""The CPU time of an AI's decision, in every game: python -m benchmarks.ai"""

import time
from random import Random

import numpy  # noqa: F401  A worker pays for this import once, whatever the game.
from msgspec.structs import replace

from door.bots.arena.bots import BOTS
from door.bots.arena.games import game_named
from door.bots.poker.jobs import advise, decide, fallback
from door.bots.poker.player import generator
from door.games.contract import Player
from door.games.poker import hand as engine
from door.games.poker.habits import NO_HABITS, learned
from door.games.poker.moves import Call, Fold
from door.games.poker.state import RULES_VERSION, Setup
from door.games.poker.variants import site_variants
from door.games.poker.view import hand_view

DECISIONS = 100  # for each game, heads-up and again at a full table
JOBS = {
    "shark": lambda view: decide("shark", view, view.turn),
    "heuristic": lambda view: BOTS["heuristic"].move(view, generator(view.turn)),
    "advise": advise,
    "fallback": fallback,
}
HEADS_UP = 400  # decisions in each of the games where the shark plays by a blueprint


def costs(rules, seats, rng, decisions=DECISIONS):
    """Milliseconds by job, with whatever is built at a game's first use."""
    times = {name: [] for name in JOBS}
    players = tuple(Player(number, "") for number in range(seats))
    habits = dict.fromkeys(range(seats), NO_HABITS)
    while len(times["shark"]) < decisions:
        hand, _ = engine.begin(Setup(1, rules, players, rng.randbytes(8), RULES_VERSION), [200] * seats)
        while hand.actor:
            view, answers = hand_view(hand, hand.actor.player.id, habits=habits), {}
            for name, job in JOBS.items():
                start = time.process_time()
                answers[name] = job(view)
                times[name].append(1000 * (time.process_time() - start))
            # Half of the folds become calls, as big fields cost most.
            move = answers["shark"]
            engine.play(hand, view.me, Call() if move == Fold() and rng.random() < 0.5 else move)
        habits = {seat: learned(old, seat, hand) for seat, old in habits.items()}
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
    for game in ("holdem", "limit-holdem"):
        times = costs(game_named(games, game), 2, rng, HEADS_UP)
        print(f"{game + ', heads-up':22}", *map(summary, times.values()), sep=" | ", flush=True)


if __name__ == "__main__":
    main()

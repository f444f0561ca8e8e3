"""The arena's table in docs/ai.md: python -m benchmarks.arena [SEED [BOT]]

With a bot's name, only its rows. For what the exploiting strategies win from the shark:
python -m benchmarks.arena SEED exploiters [GAME ...]
"""

import sys
from statistics import fmean

from door.bots.arena._exploiters import EXPLOITERS
from door.bots.arena.games import game_named
from door.bots.arena.match import Match, Result
from door.games.poker.variants import site_variants

SEED = 9700
GAMES = ("draw", "stud7", "limit-holdem", "holdem")
# Close matches get more hands, in the order of GAMES.
HANDS = {
    ("shark", "caller"): (200, 200, 300, 400),
    ("shark", "equity"): (600, 400, 600, 1000),
    ("shark", "normal"): (1000, 600, 1500, 2000),
    ("normal", "easy"): (1000, 400, 500, 800),
}
EXPLOITER_HANDS = {"draw": 300, "stud7": 200, "limit-holdem": 400, "holdem": 400}
RESIT = 20


def exploiters(seed, games):
    """Each match has its own seed, counted up from `seed`, so that the last row can pool them."""
    for game in games or EXPLOITER_HANDS:
        rules, hands, rows = game_named(site_variants(), game), EXPLOITER_HANDS.get(game, 400), []
        print(f"\n| `{game}`, {hands} hands each | Staying | Re-sitting every {RESIT} |\n|---|--:|--:|")
        for number, name in enumerate(EXPLOITERS):
            matches = [
                Match(
                    name, "shark", rules, hands, seed + 2 * number + bool(resit), resit=resit, all_in_ev=True
                )
                for resit in (None, RESIT)
            ]
            rows.append([match.run() for match in matches])
            print(f"| `{name}` | {' | '.join(map(str, rows[-1]))} |", flush=True)
        print(f"| All | {' | '.join(str(pooled(column)) for column in zip(*rows, strict=True))} |")


def pooled(results):
    margin = sum(result.margin**2 for result in results) ** 0.5 / len(results)
    return Result(fmean(result.mean for result in results), margin, sum(result.hands for result in results))


def main(seed, only=None):
    variants = site_variants()

    def cell(first, second, game, hands):
        match = Match(first, second, game_named(variants, game), hands, seed, all_in_ev=True)
        return f"{match.run()} ({hands})"

    print(f"| A | B | {' | '.join(f'`{game}`' for game in GAMES)} |\n{'|---' * (len(GAMES) + 2)}|")
    for (first, second), counts in HANDS.items():
        if only not in (None, first, second):
            continue
        cells = [cell(first, second, game, hands) for game, hands in zip(GAMES, counts, strict=True)]
        print(f"| `{first}` | `{second}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[2:3] == ["exploiters"]:
        exploiters(int(sys.argv[1]), sys.argv[3:])
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else SEED, *sys.argv[2:])

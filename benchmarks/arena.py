"""The arena's table in docs/ai.md: python -m benchmarks.arena [SEED [BOT]]

With a bot's name, only its rows.
"""

import sys

from door.bots.arena.bots import BASELINES
from door.bots.arena.games import game_named
from door.bots.arena.match import Match
from door.games.poker.variants import site_variants

SEED = 7001
GAMES = ("draw", "deuces", "stud7", "limit-holdem", "holdem")
# Close matches get more hands, in the order of GAMES.
HANDS = {
    ("shark", "caller"): (400, 400, 400, 400, 600),
    ("shark", "raiser"): (600, 600, 400, 400, 2000),
    ("shark", "random"): (800, 800, 400, 400, 2000),
    ("shark", "rock"): (3000, 4000, 1000, 1000, 6000),
    ("shark", "equity"): (1200, 1200, 1200, 600, 1000),
    ("shark", "normal"): (2000, 3000, 1500, 4000, 3000),
    ("normal", "easy"): (1000, 1000, 500, 500, 1000),
    **{("normal", baseline): (400,) * len(GAMES) for baseline in BASELINES},
    ("normal", "rock"): (4000, 4000, 400, 400, 400),
}
# The bots, the seats and the hands, all at draw.
OTHERS = (("shark", "equity", 6, 900), ("lbr", "equity", 2, 3000), ("lbr", "shark", 2, 1000))


def main(seed, only=None):
    variants = site_variants()

    def cell(first, second, game, hands, seats=2):
        return f"{Match(first, second, game_named(variants, game), hands, seed, seats).run()} ({hands})"

    print(f"| A | B | {' | '.join(f'`{game}`' for game in GAMES)} |\n{'|---' * (len(GAMES) + 2)}|")
    for (first, second), counts in HANDS.items():
        if only not in (None, first, second):
            continue
        cells = [cell(first, second, game, hands) for game, hands in zip(GAMES, counts, strict=True)]
        print(f"| `{first}` | `{second}` | {' | '.join(cells)} |", flush=True)
    print("\n| A | B | Seats | `draw` |\n|---|---|---|---|")
    for first, second, seats, hands in OTHERS:
        if only not in (None, first, second):
            continue
        print(
            f"| `{first}` | `{second}` | {seats} | {cell(first, second, 'draw', hands, seats)} |", flush=True
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SEED, *sys.argv[2:])

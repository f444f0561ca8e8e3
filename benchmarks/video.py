"""The video poker analyser against a plain C program: python -m benchmarks.video path/to/vp_exact.c"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from door.bots.video import counting
from door.bots.video.analyser import analyse, holds, prepare
from door.cards.card import RANKS
from door.games.video import paytable
from door.games.video.gam import site_games

GAMES = ("Jacks or Better", "Deuces Wild", "Joker Poker")
RUNS = 3
MOST_HINT_MS = 1
MOST_MB = 40


def build(source, folder):
    program = Path(folder) / "vp_exact"
    subprocess.run(["cc", "-O3", "-march=native", "-o", program, source], check=True)
    return program


def c_return(program, table):
    wilds = "".join(RANKS[rank] for rank in table.wild_ranks) + "0" * table.jokers
    pair = "".join(RANKS[line.lowest_pair] for line in table.lines if line.code == "1P")
    pays = [f"{line.code}={line.pay_five}" for line in table.lines]
    return float(subprocess.check_output([program, wilds or "-", pair or "-", *pays]))


def forget():
    for cached in (analyse, counting.multisets, counting._tally, paytable._precedence):
        cached.cache_clear()


def cold_return(table):
    forget()
    return analyse(table).percent


def timed(work, *args):
    start = time.perf_counter()
    result = work(*args)
    return time.perf_counter() - start, result


def hint_ms(table):
    prepare(table)
    rng = random.Random(1)
    return 1000 * statistics.median(
        timed(holds, table, rng.sample(table.deck(), 5), 5)[0] for _ in range(2000)
    )


def megabytes(table):
    """What stays in memory for hints, and the most in use during a whole analysis."""
    forget()
    tracemalloc.start()
    prepare(table)
    kept = tracemalloc.get_traced_memory()[0]
    analyse(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return kept / 1e6, peak / 1e6


def main():
    if len(sys.argv) > 2 or not all(Path(given).is_file() for given in sys.argv[1:]):
        sys.exit(__doc__)
    games, met = site_games(None), True
    print("| Game | Return | From cold | C | Ratio | Warm hint | Tables | Peak |\n|---|" + "--:|" * 7)
    with tempfile.TemporaryDirectory() as folder:
        program = build(sys.argv[1], folder) if sys.argv[1:] else None
        for table in map(games.get, GAMES):
            ours, theirs = [], []
            for _ in range(RUNS):  # in turn, so that both meet the same load
                ours.append(timed(cold_return, table))
                if program:
                    theirs.append(timed(c_return, program, table))
            (seconds, percent), hint, (kept, peak) = min(ours), hint_ms(table), megabytes(table)
            met &= hint < MOST_HINT_MS and kept < MOST_MB
            against = "- | -"
            if program:
                c_seconds, c_percent = min(theirs)
                met &= seconds <= c_seconds and abs(percent - c_percent) < 1e-6
                against = f"{c_seconds:.2f} s | {seconds / c_seconds:.2f}"
            print(
                f"| {table.name} | {percent:.4f}% | {seconds:.2f} s | {against} "
                f"| {hint:.2f} ms | {kept:.1f} MB | {peak:.1f} MB |"
            )
    if not program:
        print("For the comparison with C, give the path of vp_exact.c.")
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()

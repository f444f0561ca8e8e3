"""Compare any number of hands: python -m tests.differential 20000"""

import sys
import traceback
from argparse import ArgumentParser
from collections import Counter

from tests.differential.games import GAMES
from tests.differential.lockstep import compare_hands

parser = ArgumentParser(description="Play random hands here and in pokerkit, and report each disagreement.")
parser.add_argument("hands", type=int, help="how many, shared among the games")
parser.add_argument("--seed", type=int, default=0, help="the first hand's seed")
args = parser.parse_args()

total = Counter()
for place, name in enumerate(GAMES):
    for seed in range(args.seed + place, args.seed + args.hands, len(GAMES)):
        try:
            total += compare_hands(name, [seed])
        except AssertionError:
            traceback.print_exc()
    print(f"{total['hands']:,} hands agree after {name}", flush=True)
for what, count in total.most_common():
    print(f"{count:>9,} {what}")
sys.exit(total["hands"] != args.hands)

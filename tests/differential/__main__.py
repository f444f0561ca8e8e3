"""Compare any number of hands: python -m tests.differential 20000"""

from argparse import ArgumentParser
from collections import Counter

from tests.differential.games import GAMES
from tests.differential.lockstep import compare_hands

parser = ArgumentParser(description="Play random hands here and in pokerkit, and stop at any disagreement.")
parser.add_argument("hands", type=int, help="how many, shared among the games")
parser.add_argument("--seed", type=int, default=0, help="the first hand's seed")
args = parser.parse_args()

total = Counter()
for place, name in enumerate(GAMES):
    tally = compare_hands(name, range(args.seed + place, args.seed + args.hands, len(GAMES)))
    print(f"{name}: {tally['hands']:,} hands agree", flush=True)
    total += tally
for what, count in total.most_common():
    print(f"{count:>9,} {what}")

"""Train the blueprints: python -m benchmarks.train"""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.train import deals, export, mccfr, trees
from door.bots.poker._blueprint import DEPTHS
from door.files import data_path

SEED = 1
TREMBLE = 0.02
GAMES = {"limit": trees.LIMIT} | {f"nolimit-{depth}": trees.no_limit(depth) for depth in DEPTHS}
MILLIONS = {"limit": 14, "nolimit-20": 1.5, "nolimit-40": 2, "nolimit-100": 24, "nolimit-200": 2.5}


def train(name: str, pool: deals.Pool, iterations: int, seed: int, folder: Path) -> None:
    began, tree = time.process_time(), trees.tree_of(GAMES[name])
    solution = mccfr.solve(tree, pool.buckets, pool.shares, iterations, seed, TREMBLE)
    blueprint, path = export.blueprint_of(tree, solution, pool), folder / f"{name}.npz"
    np.savez_compressed(path, shares=blueprint.shares, **blueprint.tree._asdict())
    print(
        f"{name}: {np.count_nonzero(tree.moves):,} decisions in the tree, {iterations:,} iterations, "
        f"{time.process_time() - began:.0f} s, {path.stat().st_size / 1e6:.2f} MB",
        flush=True,
    )


def save_buckets(pool: deals.Pool, folder: Path) -> None:
    np.savez_compressed(
        folder / "buckets.npz", flops=pool.flops, flop=pool.flop_buckets, turn=pool.turn, river=pool.river
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.train", description="Train every blueprint.")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--effort", type=float, default=1, help="times the usual number of iterations")
    parser.add_argument("--out", type=Path, default=data_path("blueprints"), help="the folder to write to")
    args = parser.parse_args()
    if args.seed < 0 or not 0.01 <= args.effort <= 1000:
        parser.error("the seed can't be negative, and the effort runs from 0.01 to 1000")
    args.out.mkdir(parents=True, exist_ok=True)
    pool = deals.pool(args.seed)
    save_buckets(pool, args.out)
    for name in GAMES:
        train(name, pool, round(MILLIONS[name] * 1e6 * args.effort), args.seed, args.out)


if __name__ == "__main__":
    main()

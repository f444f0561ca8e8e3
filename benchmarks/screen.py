"""The bytes that a move costs a full-screen caller: python -m benchmarks.screen"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.support.emulator import Emulator
from tests.support.pub import Pub

HANDS = 60
TARGET = 600
PACE_S = 1.5
TABLES = (("draw", 2), ("draw", 6), ("holdem", 6), ("stud7", 8))
SCREENS = (
    ("xterm-256color", "utf-8", (80, 24)),
    ("syncterm", "cp437", (80, 24)),
    ("xterm", "utf-8", (132, 50)),
)


async def bytes_a_move(pub, game, seats, screen):
    """All that is sent over whole hands: deals, the clock, echoes and showdowns too."""
    caller = await Emulator.connect((await pub.serve(ai={"pace_seconds": PACE_S})).port, *screen)
    await caller.log_in("alice")
    await caller.do(f"start {game} 1000\rdelay 3\rmaxai 7\rminai {seats - 1}", f"{seats - 1}( to 7)? AIs")
    before = len(caller.raw)
    while (view := (await pub.node.tables.by_number(1)).view(1)).hands < HANDS:
        if view.hand and (options := view.hand.options):
            caller.type(
                "stand\r" if options.phase == "draw" else "call\r" if options.call <= 10 else "fold\r"
            )
            while (await pub.node.tables.by_number(1)).view(1) == view:
                await caller.sync()
        else:
            await pub.clock.advance(PACE_S / 2)
        await caller.sync()
    moves = sum([len((await pub.node.store.hands.load(hand + 1)).log) for hand in range(HANDS)])
    caller.hang_up()
    return (len(caller.raw) - before) / moves


async def main():
    costs = []
    print(f"{'':<18}" + "".join(f"{f'{term} {size[0]}x{size[1]}':>22}" for term, _, size in SCREENS))
    for game, seats in TABLES:
        print(f"{f'{game}, {seats} seats':<18}", end="")
        for screen in SCREENS:
            with tempfile.TemporaryDirectory() as state:
                pub = Pub(Path(state))
                cost = await bytes_a_move(pub, game, seats, screen)
                await pub.close()
            print(f"{cost:>22.0f}", end="", flush=True)
            costs.append(cost)
        print()
    mean = sum(costs) / len(costs)
    print(f"Mean: {mean:.0f} bytes. Target: under {TARGET}.")
    return mean >= TARGET


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))

"""The server's CPU for a move that a crowd watches: in plain lines, in full screen, and on the page.

python -m benchmarks.load.watchers [--watchers 400] [--moves 30] [--rounds 5]
"""

import argparse
import asyncio
import itertools
import struct
import tempfile
import time
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import NamedTuple

import uvloop

from benchmarks.load import crowd, servers, traffic

PLAYERS = 6
QUIET_S = 0.02
TARGET = 2
IAC, DO, WILL, SB, SE = b"\xff", b"\xfd", b"\xfb", b"\xfa", b"\xf0"
BINARY, ECHO, SGA, TTYPE, NAWS = b"\x00", b"\x01", b"\x03", b"\x18", b"\x1f"


class Screen(NamedTuple):
    term: str
    columns: int
    rows: int
    choice: str = "theme green"


# Of every 20 full screens. The last is a window dragged to a size of its own.
MIX = [
    *[Screen("xterm-256color", 80, 24)] * 6,
    *[Screen("xterm-256color", 120, 30)] * 3,
    *[Screen("syncterm", 80, 25)] * 3,
    *[Screen("xterm-256color", 132, 50)] * 2,
    Screen("tmux-256color", 190, 47),
    Screen("xterm-256color", 80, 24, "theme blue"),
    Screen("xterm-256color", 120, 30, "fourcolour on"),
    Screen("ansi", 80, 24),
    Screen("xterm", 60, 30),
    None,
]


async def _plain(server, number):
    caller = await crowd.connect(server, number, by_ssh=False)
    await caller.ask(f"{caller.name}\r\n{servers.PASSWORD}\r\nwatch 1\r\nbalance", "Chips: ")
    return caller


async def _full(mix, server, number):
    rng = Random(number)
    screen = mix[number % len(mix)] or Screen("xterm-256color", rng.randrange(81, 220), rng.randrange(25, 60))
    caller = crowd.Caller(f"c{number}")
    answers = {
        IAC + DO + TTYPE: IAC + WILL + TTYPE,
        IAC + SB + TTYPE: IAC + SB + TTYPE + b"\0" + screen.term.encode() + IAC + SE,
        IAC + DO + NAWS: IAC + WILL + NAWS + IAC + SB + NAWS + struct.pack(">HH", *screen[1:3]) + IAC + SE,
        IAC + DO + BINARY: IAC + WILL + BINARY,
        **{IAC + WILL + option: IAC + DO + option for option in (ECHO, SGA, BINARY)},
    }
    answered = asyncio.Event()

    def negotiate(caller, data):
        for asked in [asked for asked in answers if asked in data]:
            caller.transport.write(answers.pop(asked))
        if not answers:
            answered.set()

    caller.on_data = negotiate
    await asyncio.get_running_loop().create_connection(lambda: caller, "127.0.0.1", server.telnet)
    await asyncio.wait_for(answered.wait(), crowd.PATIENCE_S)
    # Only a full screen sets a scrolling region.
    await caller.ask(f"{caller.name}\r\n{servers.PASSWORD}", r"\x1b\[\d+;\d+r")
    await caller.ask(f"set {screen.choice}\r\nwatch 1\r\nbalance", "Chips: ")
    await caller.ask("\f", r"(?s)\x1b\[2J.*Hand \d+.*JOIN 1")  # A folded picture has no hand's number.
    return caller


async def _page(server, number):
    caller = await crowd.log_in_by_page(server, number)
    await caller.ask({"type": "command", "line": "watch 1"}, '"seats"')
    return caller


SIDES = {
    "plain lines": _plain,
    "full screens, all alike": partial(_full, MIX[:1]),
    "full screens, mixed": partial(_full, MIX),
    "the page": _page,
}


class Side:
    def __init__(self, server, table, watchers):
        self.server, self.table, self.watchers = server, table, watchers
        self.bytes = self.moves = 0
        self._unserved = set()
        for watcher in watchers:
            watcher.on_data = self._count

    def _count(self, watcher, data):
        self.bytes += len(data) * bool(self._unserved)
        self._unserved.discard(watcher)

    async def move_ms(self, number):
        """Until all have been sent it, so that no two moves share a picture or a write."""
        traffic._rng.seed(number)  # Every side makes the same moves.
        self._unserved = {self, *self.watchers}
        cpu_s, heard = self.server.cpu_s(), None
        self.table.due.append(time.perf_counter())
        self.table.move_if_due()
        async with asyncio.timeout(crowd.PATIENCE_S):
            while self.table.busy or len(self._unserved) > 1 or heard != self.bytes:
                heard = self.bytes
                await asyncio.sleep(QUIET_S)
        self.moves += 1
        self._unserved = set()
        return (self.server.cpu_s() - cpu_s) * 1000

    async def waiting_ms(self, seconds):
        cpu_s = self.server.cpu_s()
        await asyncio.sleep(seconds)
        return (self.server.cpu_s() - cpu_s) / seconds * 1000


async def _side(stack, folder, enter, count):
    state = await servers.install(folder, PLAYERS + count)
    server = await stack.enter_async_context(servers.pokerdoor(state, "--web", 0))
    players = await crowd.each(partial(crowd.log_in, server), range(PLAYERS))
    (table,) = await traffic.seat(players)
    watchers = await crowd.each(partial(enter, server), range(PLAYERS, PLAYERS + count))
    for caller in players + watchers:
        stack.callback(caller.hang_up)
    return Side(server, table, watchers)


async def compare(folder, count, moves, rounds):
    async with AsyncExitStack() as stack:
        sides = {
            name: await _side(stack, folder / name.replace(" ", ""), enter, count)
            for name, enter in SIDES.items()
        }
        numbers = itertools.count()

        async def mean_ms(moves):
            turns = itertools.islice(numbers, moves)
            costs = [[await side.move_ms(number) for side in sides.values()] for number in turns]
            return [mean(each) for each in zip(*costs, strict=True)]

        await mean_ms(5)  # Imports and caches.
        costs = [await mean_ms(moves) for _ in range(rounds)]
        waits = await asyncio.gather(*(side.waiting_ms(3) for side in sides.values()))
    print(f"Server CPU with {count} watchers (target: {TARGET}x plain lines or less)")
    for place, (name, side) in enumerate(sides.items()):
        ratios = [each[place] / each[0] for each in costs]
        print(
            f"{name}: {median(each[place] for each in costs):.1f} ms a move, {median(ratios):.2f}x "
            f"({min(ratios):.2f} to {max(ratios):.2f}); {side.bytes / side.moves / count:.0f} bytes a move "
            f"to each; {waits[place]:.1f} ms a second while a player thinks"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--watchers", type=int, default=400)
    parser.add_argument("--moves", type=int, default=30, help="in each round")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        uvloop.run(compare(Path(folder), args.watchers, args.moves, args.rounds))


if __name__ == "__main__":
    main()

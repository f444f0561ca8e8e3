"""python -m benchmarks.load [speed|scale|soak|web]"""

import gc
import tempfile
from argparse import ArgumentParser
from pathlib import Path

import uvloop

from benchmarks.load import scale, soak, speed, web

parser = ArgumentParser(description="Plays real hands over real sockets on loopback.")
parser.add_argument("part", nargs="?", choices=("speed", "scale", "soak", "web"), default="speed")
parser.add_argument("--callers", type=int, default=2000)
parser.add_argument("--seconds", type=float, default=8, help="of each timed run")
parser.add_argument("--hands", type=int, default=1_000_000, help="stored, for scale")
parser.add_argument("--minutes", type=int, default=20, help="for soak")
args = parser.parse_args()

if args.part == "speed":
    gc.disable()  # The load's own pauses would be charged to the servers.
with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    if args.part == "speed":
        uvloop.run(speed.compare(folder, args.callers, args.seconds))
    elif args.part == "scale":
        uvloop.run(scale.compare(folder, args.callers, args.seconds, args.hands))
    elif args.part == "web":
        uvloop.run(web.compare(folder, args.callers, args.seconds))
    else:
        uvloop.run(soak.watch(folder, args.minutes))

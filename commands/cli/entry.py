"""The entry point. A board launches `door` for every caller, so that one skips the command-line library."""

import getopt
import sys
from pathlib import Path


def main() -> None:
    try:
        given, words = getopt.gnu_getopt(
            sys.argv[1:], "", ["board=", "game=", "stdio", "connect=", "state=", "config=", "database="]
        )
    except getopt.GetoptError:
        given, words = [], []
    if len(words) == 2 and words[0] == "door":
        from commands.cli.door import run_door

        flags = dict(given)
        state, config = (Path(flags[flag]) if flag in flags else None for flag in ("--state", "--config"))
        board, game = flags.get("--board"), flags.get("--game")
        stdio, database, port = "--stdio" in flags, flags.get("--database"), flags.get("--connect")
        sys.exit(run_door(Path(words[1]), board, game, stdio, state, config, database, port))
    else:  # also for a door's --help and mistakes
        from commands.cli.main import main as any_command

        any_command()

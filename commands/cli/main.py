"""Gathers the subcommands, and turns every mistake into one line."""

import io
import os
import sys
from typing import Annotated

import typer

from commands.cli import (
    _hours,
    _icm,
    _ledger,
    _scores,
    analyze,
    arena,
    histories,
    paigow,
    rank,
    serve,
    upkeep,
    users,
)
from commands.cli.groups import _help_if_bare, group
from commands.cli.options import ConfigOption, DatabaseOption, StateOption
from door._about import version
from door.errors import Refusal, SetupError
from door.store.errors import SqlError, Unavailable

app = group("A multiplayer card room and chat door. Start with: pokerdoor serve")
app.add_typer(serve.app)
app.add_typer(_hours.app)
app.add_typer(users.app, name="user")
app.add_typer(upkeep.app)
app.add_typer(rank.app)
app.add_typer(_icm.app)
app.add_typer(histories.app)
app.add_typer(_ledger.app)
app.add_typer(_scores.app)
app.add_typer(analyze.app)
app.add_typer(paigow.app)
app.add_typer(arena.app)


@app.callback()
def _before_any(
    context: typer.Context,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
    asks_version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if asks_version:
        print(f"pokerdoor {version()}")
        raise typer.Exit
    _help_if_bare(context)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name with an accent mustn't fail in an ASCII locale.
    try:
        sys.exit(app(sys.argv[1:], prog_name="pokerdoor", standalone_mode=False))
    except SetupError as mistake:
        _fail(*str(mistake).split("\n"))  # A bad file may have several faults.
    except (Refusal, Unavailable) as mistake:
        _fail(str(mistake))
    except SqlError as error:
        _fail(f"The database is damaged ({error}): restore it from a backup.")
    except typer.TyperException as mistake:
        _fail(mistake.format_message(), status=2)
    except (typer.Abort, KeyboardInterrupt):
        _fail("Interrupted.", status=130)
    except BrokenPipeError:
        # As in `pokerdoor user list | head`. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _fail(*messages: str, status: int = 1) -> None:
    for message in messages:
        print(f"pokerdoor: {' '.join(message.splitlines())}", file=sys.stderr)
    sys.exit(status)

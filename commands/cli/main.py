"""The entry point: gathers the subcommands, and turns every mistake into one line."""

import io
import os
import sys

import typer

from commands.cli import serve, upkeep, users
from door.errors import Refusal, SetupError
from door.store.errors import Unavailable

app = typer.Typer(
    help="A multiplayer card room and chat door. Start with: pokerdoor serve",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(serve.app)
app.add_typer(users.app, name="user")
app.add_typer(upkeep.app)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name with an accent mustn't fail in an ASCII locale.
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="pokerdoor", standalone_mode=False))
    except (Refusal, SetupError) as mistake:
        _fail(str(mistake))
    except Unavailable as error:
        _fail(f"The database can't be used: {error}")
    except typer.TyperException as mistake:
        _fail(mistake.format_message(), 2)
    except (typer.Abort, KeyboardInterrupt):
        _fail("Interrupted.", 130)
    except BrokenPipeError:
        # As in `pokerdoor user list | head`. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _fail(message: str, status: int = 1) -> None:
    print(f"pokerdoor: {message}", file=sys.stderr)
    sys.exit(status)

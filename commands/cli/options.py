"""What the subcommands share: their common flags, and running a node."""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import typer

from commands.cli._quoting import command_line
from door.files import database_url, state_folder
from door.settings.layers import SETTINGS_FILE, Layers
from door.settings.model import Settings
from door.store._state_folder import open_installation
from door.store.store import Store


def _inherit(context: typer.Context, flag: typer.CallbackParam, value: Any) -> Any:
    """A flag given before the subcommand holds for it too. The last one wins."""
    key = f"pokerdoor.{flag.name}"
    context.meta[key] = found = value or context.meta.get(key)
    return found


StateOption = Annotated[
    Path | None,
    typer.Option(
        "--state",
        metavar="DIR",
        callback=_inherit,
        help="The state folder. Default: POKERDOOR_STATE, or your data folder.",
    ),
]
ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        callback=_inherit,
        help=f"The settings. Default: {SETTINGS_FILE} in the state folder.",
    ),
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        callback=_inherit,
        help="A postgresql:// address. Default: POKERDOOR_DATABASE, or SQLite in the state folder.",
    ),
]

POSTGRES_MARKER = "uses-postgresql"

Result = TypeVar("Result")


class Site(NamedTuple):
    """One installation: its state folder and its settings."""

    state: Path
    config: Path | None
    layers: Layers  # with what CONFIG has set, once the store has been opened
    flags: tuple[str, ...]  # those that were given to find it
    database: str | None  # PostgreSQL's address

    @property
    def settings(self) -> Settings:
        return self.layers.in_force()

    def command(self, *words: str) -> str:
        """A line to paste into the shell, which reaches this same installation."""
        return command_line((_program(), *words, *self.flags))


def find_site(state: Path | None, config: Path | None, database: str | None, *, create: bool = False) -> Site:
    url = database_url(database)
    if config:
        Layers(Settings(), config.parent, config).read_file()  # A bad one leaves no new folder.
    folder = state_folder(state, create=create or url is not None)
    _mind_the_database(folder, url)
    layers = Layers(Settings(), folder, config)
    layers.file = layers.read_file()
    flags = given_flags(state=folder if state else None, config=config, database="URL" if database else None)
    return Site(folder, config, layers, flags, url)


def _mind_the_database(folder: Path, url: str | None) -> None:
    """Forgetting the flag would quietly start a second card room, or serve a stale copy."""
    marker = folder / POSTGRES_MARKER
    if url:
        marker.touch()
    elif marker.exists():
        print(
            f"pokerdoor: warning: using SQLite, but {folder} has been used with PostgreSQL. "
            f"Give --database, or delete {marker}.",
            file=sys.stderr,
        )


def given_flags(**values: object) -> tuple[str, ...]:
    return tuple(
        word for name, value in values.items() if value is not None for word in (f"--{name}", str(value))
    )


def _program() -> str:
    """The command as it can be typed from here, which after `make run` isn't just its name."""
    path = Path(sys.argv[0])
    if shutil.which("pokerdoor") or path.stem != "pokerdoor":
        return "pokerdoor"
    with suppress(ValueError):
        path = path.relative_to(Path.cwd())
    return str(path)


@asynccontextmanager
async def stored(site: Site, *, create: bool = False) -> AsyncIterator[Store]:
    store = await open_installation(site.state, site.database, create=create)
    try:
        site.layers.take_stored(await store.house.settings())
        yield store
    finally:
        await store.close()


def run(work: Coroutine[Any, Any, Result]) -> Result:
    if sys.platform == "win32":
        return asyncio.run(work)
    import uvloop

    return uvloop.run(work)

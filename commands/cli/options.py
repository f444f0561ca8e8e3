"""What the subcommands share: their common flags, and running a node."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import typer

from door.files import state_folder
from door.services.node import DATABASE
from door.settings.load import load_settings
from door.settings.model import Settings
from door.store.store import Store, open_store

SETTINGS_FILE = "pokerdoor.yaml"

StateOption = Annotated[
    Path | None,
    typer.Option(
        "--state", metavar="DIR", help="The state folder. Default: POKERDOOR_STATE, or your data folder."
    ),
]
ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config", metavar="FILE", help=f"The settings. Default: {SETTINGS_FILE} in the state folder."
    ),
]

Result = TypeVar("Result")


class Site(NamedTuple):
    """One installation: its state folder and its settings."""

    state: Path
    settings: Settings


def find_site(state: Path | None, config: Path | None) -> Site:
    folder = state_folder(state)
    return Site(folder, load_settings(config or folder / SETTINGS_FILE, required=config is not None))


@asynccontextmanager
async def stored(site: Site, *, create: bool = False) -> AsyncIterator[Store]:
    store = await open_store(site.state / DATABASE, create=create)
    try:
        yield store
    finally:
        await store.close()


def run(work: Coroutine[Any, Any, Result]) -> Result:
    if sys.platform == "win32":
        return asyncio.run(work)
    import uvloop

    return uvloop.run(work)


def log_to(handler: logging.Handler) -> None:
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING, handlers=[handler]
    )
    for package in ("door", "commands"):
        logging.getLogger(package).setLevel(logging.INFO)

"""`pokerdoor check`, `backup`, `restore`, `copy` and `config`."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from commands.cli.options import (
    POSTGRES_MARKER,
    ConfigOption,
    DatabaseOption,
    Site,
    StateOption,
    find_site,
    run,
    stored,
)
from commands.cli.progress import progress
from door.clock import SystemClock
from door.errors import SetupError
from door.files import database_url, state_folder
from door.services.accounts import SILENT_S
from door.services.node import DATABASE, Node, all_games
from door.services.runtime import THE_SHELL, AuditTrail
from door.services.sysop._hours import BULLETIN, close_door, closed_notice
from door.services.tables import problems
from door.settings.printing import format_settings
from door.store import _sqlite_restore
from door.store._state_folder import is_used, open_installation
from door.store.errors import SqlError, Unavailable
from door.store.store import Store, open_store, require_postgres
from door.words import count

app = typer.Typer()

RECENT_HANDS = 1000


@app.command()
def check(
    every_hand: Annotated[
        bool, typer.Option("--all", help=f"Replay every hand, not the last {RECENT_HANDS}.")
    ] = False,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Verify the database, the ledger and the hands. Exits 0 only if all is sound."""
    if not run(_check(find_site(state, config, database), every_hand)):
        raise typer.Exit(1)


async def _check(site: Site, every_hand: bool) -> bool:
    async with stored(site) as store:
        return await _is_sound(site, store, every_hand)


async def _is_sound(site: Site, store: Store, every_hand: bool) -> bool:
    found = 0
    hands = await store.hands.count()
    hands = hands if every_hand else min(hands, RECENT_HANDS)
    with progress("Replaying hands", hands) as advance:
        async for problem in problems(store, all_games(lambda: site.settings), hands, advance):
            found += 1
            print(problem)
    verdict = f"Found {count(found, 'problem')} in" if found else "All is sound:"
    print(f"{verdict} the database, the ledger and {count(hands, 'hand')}.")
    return not found


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Copy the database to FILE. Safe while nodes run."""
    run(_back_up(find_site(state, config, database), file))
    print(f"The database is backed up to {file} ({file.stat().st_size:,} bytes).")


async def _back_up(site: Site, file: Path) -> None:
    async with stored(site) as store:
        await store.back_up(file)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    force: Annotated[bool, typer.Option("--force", help="Restore it even if it fails the check.")] = False,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Check the backup FILE, and put it in the database's place. Running nodes stop."""
    marker = state_folder(state) / POSTGRES_MARKER
    if (url := database_url(database)) or marker.exists():
        raise SetupError(
            "`restore` is for SQLite. For PostgreSQL, stop every node, run `pokerdoor restore FILE --state "
            "SPARE` with no database address, then `pokerdoor copy --state SPARE --database URL` into an "
            "empty database." + ("" if url else f" To go back to SQLite instead, delete {marker}.")
        )
    site = find_site(state, config, None, create=True)
    closed = ""

    async def prepare(store: Store) -> None:
        nonlocal closed
        await _check_backup(site, file, force, store)
        with suppress(Unavailable, SqlError):  # A forced backup may be too damaged for it.
            closed = await _stay_closed(site, store)

    kept = run(_sqlite_restore.restore(file, site.state, prepare))
    print(f"The database is restored from {file}.")
    if kept:
        print(f"The one that it replaced is kept as {kept}.")
        print("Any server that was running has stopped. Start it again, unless a supervisor does.")
    if closed:
        print(f"{closed}\nTo open it again:\n  {site.command('open')}")


async def _stay_closed(site: Site, restored: Store) -> str:
    """A sysop who closed the door for a restore will want to see the result before callers do."""
    if (message := _sqlite_restore.live_bulletin(site.state, BULLETIN)) is not None:
        await close_door(restored, AuditTrail(restored, SystemClock()), THE_SHELL, message)
    return await closed_notice(restored)


async def _check_backup(site: Site, file: Path, force: bool, store: Store) -> None:
    print(f"Checking {file}.", flush=True)
    try:
        site.layers.take_stored(await store.house.settings())
        sound = await _is_sound(site, store, every_hand=False)
    except (Unavailable, SqlError) as error:
        print(f"The check could not finish: {error.__cause__ or error}.")
        sound = False
    if not (sound or force):
        raise SetupError(f"{file} failed the check, so nothing was restored. Choose another, or add --force.")


@app.command()
def copy(state: StateOption = None, config: ConfigOption = None, database: DatabaseOption = None) -> None:
    """Copy the state folder's SQLite database into an empty PostgreSQL one."""
    site = find_site(state, config, database)
    if site.database is None:
        raise SetupError("Say where to copy it: --database postgresql://USER@HOST/NAME.")
    require_postgres(site.database)
    run(_copy(site.state / DATABASE, site.database))
    print(
        "The installation is copied, and the SQLite file is unchanged. Give every node the same --database."
    )


async def _copy(path: Path, url: str) -> None:
    from door.store import copying

    store = await open_installation(path.parent, None, create=False)
    try:
        since = SystemClock().now() - SILENT_S
        running = [node.name for node in await store.house.nodes() if node.beat_at > since]
    finally:
        await store.close()
    if running:
        raise SetupError(f"Stop every node first, or later moves would be left behind: {', '.join(running)}.")
    with progress("Copying", 100) as advance:
        await copying.copy_to_postgres(path, url, advance)


@app.command("config")
def show_config(
    only_check: Annotated[bool, typer.Option("--check", help="Only validate the files.")] = False,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Print the settings in force, with comments."""
    site = find_site(state, config, database, create=True)
    if only_check:
        run(_read_files(site))
        print("The settings and the site's other files are valid.")
        return
    if site.database or is_used(site.state):
        run(_read_stored(site))
    print(format_settings(site.settings, site.layers.source), end="")


async def _read_stored(site: Site) -> None:
    async with stored(site):
        pass


async def _read_files(site: Site) -> None:
    """By a node's own readers, on a scratch database, so that this checks just what a start would."""
    with tempfile.TemporaryDirectory() as scratch:
        store = await open_store(Path(scratch) / DATABASE)
        try:
            Node(store, site.layers, SystemClock(), 0, site.state).config.read_files()
        finally:
            await store.close()

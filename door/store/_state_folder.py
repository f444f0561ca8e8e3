"""Opens an installation's database: never during a restore, and never afresh once it has had one."""

from contextlib import ExitStack, closing
from pathlib import Path

from door.errors import SetupError
from door.store._backup_files import BACKUPS
from door.store._locks import IN_USE, RESTORING, lock
from door.store.store import LOCK_WAIT_S, Store, open_store

DATABASE = "pokerdoor.db"
MARKER = "uses-sqlite"
BEING_RESTORED = "The sysop is restoring a backup. Try again in a minute."


async def open_installation(state: Path, url: str | None, *, create: bool) -> Store:
    if url:
        return await open_store(url, create=create, backups=state / BACKUPS)
    path = state / DATABASE
    if not create and not is_used(state):
        return await open_store(path, create=False)  # which refuses, and leaves no lock file
    try:
        state.mkdir(mode=0o700, parents=True, exist_ok=True)
        with ExitStack() as held:
            if (state / RESTORING).exists():
                (await lock(state / RESTORING, LOCK_WAIT_S, BEING_RESTORED, shared=True)).close()
            held.enter_context(closing(await lock(state / IN_USE, LOCK_WAIT_S, BEING_RESTORED, shared=True)))
            marked = (state / MARKER).exists()
            if marked and not has_content(path):
                raise SetupError(
                    f"The database {path} is missing or empty, but this folder has had one. Put it back, or "
                    f"use `pokerdoor restore FILE`. To start afresh, delete {state / MARKER}."
                )
            store = await open_store(path, create=create and not marked, backups=state / BACKUPS)
            try:
                mark(state)
            except OSError:
                await store.close()
                raise
            store._held = held.pop_all()
            return store
    except OSError as error:
        raise SetupError(f"Can't use the state folder {state}: {error.strerror}.") from error


def is_used(state: Path) -> bool:
    return (state / MARKER).exists() or (state / DATABASE).exists()


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def mark(state: Path) -> None:
    if not (state / MARKER).exists():
        (state / MARKER).touch(mode=0o600)

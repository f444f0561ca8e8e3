"""Creates, recognises and migrates our schema in PostgreSQL, while other nodes may be doing the same."""

import logging
from functools import partial
from pathlib import Path

from door.errors import SetupError
from door.store._backup_files import back_up_before_upgrade
from door.store._postgres_start import explained, require_sessions
from door.store._rows import back_up_to_sqlite
from door.store.migrating import scripts_for
from door.store.postgres import PostgresDriver
from door.store.postgres_connection import Connection, shown

log = logging.getLogger(__name__)

MIGRATION_LOCK = int.from_bytes(b"PKDR")


async def open_postgres(
    url: str, *, create: bool, lock_wait_s: float, backups: Path | None = None
) -> PostgresDriver:
    driver = PostgresDriver(url, lock_wait_s)
    with explained(url):
        await require_sessions(url)
        db = await Connection.open(url, lock_wait_s, slow=True)
        try:
            await _migrate(db, shown(url), driver, backups, create=create)
        finally:
            db.drop()
        await driver.listen()
    return driver


async def _migrate(
    db: Connection, name: str, driver: PostgresDriver, backups: Path | None, *, create: bool
) -> None:
    scripts = scripts_for("postgres")
    version = await _version(db, name, len(scripts))
    await _check_encoding(db, name, in_use=version > 0)
    if version == len(scripts):
        return
    if version == 0 and not create:
        raise SetupError(f"The database {name} has no card room in it yet: `pokerdoor serve` creates one.")
    await db.execute(f"SELECT pg_advisory_lock({MIGRATION_LOCK})")  # until the connection closes
    version = await _version(db, name, len(scripts))  # another node may have won
    if backups and 0 < version < len(scripts):
        write = partial(back_up_to_sqlite, driver, behind=len(scripts) - version)
        await back_up_before_upgrade(backups, version, write)
    await db.execute("BEGIN")
    if version == 0:
        await db.execute(
            "CREATE SCHEMA IF NOT EXISTS pokerdoor; CREATE TABLE schema_version AS SELECT 0 AS version"
        )
    for script in scripts[version:]:
        await db.execute(script)
    await db.execute(f"UPDATE schema_version SET version = {len(scripts)}; COMMIT")


async def _check_encoding(db: Connection, name: str, *, in_use: bool) -> None:
    [(encoding,)] = await db.fetch("SHOW server_encoding")
    if encoding == "UTF8":
        return
    fault = f"The database {name} is encoded in {encoding}, and callers' names and chat need UTF8."
    remedy = "createdb --encoding UTF8 --locale C --template template0 NAME"
    if not in_use:
        raise SetupError(f"{fault} Make another: {remedy}")
    # Refusing would shut the sysop out of the backup that moves it.
    log.warning("%s Move it with `pokerdoor backup` and `pokerdoor copy` to one from: %s", fault, remedy)


async def _version(db: Connection, name: str, latest: int) -> int:
    if not await db.fetch(
        "SELECT FROM pg_tables WHERE schemaname = 'pokerdoor' AND tablename = 'schema_version'"
    ):
        return 0
    [(version,)] = await db.fetch("SELECT version FROM schema_version")
    if version > latest:
        raise SetupError(
            f"The database {name} is from a newer pokerdoor (schema {version}; this one reads up to"
            f" {latest}): upgrade pokerdoor."
        )
    return int(version)

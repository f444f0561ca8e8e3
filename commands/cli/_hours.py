"""`pokerdoor close`, `open` and `who`."""

from typing import Annotated

import typer

from commands.cli.options import ConfigOption, DatabaseOption, Site, StateOption, find_site, run, stored
from door.clock import SystemClock
from door.services.accounts._presence import LONG_SILENT_S
from door.services.runtime import THE_SHELL, AuditTrail
from door.services.sysop._hours import close_door, closed_notice, open_door
from door.store.records import Login
from door.store.store import Store
from door.text import clean
from door.words import count, time_span

app = typer.Typer()


async def _now(store: Store) -> float:
    """By the clock that the nodes keep to."""
    return await store.now() or SystemClock().now()


async def _online(store: Store) -> list[Login]:
    """A node that died leaves its callers listed until another runs."""
    since = await _now(store) - LONG_SILENT_S
    alive = {node.id for node in await store.house.nodes() if node.beat_at >= since}
    return [login for login in await store.presence.online() if login.node_id in alive]


@app.command()
def close(
    message: Annotated[
        list[str] | None, typer.Argument(metavar="MESSAGE", help="What callers are told.")
    ] = None,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Turn away all but sysops, on every node and door. Hands in play finish."""

    async def work(site: Site) -> None:
        text = clean(" ".join(" ".join(message or ()).split())).strip()
        async with stored(site) as store:
            await close_door(store, AuditTrail(store, SystemClock()), THE_SHELL, text)
            print(await closed_notice(store))
            if online := await _online(store):
                print(f"{count(len(online), 'caller')} online. All but sysops go once the hands in play end.")
        print(f"To open it again:\n  {site.command('open')}")

    run(work(find_site(state, config, database)))


@app.command("open")
def reopen(state: StateOption = None, config: ConfigOption = None, database: DatabaseOption = None) -> None:
    """Take calls again after `close`."""

    async def work(site: Site) -> bool:
        async with stored(site) as store:
            return await open_door(store, AuditTrail(store, SystemClock()), THE_SHELL)

    opened = run(work(find_site(state, config, database)))
    print("The door is open." if opened else "The door is open already.")


@app.command()
def who(state: StateOption = None, config: ConfigOption = None, database: DatabaseOption = None) -> None:
    """List who is online, on every node and door."""

    async def work(site: Site) -> None:
        async with stored(site) as store:
            now = await _now(store)
            rows = [await _row(store, login, now) for login in await _online(store)]
            notice = await closed_notice(store)
        if rows:
            _print_columns([("Name", "Node", "By", "From", "Online", "Tables"), *rows])
        print(f"{count(len(rows), 'caller')} online." if rows else "Nobody is online.")
        if notice:
            print(notice)

    run(work(find_site(state, config, database)))


async def _row(store: Store, login: Login, now: float) -> tuple[str, ...]:
    account = await store.accounts.get(login.player)
    role = " (guest)" if login.guest else " (sysop)" if account and account.sysop else ""
    numbers = sorted(row.number for row in await store.tables.of_member(login.player))
    return (
        login.name + role,
        login.node_name,
        login.transport,
        login.address or "-",
        time_span(max(0, round(now - login.since))),
        " ".join(str(number).replace("-", "T") for number in numbers) or "-",
    )


def _print_columns(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())

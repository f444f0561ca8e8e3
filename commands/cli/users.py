"""`pokerdoor user`."""

import getpass
import sys
from collections.abc import Awaitable, Callable
from typing import Annotated

import typer

from commands.cli.groups import group
from commands.cli.options import (
    ConfigOption,
    DatabaseOption,
    Result,
    Site,
    StateOption,
    find_site,
    run,
    stored,
)
from door.clock import SystemClock
from door.errors import Refusal
from door.services.accounts import Accounts, require_local
from door.services.accounts._directory import readings
from door.services.accounts._roster import Roster
from door.services.runtime import THE_SHELL, AuditTrail
from door.services.sysop import Admin
from door.store.records import Account
from door.text import clean
from door.words import count

app = group("Manage accounts.")

Name = Annotated[str, typer.Argument(metavar="NAME", callback=clean)]
SHELL = "shell"


def _with_accounts(
    site: Site, work: Callable[[Accounts], Awaitable[Result]], *, create: bool = False
) -> Result:
    async def session() -> Result:
        async with stored(site, create=create) as store:
            return await work(Accounts(store, SystemClock(), lambda: site.settings))

    return run(session())


async def _find(site: Site, name: str) -> Account:
    """A board's alias is only answered with a hint, as these commands mustn't act on a guess."""
    async with stored(site) as store:
        try:
            return await Accounts(store, SystemClock(), lambda: site.settings).require(name)
        except Refusal as unknown:
            if meant := [each.name for each in await readings(store, name.split())]:
                raise Refusal(f"{unknown} Did you mean {' or '.join(meant)}?") from None
            raise


def _read_password() -> str:
    """Cleaned as a caller's typing is, or it could never be typed at the door.

    Call it outside the event loop, which would hold Ctrl-C back until the prompt was answered.
    """
    if not sys.stdin.isatty():
        line = sys.stdin.buffer.readline()
        if not line:
            raise Refusal("No password was given. Type it at a terminal, or pipe in one line.")
        return clean(line.decode("utf-8-sig", "replace").rstrip("\r\n"))
    password = getpass.getpass("New password: ")
    if password != getpass.getpass("Repeat password: "):
        raise Refusal("Those two didn't match. Nothing was changed.")
    return clean(password)


@app.command()
def add(
    name: Name,
    sysop: Annotated[bool, typer.Option("--sysop", help="Make it a sysop's.")] = False,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Make an account. The password comes from a prompt, or one line of standard input."""

    async def check(accounts: Accounts) -> None:
        if sysop and await accounts.find(name):
            promotion = site.command("user", "promote", name)
            raise Refusal(f"The name {name} is taken. To make that account a sysop: {promotion}")
        await accounts.check_sign_up(name, SHELL, sysop=sysop)

    site = find_site(state, config, database, create=True)
    _with_accounts(site, check, create=True)
    secret = _read_password()
    account = _with_accounts(site, lambda accounts: accounts.create(name, secret, SHELL, sysop=sysop))
    print(f"Added {account.name}{', a sysop' * sysop}.")


async def _set_sysop(site: Site, name: str, sysop: bool) -> str:
    account = await _find(site, name)
    async with stored(site) as store:
        await Admin(store, AuditTrail(store, SystemClock())).set_sysop(THE_SHELL, account, sysop)
    return f"{account.name} is {'a' if sysop else 'not a'} sysop."


@app.command()
def promote(
    name: Name, state: StateOption = None, config: ConfigOption = None, database: DatabaseOption = None
) -> None:
    """Make a caller a sysop."""
    print(run(_set_sysop(find_site(state, config, database), name, True)))


@app.command()
def demote(
    name: Name, state: StateOption = None, config: ConfigOption = None, database: DatabaseOption = None
) -> None:
    """Make a sysop an ordinary caller."""
    print(run(_set_sysop(find_site(state, config, database), name, False)))


@app.command()
def password(
    name: Name, state: StateOption = None, config: ConfigOption = None, database: DatabaseOption = None
) -> None:
    """Set a new password, from a prompt or one line of standard input."""
    site = find_site(state, config, database)
    account = run(_find(site, name))
    require_local(account.name)
    secret = _read_password()
    _with_accounts(site, lambda accounts: accounts.set_password(account, secret))
    print(f"{account.name} has a new password.")


@app.command("list")
def list_accounts(
    state: StateOption = None, config: ConfigOption = None, database: DatabaseOption = None
) -> None:
    """List the accounts, with their chips."""

    async def listing(site: Site) -> str:
        async with stored(site) as store:
            accounts = Accounts(store, SystemClock(), lambda: site.settings)
            owners = {bot.player: f"  owned by {bot.owner_name}" for bot in await store.bots.all()}
            lines = [
                f"{account.name:<20} {await accounts.chips(account.id):>11} chips{'  sysop' * account.sysop}"
                + owners.get(account.id, "")
                for account in await accounts.all()
            ]
        return "\n".join(lines) or "There are no accounts yet."

    print(run(listing(find_site(state, config, database))))


def _with_roster(site: Site, work: Callable[[Roster], Awaitable[Result]]) -> Result:
    async def session() -> Result:
        clock = SystemClock()
        async with stored(site) as store:
            return await work(Roster(store, AuditTrail(store, clock), clock))

    return run(session())


@app.command("rename")
def _rename(
    name: Name,
    new: Annotated[str, typer.Argument(metavar="NEW", callback=clean)],
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Give an account a new name, in old hands, news and chat too."""
    site = find_site(state, config, database)
    account = run(_find(site, name))
    renamed = _with_roster(site, lambda roster: roster.rename(THE_SHELL, account, new))
    print(f"{account.name} is now {renamed}.")


@app.command("delete")
def _delete(
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
) -> None:
    """Delete an account and its bots, and take the name out of old hands, news and chat."""
    site = find_site(state, config, database)
    account = run(_find(site, name))
    if not yes:
        names = _with_roster(site, lambda roster: roster.check_deletion(account))
        chips = count(_with_accounts(site, lambda accounts: accounts.chips(account.id)), "chip")
        print(f"{account.name} has {chips}. Delete {names} for good? [y/N] ", end="", flush=True)
        if sys.stdin.buffer.readline().strip().lower() not in (b"y", b"yes"):
            raise Refusal("Nothing was deleted. Answer y, or give --yes.")
    print(f"Deleted {_with_roster(site, lambda roster: roster.delete(THE_SHELL, account))}.")

"""`pokerdoor serve`, `play` and `door`."""

import asyncio
import logging
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from commands.cli import _ports
from commands.cli._waiting import CALLER_WAIT_S, SERVER_WAIT_S, wait_for_database
from commands.cli.door import run_door
from commands.cli.log import LOG_FILE, log_to
from commands.cli.options import ConfigOption, DatabaseOption, Site, StateOption, find_site, given_flags, run
from commands.cli.signals import on_stop_signal
from commands.visit import Reception
from door.clock import SystemClock
from door.errors import SetupError
from door.net.stdio import serve_stdio
from door.services.node import DATABASE, Node
from door.services.runtime import calm_the_collector
from door.settings.boards import Board
from door.settings.model import Settings
from door.text import clean

app = typer.Typer()

log = logging.getLogger(__name__)

HIGHEST_PORT = _ports.HIGHEST_PORT
MOST_HANDS_CHECKED = 20_000  # more would hold up a restart for seconds
DAMAGE = ("Integrity check", "The check could not finish")  # how the store's worst problems begin


def _port(typed: str) -> str:
    _ports.read_flag(typed)
    return typed


@app.command()
def serve(
    host: Annotated[
        str | None, typer.Option(metavar="H", help="The address to listen on. Default: 127.0.0.1.")
    ] = None,
    telnet: Annotated[
        str | None, typer.Option(metavar="PORT", parser=_port, help="The telnet port. Default: 2323.")
    ] = None,
    ssh: Annotated[
        str | None, typer.Option(metavar="PORT", parser=_port, help="The SSH port. Default: 2222.")
    ] = None,
    rlogin: Annotated[
        str | None, typer.Option(metavar="PORT", parser=_port, help="Also take RLogin calls, as from a BBS.")
    ] = None,
    telnets: Annotated[
        str | None, typer.Option(metavar="PORT", parser=_port, help="Also take telnet over TLS.")
    ] = None,
    tls_cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The TLS certificate. Default: a self-signed one.")
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="That certificate's key.")] = None,
    node: Annotated[str | None, typer.Option(metavar="NAME", help="This node's name in WHO.")] = None,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
    web: Annotated[
        str | None, typer.Option(metavar="PORT", parser=_port, help="Also serve the page, for browsers.")
    ] = None,
    https: Annotated[bool, typer.Option("--https", help="Serve the page over TLS.")] = False,
    metrics: Annotated[
        str | None,
        typer.Option(metavar="PORT", parser=_port, help="Also serve Prometheus metrics, on 127.0.0.1."),
    ] = None,
) -> None:
    """Take calls by telnet and SSH until Ctrl-C.

    Each PORT can be off, or come with an address of its own, as in --ssh 0.0.0.0:2222.
    """
    if host is not None and not host.strip():  # The system would take that for every address.
        raise SetupError("--host needs an address: 127.0.0.1, or 0.0.0.0 to let others in.")
    site = find_site(state, config, database, create=True)
    flags = _ports.flag_settings(telnet=telnet, ssh=ssh, rlogin=rlogin, telnets=telnets, web=web)
    flags |= {"host": host, "https": https or None}
    for key, file in (("tls_cert", tls_cert), ("tls_key", tls_key)):
        flags[key] = str(file.absolute()) if file else None
    server = {f"server.{name}": value for name, value in flags.items() if value is not None}
    site.layers.flags = server | _ports.metrics_flag(metrics)
    log_to(logging.StreamHandler())
    name = node and clean(node)
    given = given_flags(telnet=telnet, ssh=ssh, rlogin=rlogin, telnets=telnets, web=web, node=name)
    given += ("--https",) * https + given_flags(metrics=metrics)
    run(_serve(site, name, given + given_flags(**{"tls-cert": tls_cert, "tls-key": tls_key})))


async def _open_node(site: Site) -> Node:
    return await Node.open(
        site.state, Settings(), SystemClock(), site.config, site.layers.flags, site.database
    )


async def _serve(site: Site, name: str | None, flags: tuple[str, ...]) -> None:
    from door.net.listener import Listeners

    stop = asyncio.Event()
    on_stop_signal(stop.set)
    if not await wait_for_database(site.database, SERVER_WAIT_S, log.warning, stop):
        print("pokerdoor has stopped.")
        return
    node = await _open_node(site)
    node.shutdown.on_finish = stop.set
    node.config.watchers.append(lambda: _allow_open_files(node))
    _allow_open_files(node)
    server = node.settings.server
    reception = Reception(node)
    listeners = Listeners(reception)
    try:
        if site.database is None:
            await _refuse_damage(node, site.state / DATABASE)
        places = await _ports.open_ports(listeners, lambda: node.settings, site.state)
        metrics_url = await _ports.open_metrics(listeners, node)
        if "rlogin" in places:
            _warn_of_open_boards(node)
        await node.start(name or _ports.node_name(places))
        _ports.print_directions(places, server, site.command("serve", "--host", "0.0.0.0", *flags))
        if metrics_url:
            print(f"Metrics are at {metrics_url}")
        if notice := node.shutdown.hours.notice:
            print(f"{notice}\nOnly sysops can log in. To open it:\n  {site.command('open')}")
        if not await node.accounts.any_sysop():
            add_sysop = site.command("user", "add", "NAME", "--sysop")
            print(f"There is no sysop yet. To make one:\n  {add_sysop}")
        where = f"{site.state} and PostgreSQL" if site.database else site.state
        print(f"pokerdoor is ready, with its state in {where}. Ctrl-C stops it.", flush=True)
        calm_the_collector(node.tasks)
        await stop.wait()
    finally:
        reception.close()
        await listeners.close()
        await node.close()
    print("pokerdoor has stopped.")


async def _refuse_damage(node: Node, database: Path) -> None:
    """A bad page shows only when it is read, which could be hours into the night's play."""
    if await node.store.hands.count() > MOST_HANDS_CHECKED:
        log.info("The database is too large to check at each start. Run `pokerdoor check` now and then.")
        return
    for problem in await node.store.problems():
        if problem.startswith(DAMAGE):
            raise SetupError(f"The database {database} is damaged: restore it from a backup.")
        log.warning("%s", problem)


def _warn_of_open_boards(node: Node) -> None:
    """Now, and when a reload adds one."""
    warned: set[Board] = set()

    def warn() -> None:
        for board in node.settings.boards:
            if board.addresses and not board.secret and board not in warned:
                warned.add(board)
                log.warning(
                    "The board %s has no secret, so any program at %s can call by RLogin "
                    "as any of its callers%s. Give it a secret in the settings.",
                    board.id,
                    ", ".join(board.addresses),
                    ", and a terminal's password would become a public name" * (board.name_field == 1),
                )

    warn()
    node.config.watchers.append(warn)


def _allow_open_files(node: Node) -> None:
    if sys.platform != "win32":
        import resource

        wanted = node.settings.limits.connections + 256
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < most:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


@app.command()
def play(state: StateOption = None, config: ConfigOption = None, database: DatabaseOption = None) -> None:
    """Log in on this terminal, as a node of its own. No server is needed."""
    site = find_site(state, config, database, create=True)
    log_to(logging.FileHandler(site.state / LOG_FILE, encoding="utf-8", delay=True))
    run(_play(site))


async def _play(site: Site) -> None:
    # No handler is set yet, so a signal ends this as it would any shell command.
    await wait_for_database(site.database, CALLER_WAIT_S, partial(print, file=sys.stderr), asyncio.Event())
    node = await _open_node(site)
    reception = Reception(node)
    node.shutdown.on_finish = reception.close
    try:
        await node.start()
        on_stop_signal(reception.close)
        await serve_stdio(reception)
    finally:
        await node.close()


@app.command()
def door(
    path: Annotated[
        Path,
        typer.Argument(metavar="DROPFILE", help="DOOR32.SYS, DOOR.SYS or DORINFOn.DEF, or its folder."),
    ],
    board: Annotated[
        str | None, typer.Option(metavar="TAG", help="The board that the accounts belong to. Default: BBS.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="CODE", help="A game or table to go straight to.")
    ] = None,
    stdio: Annotated[bool, typer.Option("--stdio", help="Ignore the drop file's socket handle.")] = False,
    state: StateOption = None,
    config: ConfigOption = None,
    database: DatabaseOption = None,
    connect: Annotated[
        str | None, typer.Option(metavar="PORT", help="Dial the board at this port of 127.0.0.1.")
    ] = None,
) -> None:
    """Serve a bulletin board's caller, as a node of its own. No server is needed."""
    raise typer.Exit(run_door(path, board, game, stdio, state, config, database, connect))

"""`pokerdoor serve` and `pokerdoor play`."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from commands.cli.log import log_to
from commands.cli.options import ConfigOption, Site, StateOption, find_site, given_flags, run
from commands.visit import Reception
from door.clock import SystemClock
from door.errors import SetupError
from door.net.stdio import serve_stdio
from door.services.node import DATABASE, Node
from door.settings.model import Settings
from door.text import clean

app = typer.Typer()

log = logging.getLogger(__name__)

HIGHEST_PORT = 65535
LOG_FILE = "pokerdoor.log"
DAMAGE = ("Integrity check", "The check could not finish")  # how the store's worst problems begin


def _port(typed: str) -> int:
    with suppress(ValueError):
        if 0 <= int(typed) <= HIGHEST_PORT:
            return int(typed)
    raise typer.BadParameter(f"{typed!r} is not a port. Choose a number from 0 to {HIGHEST_PORT}.")


@app.command()
def serve(
    host: Annotated[
        str | None, typer.Option(metavar="H", help="The address to listen on. Default: 127.0.0.1.")
    ] = None,
    telnet: Annotated[
        int | None, typer.Option(metavar="PORT", parser=_port, help="The telnet port. Default: 2323.")
    ] = None,
    ssh: Annotated[
        int | None, typer.Option(metavar="PORT", parser=_port, help="The SSH port. Default: 2222.")
    ] = None,
    node: Annotated[str | None, typer.Option(metavar="NAME", help="This node's name in WHO.")] = None,
    state: StateOption = None,
    config: ConfigOption = None,
) -> None:
    """Take calls by telnet and SSH until Ctrl-C."""
    if host is not None and not host.strip():  # The system would take that for every address.
        raise SetupError("--host needs an address: 127.0.0.1, or 0.0.0.0 to let others in.")
    site = find_site(state, config, create=True)
    flags = {"host": host, "telnet_port": telnet, "ssh_port": ssh}
    site.layers.flags = {f"server.{name}": value for name, value in flags.items() if value is not None}
    log_to(logging.StreamHandler())
    name = node and clean(node)
    run(_serve(site, name, given_flags(telnet=telnet, ssh=ssh, node=name)))


async def _open_node(site: Site) -> Node:
    return await Node.open(site.state, Settings(), SystemClock(), site.config, site.layers.flags)


async def _serve(site: Site, name: str | None, flags: tuple[str, ...]) -> None:
    from door.net.listener import Listeners

    stop = asyncio.Event()
    _on_stop_signal(stop.set)
    node = await _open_node(site)
    node.shutdown.on_finish = stop.set
    node.config.watchers.append(lambda: _allow_open_files(node))
    _allow_open_files(node)
    server = node.settings.server
    reception = Reception(node)
    listeners = Listeners(reception)
    try:
        await _refuse_damage(node, site.state / DATABASE)
        telnet = await listeners.open_telnet(server.host, server.telnet_port)
        ssh = await listeners.open_ssh(server.host, server.ssh_port, site.state)
        # Holding the port proves that the last node of this name has gone.
        await node.start(name or f"{socket.gethostname()}:{telnet}")
        _print_directions(server.host, telnet, ssh, site.command("serve", "--host", "0.0.0.0", *flags))
        if not await node.accounts.any_sysop():
            add_sysop = site.command("user", "add", "NAME", "--sysop")
            print(f"There is no sysop yet. To make one:\n  {add_sysop}")
        print(f"pokerdoor is ready, with its state in {site.state}. Ctrl-C stops it.", flush=True)
        await stop.wait()
    finally:
        reception.close()
        await listeners.close()
        await node.close()
    print("pokerdoor has stopped.")


async def _refuse_damage(node: Node, database: Path) -> None:
    """A bad page shows only when it is read, which could be hours into the night's play."""
    for problem in await node.store.problems():
        if problem.startswith(DAMAGE):
            raise SetupError(f"The database {database} is damaged: restore it from a backup.")
        log.warning("%s", problem)


def _print_directions(host: str, telnet: int, ssh: int, serve_to_all: str) -> None:
    address = "localhost" if host in ("0.0.0.0", "::", "") else host
    print(f"To call in:\n  telnet {address} {telnet}\n  ssh -p {ssh} YOURNAME@{address}")
    if address != host:
        print("Friends use this machine's name or address in place of localhost.")
    elif host in ("127.0.0.1", "::1", "localhost"):
        print(f"Only this machine can call. To let friends in:\n  {serve_to_all}")


def _allow_open_files(node: Node) -> None:
    if sys.platform != "win32":
        import resource

        wanted = node.settings.limits.connections + 256
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < most:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _on_stop_signal(callback: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number is None or (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):
            continue  # Windows has no SIGHUP, and nohup asks us to outlive it.
        try:
            loop.add_signal_handler(number, callback)
        except NotImplementedError:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))


@app.command()
def play(state: StateOption = None, config: ConfigOption = None) -> None:
    """Log in on this terminal, as a node of its own. No server is needed."""
    site = find_site(state, config, create=True)
    log_to(logging.FileHandler(site.state / LOG_FILE, encoding="utf-8", delay=True))
    run(_play(site))


async def _play(site: Site) -> None:
    node = await _open_node(site)
    reception = Reception(node)
    node.shutdown.on_finish = reception.close
    try:
        await node.start()
        _on_stop_signal(reception.close)
        await serve_stdio(reception)
    finally:
        await node.close()

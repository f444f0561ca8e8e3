"""`pokerdoor serve` and `pokerdoor play`."""

import asyncio
import logging
import shlex
import shutil
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from msgspec import structs

from commands.cli.options import ConfigOption, Site, StateOption, find_site, log_to, run
from commands.visit import Reception
from door.clock import SystemClock
from door.net.stdio import serve_stdio
from door.services.node import Node
from door.text import clean

app = typer.Typer()

LOG_FILE = "pokerdoor.log"


@app.command()
def serve(
    host: Annotated[
        str | None, typer.Option(metavar="H", help="The address to listen on. Default: 127.0.0.1.")
    ] = None,
    telnet: Annotated[
        int | None, typer.Option(metavar="PORT", help="The telnet port. Default: 2323.")
    ] = None,
    ssh: Annotated[int | None, typer.Option(metavar="PORT", help="The SSH port. Default: 2222.")] = None,
    node: Annotated[str | None, typer.Option(metavar="NAME", help="This node's name in WHO.")] = None,
    state: StateOption = None,
    config: ConfigOption = None,
) -> None:
    """Take calls by telnet and SSH until Ctrl-C."""
    site = find_site(state, config)
    flags = {"host": host, "telnet_port": telnet, "ssh_port": ssh}
    server = structs.replace(site.settings.server, **{k: v for k, v in flags.items() if v is not None})
    site = site._replace(settings=structs.replace(site.settings, server=server))
    log_to(logging.StreamHandler())
    _allow_open_files(site.settings.limits.connections + 256)
    run(_serve(site, node and clean(node), state is not None))


async def _serve(site: Site, name: str | None, state_given: bool) -> None:
    from door.net.listener import Listeners

    stop = asyncio.Event()
    _on_stop_signal(stop.set)
    server = site.settings.server
    node = await Node.open(site.state, site.settings, SystemClock())
    reception = Reception(node)
    listeners = Listeners(reception)
    try:
        telnet = await listeners.open_telnet(server.host, server.telnet_port)
        ssh = await listeners.open_ssh(server.host, server.ssh_port, site.state)
        # Holding the port proves that the last node of this name has gone.
        await node.start(name or f"{socket.gethostname()}:{telnet}")
        _print_directions(server.host, telnet, ssh)
        if not await node.accounts.any_sysop():
            folder = f" --state {shlex.quote(str(site.state))}" if state_given else ""
            print(f"There is no sysop yet. To make one:\n  {_program()} user add NAME --sysop{folder}")
        print(f"pokerdoor is ready, with its state in {site.state}. Ctrl-C stops it.", flush=True)
        await stop.wait()
    finally:
        reception.close()
        await listeners.close()
        await node.close()
    print("pokerdoor has stopped.")


def _print_directions(host: str, telnet: int, ssh: int) -> None:
    address = "localhost" if host in ("0.0.0.0", "::", "") else host
    print(f"To call in:\n  telnet {address} {telnet}\n  ssh -p {ssh} YOURNAME@{address}")
    if address != host:
        print("Friends use this machine's name or address in place of localhost.")
    elif host in ("127.0.0.1", "::1", "localhost"):
        print(f"Only this machine can call. To let friends in:\n  {_program()} serve --host 0.0.0.0")


def _program() -> str:
    """The command as it can be typed from here, which after `make run` isn't just its name."""
    path = Path(sys.argv[0])
    if shutil.which("pokerdoor") or path.stem != "pokerdoor":
        return "pokerdoor"
    with suppress(ValueError):
        path = path.relative_to(Path.cwd())
    return shlex.quote(str(path))


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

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
    site = find_site(state, config)
    log_to(logging.FileHandler(site.state / LOG_FILE, encoding="utf-8", delay=True))
    run(_play(site))


async def _play(site: Site) -> None:
    node = await Node.open(site.state, site.settings, SystemClock())
    reception = Reception(node)
    _on_stop_signal(reception.close)
    try:
        await node.start()
        await serve_stdio(reception)
    finally:
        await node.close()

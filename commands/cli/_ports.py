"""Where `serve` listens: its flags, opening the ports, and the directions that it prints."""

import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import typer

from door.errors import SetupError
from door.settings.model import Server, Settings

if TYPE_CHECKING:
    from door.net.listener import Listeners
    from door.services.node import Node

HIGHEST_PORT = 65535
KINDS = ("telnet", "ssh", "rlogin", "telnets", "web")  # as the flags and the settings name them
_EVERY_ADDRESS = ("0.0.0.0", "::")
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class Place(NamedTuple):
    host: str
    port: int
    own: bool  # whether the address is this listener's, rather than server.host

    @property
    def reachable(self) -> str:
        return "localhost" if self.host in _EVERY_ADDRESS else self.host


def read_flag(typed: str) -> tuple[str, int | Literal["off"]]:
    """The address, which may be empty, and the port."""
    if typed.strip().lower() == "off":
        return "", "off"
    host, colon, port = typed.strip().rpartition(":")
    bare = host.removeprefix("[").removesuffix("]").strip()
    # Without brackets, the end of an IPv6 address would be taken for a port.
    if not colon or (bare and (":" not in host or host == f"[{bare}]")):
        with suppress(ValueError):
            if 0 <= int(port) <= HIGHEST_PORT:
                return bare, int(port)
    raise typer.BadParameter(
        f"{typed!r} is not a port. Choose a number from 0 to {HIGHEST_PORT}, off, "
        "or an address and a port, as in 127.0.0.1:2323 or [::1]:2323."
    )


def flag_settings(**flags: str | None) -> dict[str, object]:
    """A port alone leaves the listener's address to the settings."""
    values: dict[str, object] = {}
    for kind, typed in flags.items():
        if typed is not None:
            host, values[f"{kind}_port"] = read_flag(str(typed))
            values[f"{kind}_host"] = host or None
    return values


def metrics_flag(typed: str | None) -> dict[str, object]:
    if typed is None:
        return {}
    host, port = read_flag(typed)
    return {"metrics.listen_port": port} | ({"metrics.listen_host": host} if host else {})


def _wanted(server: Server) -> dict[str, Place]:
    places = {}
    for kind in KINDS:
        host, port = getattr(server, f"{kind}_host"), getattr(server, f"{kind}_port")
        if port != "off":
            places[kind] = Place(host or server.host, port, bool(host))
    if server.https and "web" not in places:
        raise SetupError("HTTPS needs a port for the page: give --web PORT, or server.web_port.")
    if not places:
        raise SetupError(
            "Every listener is off, so nobody could call. Give a port to one of --telnet, --ssh, --rlogin, "
            "--telnets and --web, or in the settings. `pokerdoor door` and `play` need no server."
        )
    return places


async def open_ports(
    listeners: "Listeners", settings: Callable[[], Settings], state: Path
) -> dict[str, Place]:
    """Those that are on, by kind, with the ports that were bound."""
    server = settings().server
    places = _wanted(server)
    for kind, (host, port, own) in places.items():
        match kind:
            case "telnet":
                port = await listeners.open_telnet(host, port)
            case "ssh":
                port = await listeners.open_ssh(host, port, state)
            case "rlogin":
                port = await listeners.open_rlogin(host, port)
            case "telnets":
                port = await listeners.open_telnets(host, port, state, server.tls_cert, server.tls_key)
            case "web":
                port = await listeners.open_web(host, port, settings, state)
        places[kind] = Place(host, port, own)
    return places


async def open_metrics(listeners: "Listeners", node: "Node") -> str | None:
    """Their URL, if they are on. They never follow server.host, so that letting friends in shows nothing."""
    host, port = node.settings.metrics.listen_host, node.settings.metrics.listen_port
    if port == "off":
        return None
    if not host.strip():  # The system might take that for every address.
        raise SetupError("metrics.listen_host needs an address, such as 127.0.0.1.")
    from commands.cli._metrics import NodeMetrics

    metrics = NodeMetrics(node)
    await metrics.start()
    port = await listeners.open_metrics(host, port, metrics.page)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/metrics"


def node_name(places: dict[str, Place]) -> str:
    """Holding the port proves that the last node of this name has gone."""
    host, port, own = next(iter(places.values()))
    return f"{socket.gethostname()}:{f'{host}:' * own}{port}"


def print_directions(places: dict[str, Place], server: Server, serve_to_all: str) -> None:
    if page := places.get("web"):
        host = f"[{page.reachable}]" if ":" in page.reachable else page.reachable
        print(f"To play in a browser:\n  {'https' if server.https else 'http'}://{host}:{page.port}/")
        if server.public_url:
            print(f"  {server.public_url}")
    telnet, ssh = places.get("telnet"), places.get("ssh")
    if telnet or ssh:
        print("To call in:")
    if telnet:
        print(f"  telnet {telnet.reachable} {telnet.port}")
    if ssh:
        print(f"  ssh -p {ssh.port} YOURNAME@{ssh.reachable}")
    shown = [place for place in (page, telnet, ssh) if place]
    if any(place.host in _EVERY_ADDRESS for place in shown):
        print("Friends use this machine's name or address in place of localhost.")
    elif all(place.host in _LOOPBACK for place in places.values()):
        hint = "" if all(place.own for place in places.values()) else f" To let friends in:\n  {serve_to_all}"
        print(f"Only this machine can call.{hint}")
    for kind, protocol in (("rlogin", "RLogin"), ("telnets", "Telnet over TLS")):
        if place := places.get(kind):
            print(f"{protocol} is on port {place.port}{f' of {place.host}' * place.own}.")

"""The ports that a node listens on."""

import asyncio
import errno
import os
import socket
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from door.errors import SetupError
from door.files import data_path
from door.net._accept import take_over
from door.net.certificate import tls_context
from door.net.host import Host
from door.net.host_keys import load_host_keys
from door.net.rlogin import RloginWire
from door.net.ssh import SshWire, server_options
from door.net.switchboard import Switchboard
from door.net.telnet import TelnetWire
from door.net.telnets import TelnetsWire
from door.settings.model import Settings

_LOOP_KEEPS_LISTENING = sys.platform != "win32"  # after an accept fails
_BACKLOG = 1024  # After a restart everybody calls back at once.
_BAD_ADDRESS = "that is not an address of this machine. Use 127.0.0.1, or 0.0.0.0 to let others in"
_CAUSES = {
    errno.EADDRINUSE: "the port is in use. Stop the program that has it, or choose another port",
    errno.EACCES: "no permission to use that port. Choose one above 1023",
    errno.EADDRNOTAVAIL: _BAD_ADDRESS,
    None: _BAD_ADDRESS,
}


class Listeners:
    def __init__(self, host: Host) -> None:
        self._switchboard = Switchboard(host)
        self._servers: list[asyncio.Server] = []
        self._accepting: list[asyncio.Task[None]] = []
        self._closers: list[Callable[[], Awaitable[None]]] = []

    async def open_telnet(self, address: str, port: int) -> int:
        """Returns the port that was bound."""
        return await self._listen("telnet", address, port, lambda: TelnetWire(self._switchboard))

    async def open_ssh(self, address: str, port: int, key_dir: Path) -> int:
        """Returns the port that was bound."""
        options = server_options(await asyncio.to_thread(load_host_keys, key_dir))
        return await self._listen("SSH", address, port, lambda: SshWire(self._switchboard, options))

    async def open_rlogin(self, address: str, port: int) -> int:
        """Returns the port that was bound."""
        return await self._listen("RLogin", address, port, lambda: RloginWire(self._switchboard))

    async def open_telnets(self, address: str, port: int, state: Path, cert: str = "", key: str = "") -> int:
        """Returns the port that was bound."""
        context = await asyncio.to_thread(tls_context, state, cert, key)
        return await self._listen("TLS", address, port, lambda: TelnetsWire(self._switchboard, context))

    async def open_web(self, address: str, port: int, settings: Callable[[], Settings], state: Path) -> int:
        """Returns the port that was bound."""
        from door.net._web import Site  # aiohttp is slow to import
        from door.net._web_files import read_files

        server, context = settings().server, None
        if server.https:
            context = await asyncio.to_thread(tls_context, state, server.tls_cert, server.tls_key)
        files = await asyncio.to_thread(read_files, data_path("web"))
        site = Site(self._switchboard, settings, files, context)
        return await self._listen("the page", address, port, site.wire)

    async def open_metrics(self, address: str, port: int, page: Callable[[], bytes]) -> int:
        """Returns the port that was bound. A scrape is no call, so a full server still answers it."""
        from door.net._metrics_port import MetricsPort

        metrics = MetricsPort(page, self._switchboard.host.clock)
        self._closers.append(metrics.close)
        return await self._listen("the metrics", address, port, metrics.answer)

    def stop_accepting(self) -> None:
        self._switchboard.accepting = False
        for server in self._servers:
            server.close()
        self._servers.clear()
        for task in self._accepting:
            task.cancel()

    async def close(self) -> None:
        """Hang up on everyone. A visit that doesn't end within a few seconds is cancelled."""
        self.stop_accepting()
        await asyncio.gather(*self._accepting, return_exceptions=True)
        await self._switchboard.close()
        for close in self._closers:
            await close()

    async def _listen(
        self, protocol: str, address: str, port: int, answer: Callable[[], asyncio.BaseProtocol]
    ) -> int:
        failure = f"Can't listen for {protocol} on {address} port {port}"
        if not 0 <= port <= 65535:
            raise SetupError(f"{failure}: a port is a number from 0 to 65535.")
        try:
            server = await asyncio.get_running_loop().create_server(
                answer, address, port, backlog=_BACKLOG, start_serving=_LOOP_KEEPS_LISTENING
            )
            if not server.sockets:
                raise SetupError(f"{failure}: {_BAD_ADDRESS}.")
            bound = int(server.sockets[0].getsockname()[1])
            if _LOOP_KEEPS_LISTENING:
                self._servers.append(server)
            else:
                self._accepting += take_over(server, answer, _BACKLOG)
        except (socket.gaierror, ValueError) as error:
            raise SetupError(f"{failure}: {_BAD_ADDRESS}.") from error
        except OSError as error:
            cause = _CAUSES.get(error.errno) or os.strerror(error.errno or 0)
            raise SetupError(f"{failure}: {cause}.") from error
        return bound

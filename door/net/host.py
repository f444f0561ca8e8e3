"""What the transports need from the rest of the door."""

import logging
from typing import Protocol

from door._budget import Budget
from door.net._socket import Socket
from door.net.terminal import Hangup, Rules, Terminal
from door.settings._decor import SiteFile
from door.settings.boards import Board

log = logging.getLogger(__name__)


class Host(Rules, Protocol):
    async def serve(self, terminal: Terminal) -> None:
        """Run a whole visit, from the greeting on."""

    async def serve_socket(self, socket: Socket) -> None:
        """Run a whole visit in the JSON protocol."""

    def protocol_schema(self) -> bytes:
        """That protocol's JSON Schema."""

    def site_file(self, url: str) -> SiteFile | None:
        """A sysop's own picture or sound for the page."""

    def admit(self, address: str) -> None:
        """Raises Refusal for an address that is banned."""

    def bill_address(self, budget: Budget, address: str) -> None:
        """Start counting the work of a caller who has yet to log in."""

    def is_proxy(self, address: str) -> bool: ...

    def boards_at(self, address: str) -> list[Board]: ...

    async def knows(self, name: str) -> bool: ...

    async def check_password(self, name: str, password: str, address: str) -> bool:
        """Includes any delay that earlier wrong passwords have earned."""

    async def accepts_key(self, name: str, fingerprint: str) -> bool: ...


async def run_visit(host: Host, terminal: Terminal) -> None:
    try:
        await host.serve(terminal)
    except Hangup:
        pass
    except Exception:
        log.exception("The %s visit from %s failed", terminal.transport, terminal.address)
        terminal.write_line("Something went wrong on our side, and it has been logged. Please call again.")
    finally:
        terminal.close()

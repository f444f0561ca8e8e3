"""Every open connection of a node, whatever its transport, and the limits on their number."""

import asyncio
import ipaddress
from collections import Counter
from typing import Protocol

from door import _cycles
from door.errors import Code, Refusal
from door.net.host import Host

SHUTDOWN_WAIT_S = 3.0
_FETCHES_PER_PLACE = 6  # A browser opens that many connections to load one page.


class Call(Protocol):
    address: str

    def speaks_for_many(self) -> bool:
        """A proxy or a board, whose callers share its address."""

    def hang_up(self) -> None:
        """End the visit and send what is queued."""

    def abort(self) -> None:
        """Drop the connection and cancel the visit."""


class Switchboard:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.accepting = True
        self.refused: set[Call] = set()  # Still connected, so that they can read why.
        self._calls: set[Call] = set()
        self._places: dict[Call, tuple[str, bool]] = {}  # its address, and whether it only fetches
        self._taken: Counter[tuple[str, bool]] = Counter()
        self._empty = asyncio.Event()
        self._empty.set()

    def admit(self, call: Call, *, fetching: bool = False) -> None:
        """A call that is admitted again gives up its first place, unless it is refused."""
        limits = self.host.limits
        if not self.accepting:
            raise Refusal("The server is shutting down. Please call again later.")
        self.host.admit(call.address)
        if call not in self._calls and len(self._calls) >= limits.connections:
            raise Refusal(
                f"The server is full: the limit is {limits.connections:,} connections.", code=Code.OVER_LIMIT
            )
        per_address = limits.connections_per_address * (_FETCHES_PER_PLACE if fetching else 1)
        place = (call.address, fetching)
        crowded = self._taken[place] >= per_address
        if crowded and not (_is_loopback(call.address) or call.speaks_for_many()):
            raise Refusal(f"Too many connections from your address: the limit is {per_address:,}.")
        self._calls.add(call)
        _cycles.calls.open.add(call)
        self._uncount(call)
        self._places[call] = place
        self._taken[place] += 1
        self._empty.clear()

    def release(self, call: Call) -> None:
        self.refused.discard(call)
        _cycles.calls.end(call)
        if call not in self._calls:
            return
        self._calls.remove(call)
        self._uncount(call)
        if not self._calls:
            self._empty.set()

    def count_as_guest(self, call: Call) -> None:
        """They no longer take one of their address's places."""
        self._uncount(call)

    def _uncount(self, call: Call) -> None:
        if place := self._places.pop(call, None):
            self._taken[place] -= 1
            if not self._taken[place]:
                del self._taken[place]

    async def close(self) -> None:
        for call in list(self.refused):
            call.abort()
        for call in list(self._calls):
            call.hang_up()
        await self._wait_for_calls()
        for call in list(self._calls):
            call.abort()
        await self._wait_for_calls()

    async def _wait_for_calls(self) -> None:
        try:
            await asyncio.wait_for(self._empty.wait(), SHUTDOWN_WAIT_S)
        except TimeoutError:
            return


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False

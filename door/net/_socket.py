"""A WebSocket, as the rest of the door sees one."""

from typing import Protocol

from door._budget import Budget


class Socket(Protocol):
    address: str
    base_url: str  # of the page, as this client reached it, ending in a slash
    flooding: bool  # The last frame was over the rate, and was sent without waiting for earlier replies.

    @property
    def closed(self) -> bool: ...

    async def receive(self) -> str | bytes:
        """The next frame, at no more than the terminal's rate. Raises Hangup once it has closed."""

    def send(self, frame: bytes) -> None:
        """As a text frame. It never waits: a client with too much unread is hung up on."""

    def close(self) -> None:
        """Once what is queued has been sent. A waiting `receive` raises Hangup at once."""

    def charge_to(self, budget: Budget) -> None:
        """It pays for the reading, which waits while it is spent."""

    def count_as_guest(self) -> None:
        """Guests come under limits of their own."""

"""The byte pipe under a terminal."""

from typing import Protocol


class Link(Protocol):
    """No method blocks, and all are harmless once the link is closed.

    In the other direction a link calls its terminal's `receive`, `end_input`, `identify` and `resize`.
    """

    def write(self, data: bytes) -> None: ...

    def queued_bytes(self) -> int:
        """Written, but not yet taken by the caller."""

    def hold_input(self, held: bool) -> None:
        """Stop or resume reading."""

    def hide_input(self, hidden: bool) -> None:
        """Ask a client that echoes for itself to stop or resume, if there is a way to ask."""

    def close(self) -> None:
        """Send what is queued, for a bounded time, and disconnect."""

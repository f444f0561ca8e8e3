"""Which tables other nodes follow. Most are followed only where they are played, and need no notice."""

import time
from collections.abc import Iterable, Mapping

EVERY_TABLE = "*"
RENEW_S = 3  # Each node says again what it follows,
KEPT_S = 10  # as a node that dies can't take it back.


def is_table(stream: str) -> bool:
    return stream.startswith("table:")


class Demand:
    def __init__(self) -> None:
        self._until: dict[str, float] = {}
        self._withheld: dict[str, tuple[int, float]] = {}  # each head, and until when it is kept

    def sift(self, heads: Mapping[str, int]) -> dict[str, int]:
        """Those that another node may want."""
        now, wanted = time.monotonic(), {}
        everything = self._until.get(EVERY_TABLE, 0) > now
        for stream, head in heads.items():
            if everything or not is_table(stream) or self._until.get(stream, 0) > now:
                wanted[stream] = head
            else:
                self._withheld[stream] = head, now + KEPT_S
        return wanted

    def add(self, streams: Iterable[str]) -> dict[str, int]:
        """Returns the heads that were withheld while the request was on its way."""
        asked = dict.fromkeys(streams, time.monotonic() + KEPT_S)
        self._until |= asked
        owed = list(self._withheld) if EVERY_TABLE in asked else asked.keys() & self._withheld.keys()
        return {stream: self._withheld.pop(stream)[0] for stream in owed}

    def tidy(self) -> None:
        now = time.monotonic()
        self._until = {stream: until for stream, until in self._until.items() if until > now}
        self._withheld = {stream: kept for stream, kept in self._withheld.items() if kept[1] > now}

"""A crowded room's lines wait their turn for each listener, so that one write carries several."""

import logging
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from door.clock import Clock
from door.messages.news import Heard
from door.throttle import Throttle

log = logging.getLogger(__name__)

BURST_LINES = 4
LISTENER_WRITES_PER_SECOND = 5  # In a room that talks faster, nobody reads each line as it comes.
ROOM_WRITES_PER_SECOND = 5000
AT_ONCE = 32  # listeners served in one pass of the event loop. A room of no more never holds a line.


@dataclass(frozen=True, slots=True, eq=False)
class HeldLine:
    heard: Heard
    at: float


class Held:
    """What a listener has yet to be shown. To keep the order, `release` it before showing more."""

    __slots__ = ("_show", "lines")

    def __init__(self, show: Callable[[tuple[HeldLine, ...]], None]) -> None:
        self.lines: list[HeldLine] = []
        self._show = show

    def release(self) -> None:
        if self.lines:
            lines, self.lines = tuple(self.lines), []
            self._show(lines)


class Rota:
    """Serves a room's listeners in turn. Nobody waits while the room keeps within its rate of writes."""

    def __init__(self, clock: Clock) -> None:
        self.waiting: OrderedDict[Held, None] = OrderedDict()
        self._clock = clock
        self._throttle = Throttle(clock, 0, ROOM_WRITES_PER_SECOND)
        self._serving = False

    def start(self, listeners: int) -> None:
        self._throttle.burst = listeners * BURST_LINES
        self._throttle.per_second = min(ROOM_WRITES_PER_SECOND, listeners * LISTENER_WRITES_PER_SECOND)
        if not self._serving:
            self._serve()

    def _serve(self) -> None:
        served = 0
        while self.waiting and served < AT_ONCE:
            held, _ = self.waiting.popitem(last=False)
            served += bool(held.lines)  # They may have gone out ahead of something else.
            try:
                held.release()
            except Exception:
                log.exception("a listener failed")
        self._serving = served > 0
        if served:
            self._clock.call_at(self._clock.now() + self._throttle.delay_s(served), self._serve)

"""A printer whose pictures are paid for from its caller's budget."""

from collections.abc import Callable

from door._budget import LONGEST_WAIT_S, Budget
from door.clock import Clock
from door.net.link import Link
from door.net.printer import Printer, Screen

_SLOWED_GAP_S = 0.5
_GAP_PER_COST = 20  # after a whole repaint: some hundredths of a second


class PacedPrinter(Printer):
    """While a picture is held back, all that changes is gathered into the next."""

    def __init__(
        self,
        link: Link,
        screen: Screen,
        typed: Callable[[], tuple[str, int]],
        sent: Callable[[], None],
        budget: Budget,
        clock: Clock,
    ) -> None:
        super().__init__(link, screen, typed, sent)
        self.repainting = False  # The caller has asked for it, by a key or a resize.
        self._budget = budget
        self._clock = clock
        self._rested_at = 0.0

    def _flush(self) -> None:
        # A picture that only others have changed is their doing, and is mostly drawn once for a crowd.
        if self.full is None or self.closed or not (self.repainting or self._budget.stepped):
            Printer._flush(self)
            return
        now = self._clock.now()
        delay_s = self._budget.delay_s()
        delay_s = max(delay_s, _SLOWED_GAP_S) if delay_s else self._rested_at - now
        if delay_s > 0:
            self._clock.call_at(now + min(delay_s, LONGEST_WAIT_S), self._paint)
        else:
            self._paint()

    def _paint(self) -> None:
        began = self._budget.meter()
        super()._flush()
        self._budget.charge(cost_s := self._budget.meter() - began)
        self._budget.stepped = False
        self._rested_at = self._clock.now() + cost_s * _GAP_PER_COST if self.repainting else 0.0
        self.repainting = False

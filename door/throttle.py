"""A token bucket that slows a caller down instead of dropping what they send."""

from door.clock import Clock


class Throttle:
    """`burst` and `per_second` may be changed at any time."""

    def __init__(self, clock: Clock, burst: float, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self._clock = clock
        self._spent = 0.0
        self._counted_at = clock.now()

    def delay_s(self, tokens: float = 1) -> float:
        """Take tokens, and say how long to wait before using them."""
        now = self._clock.now()
        spent = self._spent
        if now > self._counted_at:  # The clock can be set back.
            spent -= (now - self._counted_at) * self.per_second
        self._counted_at = now
        self._spent = spent = spent + tokens if spent > 0 else tokens
        return (spent - self.burst) / self.per_second if spent > self.burst else 0.0

    def spent(self) -> float:
        """The tokens that have yet to be earned back."""
        self.delay_s(0)
        return self._spent

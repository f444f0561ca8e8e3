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
        earned = max(0.0, now - self._counted_at) * self.per_second  # The clock can be set back.
        self._counted_at = now
        self._spent = max(0.0, self._spent - earned) + tokens
        return max(0.0, self._spent - self.burst) / self.per_second

    def spent(self) -> float:
        """The tokens that have yet to be earned back."""
        self.delay_s(0)
        return self._spent

"""The limit on idle callers."""

from commands.caller import Caller
from door.clock import Timer
from door.words import count


class IdleWatch:
    """Hangs up on a caller who types nothing for too long. A line only notes the time, so it is cheap."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._clock = caller.node.clock
        self._active_at = self._clock.now()
        self._timer: Timer | None = None
        self._check()

    def touch(self) -> None:
        self._active_at = self._clock.now()

    def _check(self) -> None:
        minutes = self._caller.node.settings.limits.idle_minutes
        due_at = self._active_at + minutes * 60
        if self._clock.now() < due_at:
            self._timer = self._clock.call_at(due_at, self._check)
        else:
            self._caller.hang_up(f"You have been idle for the limit of {count(minutes, 'minute')}. Goodbye.")

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

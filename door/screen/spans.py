"""Lengths of time, in words."""

from door.screen.words import count

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def time_span(seconds: int) -> str:
    """The two largest units, as in "1 hour 30 minutes"."""
    parts: list[str] = []
    for unit, size in _UNITS:
        number, seconds = divmod(seconds, size)
        if number or parts:
            parts.append(count(number, unit) if number else "")
    return " ".join(parts[:2]).strip() or "0 seconds"

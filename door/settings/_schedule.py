"""The tournaments that the house holds every day or every week."""

import re
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct, structs

from door.settings.scalars import MOST_CHIPS, shown

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAILY = "daily"


class ScheduledTournament(Struct, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=30)]
    day: str  # "daily", or a day of the week; lower case once read
    at: str
    opens_minutes: Annotated[int, Meta(ge=1, le=10_080)] = 720  # for entries, before the start
    game: str = "holdem"
    buy_in: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] = 100
    bounty: Annotated[int, Meta(ge=0, le=MOST_CHIPS)] = 0
    blinds: str = "standard"
    prizes: str = "standard"
    entrants: Annotated[int, Meta(ge=2, le=1000)] = 1000
    late: Annotated[int, Meta(ge=0, le=20)] = 0
    reentry: Annotated[int, Meta(ge=0, le=10)] = 0

    def __post_init__(self) -> None:
        structs.force_setattr(self, "day", self.day.lower())
        if not self.name.isprintable():
            raise ValueError("name must be printable text")
        if self.day not in (DAILY, *DAYS):
            raise ValueError(f'day must be "daily" or a day such as "friday", not {shown(self.day)}')
        if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", self.at):
            raise ValueError(f'at must be a time of day such as "20:00", not {shown(self.at)}')
        if self.reentry and not self.late:
            raise ValueError("reentry works only while late entry is open, and late is 0")

    def next_start(self, now: float, zone: str) -> float:
        """By the clock on the wall, so it keeps its hour when summer time begins or ends."""
        where, (hour, minute) = ZoneInfo(zone), map(int, self.at.split(":"))
        today = datetime.fromtimestamp(now, where).date()
        days = (today + timedelta(ahead) for ahead in range(8))
        starts = (
            datetime.combine(day, time(hour, minute), where).timestamp()
            for day in days
            if self.day in (DAILY, DAYS[day.weekday()])
        )
        return next(start for start in starts if start > now)


def check_schedule(schedule: Iterable[ScheduledTournament]) -> None:
    seen = set()
    for each in schedule:
        if each.name.casefold() in seen:
            raise ValueError(
                f"scheduled_tournaments: two are named {shown(each.name)}; give each its own name"
            )
        seen.add(each.name.casefold())


def check_zone(zone: str) -> None:
    try:
        ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"zone must be a time zone such as Europe/London, not {shown(zone)}") from None

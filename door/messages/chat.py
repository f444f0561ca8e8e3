"""What callers say and do to each other."""

from door.games.contract import Event, Player


class Said(Event, frozen=True):
    player: Player
    text: str


class Arrived(Event, frozen=True):
    player: Player


class Departed(Event, frozen=True):
    player: Player
    dropped: bool = False


ALL: tuple[type[Event], ...] = (Said, Arrived, Departed)

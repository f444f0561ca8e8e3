"""Events of the pub, as opposed to a game's."""

from door.games.contract import Event, Player


class Said(Event, frozen=True):
    player: Player
    text: str


class Arrived(Event, frozen=True):
    player: Player


class Departed(Event, frozen=True):
    player: Player
    dropped: bool = False


class Replaced(Event, frozen=True):
    """The connection with this token must give way to a newer one."""

    token: str


class Verifying(Event, frozen=True):
    """Calls on the nodes to audit a hand. Callers see nothing of it."""

    table_id: int


class VoidAlert(Event, frozen=True):
    """For the sysops."""

    table_number: int
    hand_id: int | None
    reason: str


ALL: tuple[type[Event], ...] = (Said, Arrived, Departed, Replaced, Verifying, VoidAlert)

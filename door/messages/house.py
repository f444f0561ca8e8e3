"""What the house tells its callers, its sysops and its other nodes."""

from door.games.contract import Event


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


ALL: tuple[type[Event], ...] = (Replaced, Verifying, VoidAlert)

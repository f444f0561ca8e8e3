"""What the house tells its callers, its sysops and its other nodes."""

from door.games.contract import Closed, Event, Left
from door.messages.chat import Ejection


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


class SeatLost(Event, frozen=True):
    """Kept for the caller's next login, in case they didn't see it."""

    table_number: int
    practice: bool
    cause: Left | Closed


class SeatsRead(Event, frozen=True):
    """The caller has seen every `SeatLost` before this."""


class Notice(Event, frozen=True):
    """A line from the house, for whoever follows its stream."""

    text: str


class Kicked(Event, frozen=True):
    """The connection with this token is hung up on."""

    token: str
    farewell: str
    how: Ejection


class RoleChanged(Event, frozen=True):
    """Posted among the sysops' alerts, so that it is plain which of them the caller may see."""

    player: int
    sysop: bool


class SanctionsChanged(Event, frozen=True):
    """Calls on the nodes to read the bans and mutes again."""


class SettingsChanged(Event, frozen=True):
    """Calls on the nodes to read the stored settings again."""


class Reload(Event, frozen=True):
    """Calls on the other nodes to read their files again, as this one has."""

    node_id: int


class ShutdownOrdered(Event, frozen=True):
    at: float


class ShutdownCancelled(Event, frozen=True):
    pass


ALL: tuple[type[Event], ...] = (
    Replaced,
    Verifying,
    VoidAlert,
    SeatLost,
    SeatsRead,
    Notice,
    Kicked,
    RoleChanged,
    SanctionsChanged,
    SettingsChanged,
    Reload,
    ShutdownOrdered,
    ShutdownCancelled,
)

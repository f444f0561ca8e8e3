"""What the house tells its callers, its sysops and its other nodes."""

from door.games.contract import Closed, Event, Left, Player
from door.messages.chat import Ejection


class Replaced(Event, frozen=True, tag="house.replaced"):
    """The connection with this token must give way to a newer one."""

    token: str


class Verifying(Event, frozen=True, tag="house.verifying"):
    """Calls on the nodes to audit a hand. Callers see nothing of it."""

    table_id: int


class VoidAlert(Event, frozen=True, tag="house.void_alert"):
    """For the sysops."""

    table_number: int
    hand_id: int | None
    reason: str


class SeatLost(Event, frozen=True, tag="house.seat_lost"):
    """Kept for the caller's next login, in case they didn't see it."""

    table_number: int
    practice: bool
    cause: Left | Closed


class SeatsRead(Event, frozen=True, tag="house.seats_read"):
    """The caller has seen every `SeatLost` before this."""


class Notice(Event, frozen=True, tag="house.notice"):
    """A line from the house, for whoever follows its stream."""

    text: str


class Kicked(Event, frozen=True, tag="house.kicked"):
    """The connection with this token is hung up on."""

    token: str
    farewell: str
    how: Ejection


class RoleChanged(Event, frozen=True, tag="house.role_changed"):
    """Posted among the sysops' alerts, so that it is plain which of them the caller may see."""

    player: int
    sysop: bool


class Renamed(Event, frozen=True, tag="house.renamed"):
    """Calls on the nodes to change the name in the lines of chat that they hold."""

    player: Player
    old: str
    deleted: bool = False


class SanctionsChanged(Event, frozen=True, tag="house.sanctions_changed"):
    """Calls on the nodes to read the bans and mutes again."""


class SettingsChanged(Event, frozen=True, tag="house.settings_changed"):
    """Calls on the nodes to read the stored settings again."""


class Reload(Event, frozen=True, tag="house.reload"):
    """Calls on the other nodes to read their files again, as this one has."""

    node_id: int


class ShutdownOrdered(Event, frozen=True, tag="house.shutdown_ordered"):
    at: float


class ShutdownCancelled(Event, frozen=True, tag="house.shutdown_cancelled"):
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
    Renamed,
    SanctionsChanged,
    SettingsChanged,
    Reload,
    ShutdownOrdered,
    ShutdownCancelled,
)

"""What everyone may know of the room: its open tables, its leaders and its news."""

from door.services.lobby._lobby import Lobby, Onlooker
from door.services.lobby._seasons import Leaders, Seasons

__all__ = ["Leaders", "Lobby", "Onlooker", "Seasons"]

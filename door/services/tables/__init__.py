"""Tables of any game: changing them, keeping them moving, auditing their hands and reading them back."""

from door.services.tables._auditor import Auditor
from door.services.tables._check import problems
from door.services.tables._games import GameParts, GameRecord, GameService
from door.services.tables._limits import GuestStrayed, Limits
from door.services.tables._lost_seats import LostSeats, takes_seat
from door.services.tables._records import PastHand, Records
from door.services.tables._refusals import NoSuchTable, TableClosed
from door.services.tables._runner import Runner
from door.services.tables._steps import FinishedHand, Live, Step
from door.services.tables._tables import Tables, Take

__all__ = [
    "Auditor",
    "FinishedHand",
    "GameParts",
    "GameRecord",
    "GameService",
    "GuestStrayed",
    "Limits",
    "Live",
    "LostSeats",
    "NoSuchTable",
    "PastHand",
    "Records",
    "Runner",
    "Step",
    "TableClosed",
    "Tables",
    "Take",
    "problems",
    "takes_seat",
]

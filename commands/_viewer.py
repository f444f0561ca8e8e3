"""What the display and its picture need of their caller."""

from typing import Protocol

from commands.tutoring import Tutor
from door.games.contract import Player
from door.net.terminal import Terminal
from door.services.node import Node
from door.session import FollowedTable, Session


class Viewer(Protocol):
    node: Node
    terminal: Terminal
    session: Session

    @property
    def player(self) -> Player: ...

    def tutor(self, table: FollowedTable) -> Tutor: ...

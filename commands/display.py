"""How one caller's screen looks."""

from typing import TYPE_CHECKING

from door.net.terminal import Terminal
from door.services.node import Node

if TYPE_CHECKING:
    from commands.caller import Caller


def show_welcome(node: Node, terminal: Terminal) -> None:
    pass


class Display:
    def __init__(self, caller: "Caller") -> None:
        self._caller = caller

    async def start(self) -> None:
        pass

    def stop(self) -> None:
        pass

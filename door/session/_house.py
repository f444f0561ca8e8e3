"""What the house tells one person, and does to them."""

from collections.abc import Sequence

from door.games.contract import Event, Player
from door.messages.chat import Ejection
from door.messages.house import Kicked, Notice, Replaced, RoleChanged, VoidAlert
from door.messages.news import Motd
from door.services.node import Node
from door.services.runtime import HOUSE, SYSOPS, inbox
from door.session._news import Ended, Sink


class HouseNotices:
    def __init__(self, node: Node, player: Player, token: str, send: Sink) -> None:
        self._node = node
        self._player = player
        self.token = token
        self._send = send
        self._streams = [inbox(player.id), HOUSE]
        self._sysop = False
        self.ended = False
        self.ejected: Ejection | None = None  # either this node or the sysop's may be first to log them out

    async def start(self, *, sysop: bool) -> None:
        node = self._node
        self._sysop = sysop
        await node.feed.follow_from_now(self._streams, self._hear)
        await node.feed.follow_from_now([SYSOPS], self._overhear)
        if sysop:  # They may have been demoted since their password was checked.
            self._sysop = await node.accounts.is_sysop(self._player.id) and self._sysop

    async def greet(self) -> None:
        if motd := await self._node.admin.motd():
            self._send(Motd(motd))
        self._node.shutdown.listeners[self._warn] = None
        self._node.shutdown.hours.leavers[self._leave] = None
        if status := self._node.shutdown.status():
            self._warn(status)

    def stop(self) -> None:
        for stream in self._streams:
            self._node.feed.unfollow(stream, self._hear)
        self._node.feed.unfollow(SYSOPS, self._overhear)
        self._node.shutdown.listeners.pop(self._warn, None)
        self._node.shutdown.hours.leavers.pop(self._leave, None)

    def _leave(self, farewell: str) -> None:
        if not (self._sysop or self.ended):
            self.ended = True  # but not ejected: the others see an ordinary logoff
            self._send(Ended(Kicked(self.token, farewell, "disconnected")))

    def _warn(self, text: str) -> None:
        self._send(Notice(text))

    def _hear(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Replaced(self.token) | Kicked(self.token):
                    self.ended = True
                    self.ejected = event.how if isinstance(event, Kicked) else None
                    self._send(Ended(event))
                case Notice():
                    self._send(event)

    def _overhear(self, events: Sequence[Event]) -> None:
        """Everyone follows the sysops' stream, so that a promotion holds at once."""
        for event in events:
            match event:
                case RoleChanged(self._player.id, sysop):
                    self._sysop = sysop
                    self._send(event)
                case VoidAlert() | Notice() if self._sysop:
                    self._send(event)

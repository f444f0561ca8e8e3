"""What the house tells one caller, and does to them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from door.games.contract import Event
from door.messages.chat import Ejection
from door.messages.house import Kicked, Notice, Replaced, RoleChanged, VoidAlert
from door.screen.marks import Style, styled
from door.services.feed import HOUSE, SYSOPS, inbox

if TYPE_CHECKING:
    from commands.caller import Caller


def motd_line(text: str) -> str:
    return f"{styled(Style.HEADING, 'Message of the day:')} {text}"


class Notices:
    def __init__(self, caller: "Caller", token: str) -> None:
        self._caller = caller
        self._token = token
        self._streams = [inbox(caller.player.id), HOUSE]
        self._sysop = False
        self.ejected: Ejection | None = None  # either this node or the sysop's may be first to log them out

    async def start(self, *, sysop: bool) -> None:
        node = self._caller.node
        self._sysop = sysop
        await node.feed.follow_from_now(self._streams, self._hear)
        await node.feed.follow_from_now([SYSOPS], self._overhear)
        if sysop:  # They may have been demoted since their password was checked.
            self._sysop = await node.accounts.is_sysop(self._caller.player.id) and self._sysop

    async def greet(self) -> None:
        node = self._caller.node
        if motd := await node.office.motd():
            self._caller.say(motd_line(motd))
        node.shutdown.listeners[self._warn] = None
        if status := node.shutdown.status():
            self._warn(status)

    def stop(self) -> None:
        node = self._caller.node
        for stream in self._streams:
            node.feed.unfollow(stream, self._hear)
        node.feed.unfollow(SYSOPS, self._overhear)
        node.shutdown.listeners.pop(self._warn, None)

    def _warn(self, text: str) -> None:
        self._caller.say(styled(Style.WARNING, text))

    def _hear(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Replaced(self._token):
                    self._caller.hang_up("You have logged in from somewhere else, so this line is closed.")
                case Kicked(self._token, farewell, how):
                    self.ejected = how
                    self._caller.hang_up(farewell)
                case Notice(text):
                    self._warn(text)

    def _overhear(self, events: Sequence[Event]) -> None:
        """Every caller follows the sysops' stream, so that a promotion holds at once."""
        for event in events:
            match event:
                case RoleChanged(self._caller.player.id, sysop):
                    self._sysop = sysop
                    self._warn(
                        "You are now a sysop. HELP lists your commands."
                        if sysop
                        else "You are no longer a sysop."
                    )
                case VoidAlert(number, hand_id, reason) if self._sysop:
                    hand = f", with hand {hand_id}" if hand_id else ""
                    self._warn(f"Sysop alert: table {number} was voided{hand}: {reason}.")
                case Notice(text) if self._sysop:
                    self._warn(text)

"""What the house tells one caller, and does to them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from door.games.contract import Event
from door.messages.house import Replaced, VoidAlert
from door.screen.marks import Style, styled
from door.services.feed import SYSOPS, inbox

if TYPE_CHECKING:
    from commands.caller import Caller


class Notices:
    def __init__(self, caller: "Caller", token: str) -> None:
        self._caller = caller
        self._token = token
        self._streams = [inbox(caller.player.id)]

    async def start(self, *, sysop: bool) -> None:
        if sysop:
            self._streams.append(SYSOPS)
        await self._caller.node.feed.follow_from_now(self._streams, self._hear)

    def stop(self) -> None:
        for stream in self._streams:
            self._caller.node.feed.unfollow(stream, self._hear)

    def _hear(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Replaced(self._token):
                    self._caller.hang_up("You have logged in from somewhere else, so this line is closed.")
                case VoidAlert(number, hand_id, reason):
                    hand = f", with hand {hand_id}" if hand_id else ""
                    alert = f"Sysop alert: table {number} was voided{hand}: {reason}."
                    self._caller.say(styled(Style.WARNING, alert))

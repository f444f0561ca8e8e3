"""The chat that reaches one caller."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from door.games.contract import Event
from door.net.throttle import Throttle
from door.screen.chat_lines import chat_text
from door.services.feed import MAIN_CHANNEL

if TYPE_CHECKING:
    from commands.caller import Caller


class Ear:
    def __init__(self, caller: "Caller") -> None:
        self._caller = caller
        self.channel = "#main"
        limits = caller.node.settings.limits
        self.throttle = Throttle(caller.node.clock, limits.chat_burst, limits.chat_per_second)
        self.told_of_limit = False

    async def start(self) -> None:
        """Before the caller is listed as online."""
        await self._caller.node.feed.follow_from_now([MAIN_CHANNEL], self._hear)

    async def greet(self) -> None:
        """Once they are listed: what they have missed."""

    def stop(self) -> None:
        self._caller.node.feed.unfollow(MAIN_CHANNEL, self._hear)

    def note_activity(self) -> None:
        """The caller has typed a line."""

    def enter_table(self, table_id: int, number: int) -> None:
        pass

    def leave_table(self, table_id: int) -> None:
        pass

    def completions(self) -> tuple[list[str], list[str]]:
        """For Tab: the site's actions, and the names of those online."""
        return [], []

    def _hear(self, events: Sequence[Event]) -> None:
        for event in events:
            self._caller.tell(chat_text(event, self._caller.player.id))

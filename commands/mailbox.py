"""The whispers, pages and invitations that reach one caller."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from door.games.contract import Event, Player
from door.messages.chat import Invited, Paged, WhisperWaits
from door.screen.chat_lines import chat_text, whisper_text
from door.services.feed import inbox

if TYPE_CHECKING:
    from commands.caller import Caller


class Mailbox:
    def __init__(self, caller: "Caller", ignored: set[int]) -> None:
        self._caller = caller
        self._ignored = ignored
        self._open = False
        self._taking = asyncio.Lock()  # keeps whispers in order
        self._failed = False
        self.last_sender: Player | None = None

    async def start(self) -> None:
        await self._caller.node.feed.follow_from_now([inbox(self._caller.player.id)], self._hear)

    async def open(self) -> None:
        """Show what has waited, and from now on each whisper as it comes."""
        self._open = True
        await self._deliver(waited=True)

    def stop(self) -> None:
        self._open = False
        self._caller.node.feed.unfollow(inbox(self._caller.player.id), self._hear)

    def retry(self) -> None:
        """If the database was unavailable when a whisper came."""
        if self._failed:
            self._failed = False
            self._caller.node.tasks.spawn(self._deliver(waited=True))

    def _hear(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, WhisperWaits):
                self._caller.node.tasks.spawn(self._deliver(waited=False))
            elif isinstance(event, Paged) and (event.by_sysop or event.player.id not in self._ignored):
                self._caller.tell(chat_text(event), ring=True)
                self.last_sender = event.player
            elif isinstance(event, Invited) and event.player.id not in self._ignored:
                self._caller.tell(chat_text(event))

    def _can_show(self) -> bool:
        return self._open and not self._caller.terminal.closed

    async def _deliver(self, *, waited: bool) -> None:
        caller, node = self._caller, self._caller.node
        async with self._taking:
            if not self._can_show():
                return
            try:
                whispers = await node.chat.whispers.take(caller.player.id)
            except Exception:
                self._failed = True
                raise
            if whispers and not self._can_show():
                await node.chat.whispers.put_back(caller.player.id, whispers)
                return
            for whisper in whispers:
                if whisper.by_sysop or whisper.sender.id not in self._ignored:
                    self.last_sender = whisper.sender
                    waited_s = node.clock.now() - whisper.at if waited else None
                    caller.tell(whisper_text(whisper.sender.name, whisper.text, waited_s), at=whisper.at)

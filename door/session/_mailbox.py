"""The whispers, pages and invitations that reach one person."""

import asyncio
from collections.abc import Callable, Sequence

from door.games.contract import Event, Player
from door.messages.chat import Invited, Paged, WhisperWaits
from door.messages.news import Heard, Whispered
from door.services.node import Node
from door.services.runtime import inbox
from door.session._news import Sink


class Mailbox:
    def __init__(
        self, node: Node, player: Player, ignored: set[int], send: Sink, connected: Callable[[], bool]
    ) -> None:
        self._node = node
        self._player = player.id
        self._ignored = ignored
        self._send = send
        self._connected = connected
        self._open = False
        self._taking = asyncio.Lock()  # keeps whispers in order
        self._failed = False
        self.last_sender: Player | None = None

    async def start(self) -> None:
        await self._node.feed.follow_from_now([inbox(self._player)], self._hear)

    async def open(self) -> None:
        """Deliver what has waited, and from now on each whisper as it comes."""
        self._open = True
        await self._deliver(waited=True)

    def stop(self) -> None:
        self._open = False
        self._node.feed.unfollow(inbox(self._player), self._hear)

    def retry(self) -> None:
        """If the database was unavailable when a whisper came."""
        if self._failed:
            self._failed = False
            self._node.tasks.spawn(self._deliver(waited=True))

    def _hear(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, WhisperWaits):
                self._node.tasks.spawn(self._deliver(waited=False))
            elif isinstance(event, Paged) and (event.by_sysop or event.player.id not in self._ignored):
                self._send(Heard(event))
                self.last_sender = event.player
            elif isinstance(event, Invited) and event.player.id not in self._ignored:
                self._send(Heard(event))

    def _can_deliver(self) -> bool:
        return self._open and self._connected()

    async def _deliver(self, *, waited: bool) -> None:
        node = self._node
        async with self._taking:
            if not self._can_deliver():
                return
            try:
                whispers = await node.chat.whispers.take(self._player)
            except Exception:
                self._failed = True
                raise
            if whispers and not self._can_deliver():
                await node.chat.whispers.put_back(self._player, whispers)
                return
            for whisper in whispers:
                if whisper.by_sysop or whisper.sender.id not in self._ignored:
                    self.last_sender = whisper.sender
                    waited_s = node.clock.now() - whisper.at if waited else None
                    self._send(Whispered(whisper.sender, whisper.text, whisper.at, waited_s))

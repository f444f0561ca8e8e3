"""The whispers, pages and invitations that reach one person."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any

from door.games.contract import Event, Player
from door.messages.chat import Invited, Paged, WhisperWaits
from door.messages.news import Heard, Whispered
from door.services.chat._mail import Letter, MailHeld, MailReader
from door.services.node import Node
from door.services.runtime import inbox
from door.session._news import Sink
from door.store.errors import Unavailable
from door.store.whispers import Whisper

LEAVING_S = 10  # What was sent this long ago has left the node, unless the line is all but dead.
RETRY_S = 3


class Mailbox:
    def __init__(
        self, node: Node, player: Player, ignored: set[int], send: Sink, connected: Callable[[], bool]
    ) -> None:
        self._node = node
        self._player = player.id
        self._ignored = ignored
        self._send = send
        self._connected = connected
        self._reader = MailReader(node.store, node.feed, node.id, player.id)
        self._open = False
        self._reading = asyncio.Lock()  # keeps the mail in order
        self._failed = False
        self._leaving = 0  # letters that were sent too lately to mark as read
        self.last_sender: Player | None = None

    async def start(self) -> None:
        await self._reader.start()
        await self._node.feed.follow_from_now([inbox(self._player)], self._hear)

    async def open(self) -> None:
        """Deliver what has waited, and from now on each letter as it comes."""
        self._open = True
        await self._deliver(waited=True)

    def stop(self) -> None:
        was_open, self._open = self._open, False
        self._node.feed.unfollow(inbox(self._player), self._hear)
        if was_open:
            self._node.tasks.spawn(self._mark_read())

    def take_back(self) -> None:
        """Before `stop`, if what was sent may never have been passed on. It waits for their next login."""
        self._reader.take_back()

    def retry(self) -> None:
        """If the mail was held, or the database unavailable, when a letter came."""
        if self._failed:
            self._failed = False
            self._node.tasks.spawn(self._deliver(waited=True))

    def _hear(self, events: Sequence[Event]) -> None:
        if any(isinstance(event, WhisperWaits | Paged | Invited) for event in events):
            self._node.tasks.spawn(self._deliver(waited=False))

    def _can_deliver(self) -> bool:
        return self._open and self._connected()

    async def _deliver(self, *, waited: bool) -> None:
        async with self._reading:
            if not self._can_deliver():
                return
            try:
                letters = await self._reader.collect()
            except MailHeld:
                self._retry_soon()
                return
            except Exception:
                self._retry_soon()
                raise
            if not self._can_deliver():
                return
            self._reader.shown(letters)
            self._leaving += len(letters)
            if letters or (self._reader.may_hold and not self._leaving):
                self._after(LEAVING_S, partial(self._have_left, len(letters)))
            for letter in letters:
                self._show(letter, waited=waited)

    def _show(self, letter: Letter, *, waited: bool) -> None:
        match letter.content:
            case Whisper(_, sender, at, text, by_sysop) if by_sysop or sender.id not in self._ignored:
                self.last_sender = sender
                self._send(Whispered(sender, text, at, self._node.clock.now() - at if waited else None))
            case Paged() as page if page.by_sysop or page.player.id not in self._ignored:
                self.last_sender = page.player
                self._send(Heard(page, earlier_at=letter.at if waited else None))
            case Invited() as invitation if invitation.player.id not in self._ignored:
                self._send(Heard(invitation, earlier_at=letter.at if waited else None))

    def _retry_soon(self) -> None:
        if not self._failed:
            self._failed = True
            self._node.clock.call_at(self._node.clock.now() + RETRY_S, self.retry)

    def _after(self, seconds: float, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        node = self._node
        node.clock.call_at(node.clock.now() + seconds, lambda: node.tasks.spawn(work()))

    async def _have_left(self, letters: int) -> None:
        self._leaving -= letters
        await self._mark_read()

    async def _mark_read(self) -> None:
        async with self._reading:
            if not self._reader.may_hold:
                return
            try:
                await self._reader.mark_read(keeping=self._leaving if self._open else 0)
            except Unavailable:
                self._after(RETRY_S, self._mark_read)
                raise
            if not self._open:
                await self._reader.hand_over()

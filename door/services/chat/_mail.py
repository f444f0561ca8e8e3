"""One connection's reading of its caller's whispers, pages and invitations.

Mail is shown first, and marked as read only once it has had time to leave the node: so a crash may repeat it,
but can't lose it. Meanwhile the connection holds the mail, so that no other of that caller's shows it too.
A hold ends with its node.
"""

from collections.abc import Sequence
from contextlib import suppress
from heapq import merge
from itertools import count
from typing import NamedTuple

from msgspec import DecodeError

from door.messages.chat import Invited, Paged, WhisperWaits
from door.services.accounts import name_key
from door.services.runtime import Feed, inbox
from door.store._mail import holder_on
from door.store.errors import Unavailable
from door.store.store import Store
from door.store.whispers import Whisper

_serials = count()


class Letter(NamedTuple):
    at: float
    content: Whisper | Paged | Invited
    seq: int = 0  # in the inbox, where a whisper isn't


class MailHeld(Exception):
    """Something waits, but another connection holds the mail."""


class MailReader:
    """One call at a time."""

    def __init__(self, store: Store, feed: Feed, node_id: int, player: int) -> None:
        self._store = store
        self._mail = store.chat.mail
        self._feed = feed
        self._player = player
        self._inbox = inbox(player)
        self._holder = holder_on(node_id, next(_serials))
        self._holding = False
        self._seq = 0  # The inbox has nothing to show up to here.
        self._unmarked: list[Letter] = []
        self.may_hold = False  # A commit that seemed to fail may have taken effect.

    async def start(self) -> None:
        """Before the caller is listed. With no place kept yet, their inbox's old posts count as read."""
        if await self._mail.read_to(self._player) is None:
            heads = await self._store.streams.heads([self._inbox])
            await self._mail.mark_read(self._player, heads[self._inbox])

    async def collect(self) -> list[Letter]:
        """What is new, oldest first. Pass it to `shown`, or leave it for the next connection."""
        if not self._holding:
            if not await self._unread():
                return []
            self.may_hold = True
            self._holding = await self._mail.hold(self._player, self._holder)
            if not self._holding:
                self.may_hold = False
                raise MailHeld
        return await self._unread()

    def shown(self, letters: Sequence[Letter]) -> None:
        self._unmarked += letters

    def take_back(self) -> None:
        self._unmarked = []

    async def mark_read(self, keeping: int = 0) -> None:
        """All that was shown, but for the last few. With none kept, the hold ends."""
        if not self.may_hold:
            return
        read = self._unmarked[: len(self._unmarked) - keeping]
        seq = max((letter.seq for letter in read), default=0)
        self._holding &= bool(keeping)
        await self._mail.mark_read(
            self._player, seq, _whisper_ids(read), releasing=None if keeping else self._holder
        )
        del self._unmarked[: len(read)]
        self.may_hold = bool(keeping)

    async def hand_over(self) -> None:
        """Tell the caller's next connection, which may have found the mail held."""
        with suppress(Unavailable):  # It looks again by itself.
            self._seq = 0
            if await self._unread():
                await self._feed.post(self._inbox, WhisperWaits())

    async def _unread(self) -> list[Letter]:
        shown = _whisper_ids(self._unmarked)
        whispers = await self._store.chat.whispers.waiting(self._player)
        letters = [Letter(each.at, each) for each in whispers if each.id not in shown]
        return list(merge(letters, await self._posted(), key=lambda letter: letter.at))

    async def _posted(self) -> list[Letter]:
        read_to = await self._mail.read_to(self._player) or 0
        self._seq = max(self._seq, read_to, *(letter.seq for letter in self._unmarked))
        letters = []
        for post in await self._store.streams.read(self._inbox, self._seq):
            with suppress(DecodeError):
                for event in self._feed.decode(post.events):
                    if isinstance(event, Paged) or (isinstance(event, Invited) and await self._stands(event)):
                        letters.append(Letter(post.at, event, post.seq))
            if not letters:
                self._seq = post.seq
        return letters

    async def _stands(self, invitation: Invited) -> bool:
        channels = self._store.chat.channels
        channel = await channels.find(name_key(invitation.channel))
        return channel is not None and channel.id in await channels.invitations_of(self._player)


def _whisper_ids(letters: Sequence[Letter]) -> set[int]:
    return {letter.content.id for letter in letters if isinstance(letter.content, Whisper)}

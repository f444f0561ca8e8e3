"""Whispers and pages.

Every whisper is stored, and its recipient's inbox is only told that one waits. A connection reads what waits
as it logs in and whenever it is told, so it doesn't matter whether a login or a logout comes first.
"""

from collections.abc import Sequence

from door.clock import Clock
from door.errors import Code, Refusal
from door.games.contract import Player
from door.messages.chat import Paged, WhisperWaits
from door.services.chat._people import People, Whereabouts
from door.services.chat._rules import NO_RULES, NoRules
from door.services.runtime import Feed, Tasks, inbox
from door.store.errors import Unavailable
from door.store.store import Store
from door.store.whispers import Whisper
from door.text import clean

MOST_WAITING = 50
MOST_FROM_ONE = 10
_RETRY_S = 3


class Whispers:
    def __init__(
        self,
        store: Store,
        feed: Feed,
        clock: Clock,
        people: People,
        rules: NoRules = NO_RULES,
        tasks: Tasks | None = None,
    ) -> None:
        self._whispers = store.chat.whispers
        self._accounts = store.accounts
        self._feed = feed
        self._clock = clock
        self._people = people
        self._rules = rules
        self._tasks = tasks

    async def send(self, sender: Player, recipient: Player, text: str) -> Whereabouts | None:
        """Returns where the recipient is, if online. The sender can't tell that they are ignored."""
        await self._admit(sender, recipient)
        found = await self._people.locate(recipient.id)
        if found is None:
            await self._require_room(sender, recipient)
        if await self._whispers.add(recipient.id, sender.id, self._clock.now(), clean(text)):
            await self._ring(recipient.id)
        return found

    async def _ring(self, recipient: int) -> None:
        """The whisper is stored, so a failure here isn't the sender's. It is tried until it works."""
        try:
            await self._feed.post(inbox(recipient), WhisperWaits())
        except Unavailable:
            if tasks := self._tasks:
                self._clock.call_at(self._clock.now() + _RETRY_S, lambda: tasks.spawn(self._ring(recipient)))

    async def _admit(self, sender: Player, recipient: Player) -> None:
        if any(other.id == recipient.id for other in await self._people.ignored_by(sender.id)):
            account, name = await self._accounts.get(recipient.id), recipient.name
            if not (account and account.sysop):
                raise Refusal(f"You are ignoring {name}, so they couldn't answer. /UNIGNORE {name} first.")
        await self._rules.admit(sender.id)

    async def _require_room(self, sender: Player, recipient: Player) -> None:
        senders = await self._whispers.senders(recipient.id)
        if senders.count(sender.id) >= MOST_FROM_ONE:
            waiting = f"{MOST_FROM_ONE} of your whispers"
        elif len(senders) >= MOST_WAITING:
            waiting = f"{MOST_WAITING} whispers"
        else:
            return
        raise Refusal(
            f"That wasn't sent: {waiting} are waiting for {recipient.name}, which is the limit.",
            code=Code.OVER_LIMIT,
        )

    async def take(self, player: int) -> list[Whisper]:
        return await self._whispers.take(player)

    async def put_back(self, player: int, whispers: Sequence[Whisper]) -> None:
        """The connection that took these closed before it could show them."""
        await self._whispers.put_back(player, whispers)
        await self._feed.post(inbox(player), WhisperWaits())

    async def page(self, sender: Player, recipient: Player, text: str) -> Whereabouts:
        await self._admit(sender, recipient)
        found = await self._people.locate(recipient.id)
        if found is None:
            raise Refusal(
                f"{recipient.name} isn't online. A WHISPER waits for their next login.", code=Code.NOT_FOUND
            )
        account = await self._accounts.get(sender.id)
        await self._feed.post(
            inbox(recipient.id), Paged(sender, clean(text), bool(account and account.sysop))
        )
        return found

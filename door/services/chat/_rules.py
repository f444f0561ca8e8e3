"""What all speech goes through: the chat rate, and mutes."""

from collections.abc import Callable
from typing import Protocol

from door.clock import Clock
from door.errors import Refusal
from door.messages.news import ChatNews, ChatSlowed
from door.services.sysop import Moderation
from door.services.tables import GuestStrayed
from door.settings.model import Settings
from door.throttle import Throttle


class Speaker(Protocol):
    channel: str
    channel_id: int
    guest: bool

    def hear(self, news: ChatNews) -> None: ...


class NoRules:
    """For a service that is used on its own, outside a node."""

    async def slow_down(self, player: int) -> None:
        """Wait for as long as the chat rate asks."""

    async def require_voice(self, player: int) -> None:
        """Raises Refusal while the caller is muted."""

    async def admit(self, player: int, channel_id: int | None = None) -> None:
        """Returns when the caller may speak."""

    async def admit_at_table(self, player: int) -> None:
        """The one place where a guest may."""


NO_RULES = NoRules()


class ChatRules(NoRules):
    def __init__(self, clock: Clock, settings: Callable[[], Settings], moderation: Moderation | None) -> None:
        self._clock = clock
        self._settings = settings
        self._moderation = moderation
        self._speakers: dict[int, Speaker] = {}
        self._throttles: dict[int, Throttle] = {}
        self._told: set[int] = set()

    def arrive(self, player: int, speaker: Speaker) -> None:
        self._forget(player)
        self._speakers[player] = speaker

    def depart(self, player: int, speaker: Speaker) -> None:
        if self._speakers.get(player) is speaker:
            self._forget(player)

    def _forget(self, player: int) -> None:
        self._speakers.pop(player, None)
        self._throttles.pop(player, None)
        self._told.discard(player)

    async def slow_down(self, player: int) -> None:
        if (speaker := self._speakers.get(player)) and speaker.guest:
            raise GuestStrayed
        await self._wait(player)

    async def admit_at_table(self, player: int) -> None:
        await self._wait(player)
        await self.require_voice(player)

    def _throttle(self, player: int) -> Throttle:
        limits = self._settings().limits
        if (throttle := self._throttles.get(player)) is None:
            throttle = self._throttles[player] = Throttle(
                self._clock, limits.chat_burst, limits.chat_per_second
            )
        throttle.burst, throttle.per_second = limits.chat_burst, limits.chat_per_second
        return throttle

    async def _wait(self, player: int) -> None:
        limits = self._settings().limits
        if delay_s := self._throttle(player).delay_s():
            if player not in self._told and (speaker := self._speakers.get(player)):
                self._told.add(player)
                speaker.hear(ChatSlowed(limits.chat_burst, limits.chat_per_second))
            await self._clock.sleep(delay_s)

    async def require_voice(self, player: int) -> None:
        if self._moderation:
            await self._moderation.require_voice(player)

    async def admit(self, player: int, channel_id: int | None = None) -> None:
        """The checks follow the wait, so that they also stop a line that was being held."""
        speaker = self._speakers.get(player)
        name = speaker and speaker.channel
        await self.slow_down(player)
        await self.require_voice(player)
        if speaker and channel_id not in (None, speaker.channel_id):
            raise Refusal(f"You are no longer in {name}, so that wasn't sent.")

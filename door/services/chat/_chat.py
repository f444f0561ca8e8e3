"""Chat across nodes."""

from collections.abc import Callable
from pathlib import Path

from door.clock import Clock
from door.games.contract import Player
from door.messages.chat import Emoted, Said
from door.services.chat._actions import Action, site_actions
from door.services.chat._arrivals import SUMMARY_S, Arrivals
from door.services.chat._audience import Audience, channel_stream, talk_stream
from door.services.chat._channels import Channels
from door.services.chat._people import ACTIVITY_S, People
from door.services.chat._rules import ChatRules
from door.services.chat._whispers import Whispers
from door.services.runtime import Feed, Tasks
from door.services.sysop import Moderation
from door.settings.model import Settings
from door.store.store import Store
from door.text import clean


class Chat:
    def __init__(
        self,
        store: Store,
        feed: Feed,
        clock: Clock,
        tasks: Tasks,
        settings: Callable[[], Settings],
        moderation: Moderation | None = None,
    ) -> None:
        self._feed = feed
        self._tasks = tasks
        self.actions: dict[str, Action] = {}
        self.rules = rules = ChatRules(clock, settings, moderation)
        self.audience = Audience(store, feed, clock)
        self.arrivals = Arrivals(store, feed, self.audience)
        self.channels = Channels(store, feed, rules)
        self.people = People(store, clock, rules)
        self.whispers = Whispers(store, feed, clock, self.people, rules, tasks)

    async def start(self) -> None:
        """As the node starts."""
        await self.arrivals.start()
        self._tasks.every(SUMMARY_S, self.arrivals.summarise)
        self._tasks.every(ACTIVITY_S, self.people.save_activity)

    def read_files(self, state: Path) -> Callable[[], None]:
        """Read the site's files, or raise SetupError. Nothing changes until the result is called."""
        actions = site_actions(state)

        def apply() -> None:
            self.actions = actions

        return apply

    async def say(self, player: Player, channel: int, text: str) -> None:
        await self.rules.admit(player.id, channel)
        await self._feed.post(channel_stream(channel), Said(player, clean(text)))

    async def emote(self, player: Player, channel: int, text: str) -> None:
        await self.rules.admit(player.id, channel)
        await self._feed.post(channel_stream(channel), Emoted(player, clean(text)))

    async def say_at_table(self, player: Player, table_id: int, number: int, text: str) -> None:
        await self.rules.admit_at_table(player.id)
        await self._feed.post(talk_stream(table_id), Said(player, clean(text), number))

"""Chat across nodes."""

from collections.abc import Callable
from pathlib import Path

from door.clock import Clock
from door.games.contract import Player
from door.messages.chat import Emoted, Said
from door.services.actions import Action, site_actions
from door.services.audience import Audience, channel_stream, talk_stream
from door.services.channels import Channels
from door.services.doorway import SUMMARY_S, Doorway
from door.services.feed import Feed
from door.services.people import ACTIVITY_S, People
from door.services.tasks import Tasks
from door.services.whispers import Whispers
from door.settings.model import Settings
from door.store.store import Store


class Chat:
    def __init__(
        self, store: Store, feed: Feed, clock: Clock, tasks: Tasks, settings: Callable[[], Settings]
    ) -> None:
        self._feed = feed
        self._tasks = tasks
        self.actions: dict[str, Action] = {}
        self.audience = Audience(store, feed, clock)
        self.doorway = Doorway(store, feed, self.audience)
        self.channels = Channels(store, feed)
        self.people = People(store, clock)
        self.whispers = Whispers(store, feed, clock, self.people)

    async def start(self) -> None:
        """As the node starts."""
        await self.doorway.start()
        self._tasks.every(SUMMARY_S, self.doorway.summarise)
        self._tasks.every(ACTIVITY_S, self.people.save_activity)

    def read_files(self, state: Path) -> Callable[[], None]:
        """Read the site's files, or raise SetupError. Nothing changes until the result is called."""
        actions = site_actions(state)

        def apply() -> None:
            self.actions = actions

        return apply

    async def say(self, player: Player, channel: int, text: str) -> None:
        await self._feed.post(channel_stream(channel), Said(player, text))

    async def emote(self, player: Player, channel: int, text: str) -> None:
        await self._feed.post(channel_stream(channel), Emoted(player, text))

    async def say_at_table(self, player: Player, table_id: int, number: int, text: str) -> None:
        await self._feed.post(talk_stream(table_id), Said(player, text, number))

"""One process's services, wired together, started and stopped."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from door import messages
from door.chips import AI_WINNINGS, TAKINGS, ai_winnings_tally, takings_tally
from door.clock import Clock
from door.games.contract import Closed, Event, Game, Left
from door.games.paigow.game import PaiGow
from door.games.poker.game import Poker
from door.games.video.game import VideoPoker
from door.messages.house import Reload, SanctionsChanged, SettingsChanged, ShutdownCancelled, ShutdownOrdered
from door.services import presence
from door.services._lost_seats import LostSeats
from door.services.accounts import Accounts
from door.services.ai_seats import AiSeats, passive_move
from door.services.arcade import Arcade
from door.services.audit import Auditor
from door.services.cardroom import CardRoom
from door.services.casino import Casino
from door.services.chat import Chat
from door.services.config import Config, FileReader
from door.services.feed import HOUSE, Feed
from door.services.floor import Floor
from door.services.keyring import Keyring
from door.services.moderation import Moderation
from door.services.office import Office
from door.services.preferences import PreferenceBook
from door.services.records import Records
from door.services.shutdown import Shutdown
from door.services.tables import Tables
from door.services.tasks import Tasks
from door.services.trail import Trail
from door.services.trainer import Trainer
from door.services.workers import Worker
from door.settings.layers import Layers, Values
from door.settings.model import Settings
from door.store.errors import Unavailable
from door.store.store import Store, open_store

DATABASE = "pokerdoor.db"
SWEEP_S = 1
POLL_S = 5
TIDY_S = 300
TIME_CHECK_S = 20
SLOWEST_TIME_CHECK_S = 0.5  # A slower answer says too little of the time.
EVENTS_KEPT_S = 3600


def all_games(settings: Callable[[], Settings]) -> dict[str, Game[Any]]:
    return {
        Poker.kind: Poker(lambda: settings().ai.pace_seconds, lambda: settings().ai.talk, settings),
        VideoPoker.kind: VideoPoker(),
        PaiGow.kind: PaiGow(),
    }


async def _keep_time(store: Store, clock: Clock) -> None:
    asked_at = time.monotonic()
    now = await store.now()
    trip_s = time.monotonic() - asked_at
    if now is not None and trip_s < SLOWEST_TIME_CHECK_S:
        clock.keep_to(now + trip_s / 2)


class Node:
    def __init__(self, store: Store, layers: Layers, clock: Clock, node_id: int, state: Path) -> None:
        self.state = state
        self.store = store
        self.settings = layers.in_force()
        self.clock = clock
        self.id = node_id
        self.tasks = Tasks(clock)

        def current() -> Settings:
            return self.settings

        games = all_games(current)
        events: list[type[Event]] = [
            Left,
            Closed,
            *messages.ALL,
            *(event for game in games.values() for event in game.events),
        ]
        self.feed = Feed(store, clock, self.tasks, events)
        self.trail = Trail(store, clock, self.feed)
        self.tables = Tables(store, self.feed, self.trail, clock, current, games)
        self.floor = Floor(store, self.tables, Auditor(store, clock, node_id), clock, self.tasks, current)
        self.feed.observers.append(self.floor.observe)
        self.accounts = Accounts(store, clock, current)
        self.presence = presence.Presence(store, self.feed, self.floor, clock, node_id)
        self.records = Records(store, games)
        self.lost_seats = LostSeats(store, self.feed)
        self.cardroom = CardRoom(store, self.tables, self.floor, clock, current)
        self.worker = Worker()
        self.trainer = Trainer(store, self.worker)
        self.arcade = Arcade(store, self.tables, self.floor, self.trainer, clock, current)
        self.casino = Casino(store, self.tables, self.floor, current)
        self.tables.reserved = self.casino.configs
        self.ai_seats = AiSeats(self.worker)
        self.floor.movers = {
            Poker.kind: [self.ai_seats.move, passive_move],
            VideoPoker.kind: [self.arcade.best_draw],
        }
        self.preferences = PreferenceBook(store)
        self.moderation = Moderation(store, self.trail, self.accounts, self.presence, self.floor, clock)
        self.keyring = Keyring(store)
        self.office = Office(store, self.trail)
        self.shutdown = Shutdown(store, self.trail, self.feed, self.tables, clock, self.tasks)
        self.chat = Chat(store, self.feed, clock, self.tasks, current)
        # Read at the start and at each CONFIG RELOAD, with the settings file.
        self.readers: list[FileReader] = [
            self.cardroom.read_files,
            self.arcade.read_files,
            self.chat.read_files,
        ]
        self.config = Config(store, self.trail, layers, state, self.readers, node_id)
        self.config.watchers.append(self._adopt_settings)

    @classmethod
    async def open(
        cls,
        state: Path,
        defaults: Settings,
        clock: Clock,
        config: Path | None = None,
        flags: Values | None = None,
        database: str | None = None,
    ) -> Self:
        """Ready for use, but unknown to other nodes until `start`."""
        layers = Layers(defaults, state, config)
        layers.flags = flags or {}
        store = await open_store(database or state / DATABASE)
        try:
            await _keep_time(store, clock)
            node_id = await store.next_id("node")
            node = cls(store, layers, clock, node_id, state)
            node.config.read_files()()
            await node.feed.follow_from_now([HOUSE], node._hear_house)
            await node._refresh()
            return node
        except BaseException:
            await store.close()
            raise

    def _adopt_settings(self) -> None:
        self.settings = self.config.layers.in_force()

    async def _refresh(self) -> None:
        """Take up what sysops have stored. If the database fails meanwhile, try again."""
        try:
            await self.config.refresh()
            await self.moderation.refresh()
        except Unavailable:
            self.clock.call_at(self.clock.now() + SWEEP_S, lambda: self.tasks.spawn(self._refresh()))
            raise

    def _hear_house(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case SanctionsChanged() | SettingsChanged():
                    self.tasks.spawn(self._refresh())
                case Reload(node_id) if node_id != self.id:
                    self.tasks.spawn(self.config.follow_reload())
                case ShutdownOrdered() | ShutdownCancelled():
                    self.shutdown.hear(event)

    async def start(self, name: str | None = None) -> None:
        self.store.streams.watch(self.feed.hint)
        await self.shutdown.start()
        await self.chat.start()
        await self.presence.start(name)
        await self.floor.sweep(lag_s=0)
        self.tasks.every(SWEEP_S, self.floor.sweep)
        self.tasks.every(presence.BEAT_S, self.presence.beat)
        self.tasks.every(POLL_S, self.feed.poll)
        self.tasks.every(TIME_CHECK_S, lambda: _keep_time(self.store, self.clock))
        self.tasks.every(TIDY_S, self._tidy)

    async def _tidy(self) -> None:
        now = self.clock.now()
        self.tables.forget()
        self.accounts.forget_old_failures()
        await self.store.streams.prune(now - EVENTS_KEPT_S)
        await self.store.tallies.forget(AI_WINNINGS, ai_winnings_tally(now))
        await self.store.tallies.forget(TAKINGS, takings_tally(now))

    async def close(self) -> None:
        """Hands in play stay stored as they are, and go on when a node next runs."""
        try:
            await self.tasks.stop()
            with suppress(Unavailable):
                await self.presence.stop()
        finally:
            self.shutdown.stop()
            self.floor.stop()
            await self.worker.close()
            await self.store.close()

"""One process's services, wired together, started and stopped."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, cast

from door import messages
from door.chips import AI_WINNINGS, TAKINGS, ai_winnings_tally, takings_tally
from door.clock import Clock
from door.errors import SetupError
from door.games.contract import Closed, Event, Game, Left
from door.messages.house import Reload, SanctionsChanged, SettingsChanged, ShutdownCancelled, ShutdownOrdered
from door.services.accounts import BEAT_S, Accounts, Bots, Keyring, PreferenceBook, Presence, Tokens
from door.services.chat import Chat
from door.services.lobby import Lobby, Seasons
from door.services.paigow import PAI_GOW, Casino
from door.services.poker import POKER, CardRoom
from door.services.runtime import HOUSE, AuditTrail, Feed, Tasks, Worker
from door.services.sysop import Admin, Config, FileReader, Moderation, Shutdown
from door.services.sysop._backups import back_up_if_due
from door.services.tables import Auditor, GameParts, GameRecord, LostSeats, Records, Runner, Tables
from door.services.tournaments import TOURNAMENT, Publicity, Schedule, TournamentDesk
from door.services.video import VIDEO, Arcade
from door.settings._decor import Decor
from door.settings.layers import Layers, Values
from door.settings.model import Settings
from door.store._locks import is_restoring
from door.store._pruning import Pruning
from door.store._state_folder import DATABASE as DATABASE
from door.store._state_folder import open_installation
from door.store.errors import Unavailable
from door.store.store import Store

SWEEP_S = 1
POLL_S = 5
TIDY_S = 300
SCHEDULE_S = 20
_BACKUP_CHECK_S = 300
TIME_CHECK_S = 20
SLOWEST_TIME_CHECK_S = 0.5  # A slower answer says too little of the time.
EVENTS_KEPT_S = 3600


GAMES = (POKER, VIDEO, PAI_GOW, TOURNAMENT)


def all_games(settings: Callable[[], Settings], games: Sequence[GameRecord] = GAMES) -> dict[str, Game[Any]]:
    return {record.kind: record.machine(settings) for record in games}


async def _keep_time(store: Store, clock: Clock) -> None:
    asked_at = time.monotonic()
    now = await store.now()
    trip_s = time.monotonic() - asked_at
    if now is not None and trip_s < SLOWEST_TIME_CHECK_S:
        clock.keep_to(now + trip_s / 2)


class Node:
    def __init__(
        self,
        store: Store,
        layers: Layers,
        clock: Clock,
        node_id: int,
        state: Path,
        games: Sequence[GameRecord] = GAMES,
    ) -> None:
        self.state = state
        self.store = store
        self.settings = layers.in_force()
        self.clock = clock
        self.id = node_id
        self.tasks = Tasks(clock)
        self.stopped_for_restore = False

        def current() -> Settings:
            return self.settings

        self.games = {record.kind: record for record in games}
        machines = all_games(current, games)
        events: list[type[Event]] = [
            Left,
            Closed,
            *messages.ALL,
            *(event for game in machines.values() for event in game.events),
        ]
        self.feed = Feed(store, clock, self.tasks, events)
        self.trail = AuditTrail(store, clock, self.feed)
        self.tables = Tables(store, self.feed, self.trail, clock, current, machines)
        self.runner = Runner(store, self.tables, Auditor(store, clock, node_id), clock, self.tasks, current)
        self.feed.observers.append(self.runner.observe)
        self.accounts = Accounts(store, clock, current)
        self.presence = Presence(store, self.feed, self.runner, clock, node_id)
        self.records = Records(store, machines)
        self.seasons = Seasons(store, clock)
        self.tables.subscribers.append(self.seasons.report)
        self.lobby = Lobby(store, self.seasons, clock, self.tasks)
        self.lost_seats = LostSeats(store, self.feed)
        self.worker = Worker()
        parts = GameParts(store, self.tables, self.runner, self.worker, clock, current)
        self.services = services = {record.kind: record.service(parts) for record in games}
        self.runner.movers = {kind: service.movers for kind, service in services.items()}
        self.tables.reserved = lambda: [number for each in services.values() for number in each.reserved()]
        self.cardroom = cast(CardRoom, services[POKER.kind])
        self.arcade = cast(Arcade, services[VIDEO.kind])
        self.tournaments = cast(TournamentDesk, services[TOURNAMENT.kind])
        self.casino = cast(Casino, services[PAI_GOW.kind])
        self.schedule = Schedule(store, self.tournaments, self.cardroom, clock, current)
        publicity = Publicity(store, self.tournaments, self.seasons, clock, current)
        self.lobby.tournaments = publicity.listing
        self.tournaments.director.scorers.append(publicity.score)
        self.accounts.refundable = self.tournaments.refundable
        self.preferences = PreferenceBook(store)
        self.moderation = Moderation(store, self.trail, self.accounts, self.presence, self.runner, clock)
        self.keyring = Keyring(store)
        self.tokens = Tokens(store, clock)
        self.bots = Bots(store, self.accounts, self.trail, clock, current, self.moderation.hang_up)
        self.admin = Admin(store, self.trail, self.tables.limits)
        self.shutdown = Shutdown(store, self.trail, self.feed, self.tables, clock, self.tasks)
        self.chat = Chat(store, self.feed, clock, self.tasks, current, self.moderation)
        self.decor = Decor()
        # Read at the start and at each CONFIG RELOAD, with the settings file.
        self.readers: list[FileReader] = [
            *(service.read_files for service in self.services.values()),
            self.chat.read_files,
            self.decor.read_files,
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
        games: Sequence[GameRecord] = GAMES,
    ) -> Self:
        """Ready for use, but unknown to other nodes until `start`."""
        layers = Layers(defaults, state, config)
        layers.flags = flags or {}
        store = await open_installation(state, database, create=True)
        try:
            await _keep_time(store, clock)
            node_id = await store.next_id("node")
            node = cls(store, layers, clock, node_id, state, games)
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
        await self.runner.sweep(lag_s=0)
        self.tasks.every(SWEEP_S, self._sweep)
        self.tasks.every(BEAT_S, self.presence.beat)
        self.tasks.every(POLL_S, self.feed.poll)
        self.tasks.every(TIME_CHECK_S, lambda: _keep_time(self.store, self.clock))
        await self.schedule.open_due()
        self.tasks.every(SCHEDULE_S, self.schedule.open_due)
        self.tasks.every(TIDY_S, self._tidy)
        self.tasks.every(TIDY_S, self._prune_practice)
        self.tasks.every(_BACKUP_CHECK_S, self._back_up)
        if self.settings.backups.every_hours:  # A door may not last until the first check.
            self.tasks.spawn(self._back_up())

    async def _sweep(self) -> None:
        if not is_restoring(self.state):
            await self.runner.sweep()
            return
        if not self.stopped_for_restore:
            self.stopped_for_restore = True
            for tell in list(self.shutdown.listeners):
                tell("The sysop is restoring a backup. Chips and hands go back to what it holds.")
        self.shutdown.on_finish()

    async def _back_up(self) -> None:
        await back_up_if_due(self.store, self.state, self.settings.backups, self.clock.now())

    async def _tidy(self) -> None:
        now = self.clock.now()
        self.tables.forget()
        self.accounts.forget_old_failures()
        await self.store.streams.prune(now - EVENTS_KEPT_S)
        await self.store.tallies.forget(AI_WINNINGS, ai_winnings_tally(now))
        await self.store.tallies.forget(TAKINGS, takings_tally(now))
        await self.seasons.tidy()
        await self.tokens.tidy()

    async def _prune_practice(self) -> None:
        if days := self.settings.practice.keep_days:
            await Pruning(self.store).prune(self.clock.now() - days * 86_400, lambda: self.tasks.stopped)

    async def close(self) -> None:
        """Hands in play stay stored as they are, and go on when a node next runs.

        A node that a restore stopped raises `SetupError` once it is closed, so that a supervisor restarts it.
        """
        try:
            await self.tasks.stop()
            with suppress(Unavailable):
                await self.presence.stop()
        finally:
            self.shutdown.stop()
            self.runner.stop()
            await self.worker.close()
            await self.records.worker.close()
            await self.store.close()
        if self.stopped_for_restore:
            raise SetupError("Stopped, as the sysop is restoring a backup. Start again in a minute.")

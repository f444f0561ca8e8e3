"""Announces comings and goings to this node's callers, one by one or, in a crowd, in a summary."""

from collections.abc import Iterable, Sequence

from door.games.contract import Event, Player
from door.messages.chat import Arrived, ChangedChannel, CutOff, Departed
from door.messages.news import ChannelTraffic, ChatNews, Crowd, Heard
from door.services.chat._audience import Audience, Hearer, channel_stream, pass_on
from door.services.runtime import ARRIVALS, Feed
from door.store.store import Store

SUMMARY_S = 30
CROWD = 50  # callers
MOST_SINGLY = 20  # between summaries


class Arrivals:
    def __init__(self, store: Store, feed: Feed, audience: Audience) -> None:
        self._store = store
        self._feed = feed
        self._audience = audience
        self.hearers: dict[Hearer, None] = {}  # an ordered set
        self.online: dict[int, str] = {}  # on any node
        self._announced = 0
        self._came: dict[int, str] = {}
        self._went: dict[int, str] = {}

    async def start(self) -> None:
        await self._feed.follow_from_now([ARRIVALS], self._hear)
        await self._count_heads()

    async def summarise(self) -> None:
        came, went, self._came, self._went = self._came, self._went, {}, {}
        self._announced = 0
        if came or went:
            everyone = came.keys() | went.keys()
            crowd = Crowd(tuple(came.values()), tuple(went.values()))
            for hearer in list(self.hearers):
                if len(everyone) > 1 or hearer.player.id not in everyone:
                    pass_on(hearer, crowd)
        await self._count_heads()

    async def _count_heads(self) -> None:
        self.online = {
            login.player: login.name for login in await self._store.presence.online() if not login.guest
        }

    def _hear(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Arrived(player=player):
                    self.online[player.id] = player.name
                    self._announce(player, Heard(event), self._came)
                case Departed(player=player):
                    self.online.pop(player.id, None)
                    self._announce(player, Heard(event), self._went)
                case CutOff(players=players):
                    for player in players:
                        self.online.pop(player.id, None)
                        self._announce(player, Heard(CutOff((player,))), self._went)
                case ChangedChannel(player=player, old=old, new=new):
                    for channel, joined in ((old, False), (new, True)):
                        room = self._audience.rooms.get(channel_stream(channel))
                        if room and len(room.hearers) <= CROWD:
                            _tell_others(room.hearers, player, ChannelTraffic(player, joined))

    def _announce(self, player: Player, news: Heard, held: dict[int, str]) -> None:
        if len(self.online) > CROWD or self._announced >= MOST_SINGLY or self._came or self._went:
            held[player.id] = player.name
        else:
            self._announced += 1
            _tell_others(self.hearers, player, news)


def _tell_others(hearers: Iterable[Hearer], player: Player, news: ChatNews) -> None:
    for hearer in list(hearers):
        if hearer.player.id != player.id and player.id not in hearer.ignored:
            pass_on(hearer, news)

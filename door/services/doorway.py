"""Announces comings and goings to this node's callers, one by one or, in a crowd, in a summary."""

from collections.abc import Iterable, Sequence

from door.games.contract import Event, Player
from door.messages.chat import Arrived, ChangedChannel, CutOff, Departed
from door.screen.chat_lines import chat_text, crowd_text
from door.screen.marks import Style, styled
from door.services.audience import Audience, Hearer, channel_stream
from door.services.feed import Feed
from door.store.store import Store

DOORWAY = "doorway"
SUMMARY_S = 30
CROWD = 50  # callers
MOST_SINGLY = 20  # between summaries


class Doorway:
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
        await self._feed.follow_from_now([DOORWAY], self._hear)
        await self._count_heads()

    async def summarise(self) -> None:
        came, went, self._came, self._went = self._came, self._went, {}, {}
        self._announced = 0
        if came or went:
            everyone = came.keys() | went.keys()
            text = crowd_text(list(came.values()), list(went.values()))
            for hearer in list(self.hearers):
                if len(everyone) > 1 or hearer.player.id not in everyone:
                    hearer.tell(text)
        await self._count_heads()

    async def _count_heads(self) -> None:
        self.online = {login.player: login.name for login in await self._store.presence.online()}

    def _hear(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Arrived(player=player):
                    self.online[player.id] = player.name
                    self._announce(player, chat_text(event), self._came)
                case Departed(player=player):
                    self.online.pop(player.id, None)
                    self._announce(player, chat_text(event), self._went)
                case CutOff(players=players):
                    for player in players:
                        self.online.pop(player.id, None)
                        self._announce(player, styled(Style.QUIET, f"{player.name} is cut off."), self._went)
                case ChangedChannel(player=player, old=old, new=new):
                    for channel, verb in ((old, "leaves"), (new, "joins")):
                        room = self._audience.rooms.get(channel_stream(channel))
                        if room and len(room.hearers) <= CROWD:
                            text = styled(Style.QUIET, f"{player.name} {verb} the channel.")
                            _tell_others(room.hearers, player, text)

    def _announce(self, player: Player, text: str, held: dict[int, str]) -> None:
        if len(self.online) > CROWD or self._announced >= MOST_SINGLY or self._came or self._went:
            held[player.id] = player.name
        else:
            self._announced += 1
            _tell_others(self.hearers, player, text)


def _tell_others(hearers: Iterable[Hearer], player: Player, text: str) -> None:
    for hearer in list(hearers):
        if hearer.player.id != player.id and player.id not in hearer.ignored:
            hearer.tell(text)

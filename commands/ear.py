"""The chat that reaches one caller."""

from typing import TYPE_CHECKING

from commands.mailbox import Mailbox
from door.messages.chat import Disbanded, Uninvited
from door.net.throttle import Throttle
from door.screen.chat_lines import EARLIER
from door.screen.marks import Style, styled
from door.services.audience import Room, channel_stream, talk_stream
from door.services.names import mention_key
from door.store.channels import MAIN_ID, MAIN_NAME, Channel

if TYPE_CHECKING:
    from commands.caller import Caller


class Ear:
    def __init__(self, caller: "Caller") -> None:
        self._caller = caller
        self._chat = caller.node.chat
        self.player = caller.player
        self.key = mention_key(caller.player.name)
        self.ignored: set[int] = set()
        self.mailbox = Mailbox(caller, self.ignored)
        self.channel = MAIN_NAME
        self.channel_id = MAIN_ID
        self.away = False
        self._room: Room | None = None
        self._tables: dict[int, Room | None] = {}  # by id; None until its talk is followed
        limits = caller.node.settings.limits
        self.throttle = Throttle(caller.node.clock, limits.chat_burst, limits.chat_per_second)
        self.told_of_limit = False

    async def start(self) -> None:
        """Before the caller is listed as online."""
        self.ignored.update(other.id for other in await self._chat.people.ignored_by(self.player.id))
        await self._chat.audience.open(channel_stream(MAIN_ID))
        await self.mailbox.start()

    async def greet(self) -> None:
        """Once they are listed: what they have missed."""
        self._chat.doorway.hearers[self] = None
        self.show_topic(await self._chat.channels.get(MAIN_ID))
        self._move(self._chat.audience.main, MAIN_ID, MAIN_NAME)
        self._show_backlog(self._chat.audience.main)
        await self.mailbox.open()

    def stop(self) -> None:
        self.mailbox.stop()
        self._chat.doorway.hearers.pop(self, None)
        if self._room:
            self._chat.audience.leave(self._room, self)
        for table_id in list(self._tables):
            self.leave_table(table_id)

    def note_activity(self) -> None:
        """The caller has typed a line."""
        self._chat.people.note_activity(self.player.id)
        self.mailbox.retry()

    def completions(self) -> tuple[list[str], list[str]]:
        """For Tab: the site's actions, and the names of those online."""
        return list(self._chat.actions), list(self._chat.doorway.online.values())

    def tell(self, text: str, *, at: float | None = None, ring: bool = False) -> None:
        self._caller.tell(text, at=at, ring=ring)

    # Channels.

    async def enter_channel(self, channel: Channel, heading: str) -> None:
        room = await self._chat.audience.open(channel_stream(channel.id))
        self._move(room, channel.id, channel.name)
        self._caller.say(heading)
        self.show_topic(channel)
        self._show_backlog(room)
        await self._caller.node.feed.catch_up(room.stream)

    def show_topic(self, channel: Channel) -> None:
        if channel.topic:
            self._caller.say(f"{styled(Style.HEADING, f'Topic of {channel.name}:')} {channel.topic}")

    def turn_out(self, event: Uninvited | Disbanded) -> None:
        deed = "disbands" if isinstance(event, Disbanded) else "removes you from"
        notice = f"{event.player.name} {deed} {self.channel}. You are back in {MAIN_NAME}."
        self._caller.say(styled(Style.WARNING, notice))
        self.fall_back()

    def fall_back(self) -> None:
        """To the main channel, at once."""
        old = self.channel_id
        self._move(self._chat.audience.main, MAIN_ID, MAIN_NAME)
        self._caller.node.tasks.spawn(self._chat.channels.note_move(self.player, old, MAIN_ID))

    def _move(self, room: Room, channel_id: int, name: str) -> None:
        if self._room and self._room is not room:
            self._chat.audience.leave(self._room, self)
        room.hearers[self] = None
        self._room, self.channel_id, self.channel = room, channel_id, name

    def _show_backlog(self, room: Room) -> None:
        for line in room.backlog(self):
            self.tell(f"{EARLIER} {line.text}", at=line.at)

    # Table talk.

    def enter_table(self, table_id: int, number: int) -> None:
        self._tables.setdefault(table_id, None)
        self._caller.node.tasks.spawn(self.hear_table(table_id))

    async def hear_table(self, table_id: int) -> None:
        room = await self._chat.audience.open(talk_stream(table_id))
        if table_id in self._tables:
            room.hearers[self] = None
            self._tables[table_id] = room
        else:  # they have left meanwhile
            self._chat.audience.leave(room, self)

    def leave_table(self, table_id: int) -> None:
        if room := self._tables.pop(table_id, None):
            self._chat.audience.leave(room, self)

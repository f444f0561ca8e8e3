"""One person's place in the chat: their channel, their tables' talk, and whom they ignore."""

from collections.abc import Callable

from door.errors import Code, Refusal
from door.games.contract import Player
from door.messages.chat import Disbanded, Uninvited
from door.messages.news import BackFromAway, ChannelEntered, ChatNews, Topic, TurnedOut
from door.services.accounts import mention_key
from door.services.chat import Room, channel_stream, talk_stream
from door.services.chat._held import Held
from door.services.node import Node
from door.session._mailbox import Mailbox
from door.session._news import FollowedTable, Sink
from door.store.channels import MAIN_ID, MAIN_NAME, Channel


class SessionChat:
    def __init__(self, node: Node, player: Player, send: Sink, connected: Callable[[], bool]) -> None:
        self._node = node
        self._chat = node.chat
        self._send = send
        self.player = player
        self.key = mention_key(player.name)
        self.ignored: set[int] = set()
        self.mailbox = Mailbox(node, player, self.ignored, send, connected)
        self.channel = MAIN_NAME
        self.channel_id = MAIN_ID
        self.away = False
        self.guest = False  # who hears no channel
        self.held: Held | None = None  # set by a client that takes a crowded room's lines several at a time
        self._room: Room | None = None
        self._tables: dict[int, Room | None] = {}  # by id; None until its talk is followed

    async def start(self) -> None:
        """Before they are listed as online."""
        self.ignored.update(other.id for other in await self._chat.people.ignored_by(self.player.id))
        await self._chat.audience.open(channel_stream(MAIN_ID))
        await self.mailbox.start()

    async def greet(self) -> None:
        """Once they are listed: what they have missed."""
        self._chat.rules.arrive(self.player.id, self)
        if self.guest:
            return
        self._chat.arrivals.hearers[self] = None
        self.show_topic(await self._chat.channels.get(MAIN_ID))
        self._move(self._chat.audience.main, MAIN_ID, MAIN_NAME)
        self._send_backlog(self._chat.audience.main)
        await self.mailbox.open()

    def stop(self) -> None:
        if self.held:
            self.held.release()
        self.mailbox.stop()
        self._chat.arrivals.hearers.pop(self, None)
        self._chat.rules.depart(self.player.id, self)
        if self._room:
            self._chat.audience.leave(self._room, self)
        for table_id in list(self._tables):
            self.leave_table(table_id)

    def note_activity(self) -> None:
        self._chat.people.note_activity(self.player.id)
        self.mailbox.retry()

    def completions(self) -> tuple[list[str], list[str]]:
        """The site's actions, and the names of those online."""
        if self.guest:
            return [], []
        return list(self._chat.actions), list(self._chat.arrivals.online.values())

    def hear(self, news: ChatNews) -> None:
        self._send(news)

    # Speaking. Whoever speaks or acts in public is plainly back.

    async def say(self, text: str) -> None:
        await self._chat.say(self.player, self.channel_id, text)
        await self.end_away()

    async def emote(self, text: str) -> None:
        await self._chat.emote(self.player, self.channel_id, text)
        await self.end_away()

    async def say_at(self, table: FollowedTable, text: str) -> None:
        if table.id not in self._tables:
            raise Refusal(f"You are no longer at table {table.number}.", code=Code.NOT_FOUND)
        await self.hear_table(table.id)
        await self._chat.say_at_table(self.player, table.id, table.number, text)
        await self.end_away()

    async def go_away(self, reason: str) -> None:
        await self._chat.people.set_away(self.player.id, reason)
        self.away = True

    async def end_away(self) -> None:
        if self.away:
            await self._chat.people.set_away(self.player.id, None)
            self.away = False
            self._send(BackFromAway())

    async def ignore(self, other: Player) -> None:
        await self._chat.people.ignore(self.player, other)
        self.ignored.add(other.id)

    async def unignore(self, other: Player) -> None:
        await self._chat.people.unignore(self.player, other)
        self.ignored.discard(other.id)

    # Channels.

    async def join(self, name: str) -> None:
        channels, player = self._chat.channels, self.player
        channel, created = await channels.enter(player, name)
        old = self.channel_id
        if channel.id == old:
            raise Refusal(f"You are in {channel.name} already.")
        others = tuple(other.name for other in await channels.occupants(channel.id) if other != player)
        await self._enter(channel, ChannelEntered(channel.name, created, others))
        if self.channel_id == channel.id:
            await channels.note_move(player, old, channel.id)
        # The door may have shut as they came through it.
        if not await channels.visible(player, channel.id) and self.channel_id == channel.id:
            self.fall_back()
            raise Refusal(
                f"{channel.name} has just been closed to you. You are back in {MAIN_NAME}.",
                code=Code.FORBIDDEN,
            )

    async def _enter(self, channel: Channel, entered: ChannelEntered | None) -> None:
        room = await self._chat.audience.open(channel_stream(channel.id))
        self._move(room, channel.id, channel.name)
        if entered:
            self._send(entered)
        self.show_topic(channel)
        self._send_backlog(room)
        await self._node.feed.catch_up(room.stream)

    def show_topic(self, channel: Channel) -> None:
        if channel.topic:
            self._send(Topic(channel.name, channel.topic))

    def turn_out(self, event: Uninvited | Disbanded) -> None:
        self._send(TurnedOut(event.player, self.channel, isinstance(event, Disbanded), MAIN_NAME))
        self.fall_back()

    def fall_back(self) -> None:
        """To the main channel, at once."""
        old = self.channel_id
        self._move(self._chat.audience.main, MAIN_ID, MAIN_NAME)
        self._node.tasks.spawn(self._chat.channels.note_move(self.player, old, MAIN_ID))

    def _move(self, room: Room, channel_id: int, name: str) -> None:
        if self._room and self._room is not room:
            self._chat.audience.leave(self._room, self)
        room.hearers[self] = None
        self._room, self.channel_id, self.channel = room, channel_id, name

    def _send_backlog(self, room: Room) -> None:
        for line in room.backlog(self):
            self._send(line)

    # Table talk.

    def enter_table(self, table_id: int) -> None:
        self._tables.setdefault(table_id, None)
        self._node.tasks.spawn(self.hear_table(table_id))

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

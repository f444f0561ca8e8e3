"""One person's stay, from login to logout."""

import secrets
from collections.abc import Callable

from msgspec import structs

from door import _cycles
from door.games._ids import home_of
from door.games.contract import Player
from door.messages.news import Greeted, GuestGreeted
from door.services.node import Node
from door.session._chat import SessionChat
from door.session._house import HouseNotices
from door.session._news import Sink
from door.session._tables import SessionTables
from door.store.channels import MAIN_ID
from door.store.records import Account, Login

_TELLING_S = 1


class Session:
    """What reaches the person goes to `sink`, as typed values. A request returns, or raises Refusal.

    `connected` says whether the client can still be reached, so that no whisper is spent on a dead line.
    """

    def __init__(
        self,
        node: Node,
        player: Player,
        sink: Sink,
        token: str = "",
        connected: Callable[[], bool] = lambda: True,
    ) -> None:
        self._node = node
        self._send = sink
        self._token = token or secrets.token_hex(8)
        self._login: Login | None = None
        self._entering = False
        self.player = player
        self.chat = SessionChat(node, player, sink, connected)
        self.tables = SessionTables(node, player, sink, self.chat)
        self.house = HouseNotices(node, player, self._token, sink)

    @property
    def guest(self) -> bool:
        return self.tables.guest_of is not None

    async def log_in(self, account: Account, transport: str, address: str) -> None:
        """The client has proved who they are. Call `log_out` afterwards, even if this raises."""
        node, me = self._node, self.player.id
        self._entering = True
        node.moderation.require_welcome(account, address)
        await node.shutdown.hours.require_open(account)
        self.tables.guest_of = None if account.password_hash else await node.store.guests.table_of(me)
        self.chat.guest = self.guest
        login = node.presence.new_login(self.player, transport, address)
        self._login = structs.replace(login, token=self._token, guest=self.guest)
        await self.listen(sysop=account.sysop)
        await node.chat.people.save_told(me)  # at a call just before this one
        missed = await node.records.missed(me)
        news = None if self.guest else await node.seasons.since_last_call(me)
        await node.presence.log_in(self._login)
        # A ban made meanwhile has either found this login to end, or is found here.
        await node.moderation.refresh()
        node.moderation.require_welcome(account, address)
        await self.chat.greet()
        await self.tables.top_up()
        name = self.player.name
        self._send(GuestGreeted(name) if self.guest else Greeted(name, await node.accounts.chips(me)))
        lost = await node.lost_seats.unread(me)
        self.tables.lost_seat = bool(lost)
        if news:
            self._send(news)
        for hand in missed:
            self._send(hand)
        for seat in lost:
            self._send(seat)
        if news or missed:
            self._note_told(login.since)
        else:
            node.chat.people.note_activity(me)
        await self.house.greet()
        await self.tables.return_to_seats()
        self._entering = False

    def _note_told(self, since: float) -> None:
        """Once the words have had time to leave. If the node dies first, their next login repeats them."""
        node, me = self._node, self.player.id
        node.chat.people.note_told(me, since)
        node.clock.call_at(
            node.clock.now() + _TELLING_S,
            lambda: node.tasks.spawn(node.chat.people.save_told(me)),
        )

    async def become_member(self, name: str, password: str) -> None:
        """Turn a guest into an account. They keep their seat."""
        node, old = self._node, self._login
        assert old
        await node.accounts.make_member(self.player.id, name, password, old.address)
        self.tables.guest_of, self.chat.guest = None, False
        # Their nickname may be another's account name, so they stop speaking under it.
        self.player = self.chat.player = Player(self.player.id, name)
        self.tables.rename(self.player)
        self._token = self.house.token = secrets.token_hex(8)
        self._login = structs.replace(old, token=self._token, name=name, guest=False)
        await node.presence.log_in(self._login)
        await node.presence.log_out(old)
        await self.chat.greet()

    async def talk(self, text: str) -> None:
        """Chat with no address. At a private table it is table talk, as guests hear nothing else.

        In a private tournament it reaches every table.
        """
        tables = self.tables
        main = tables.main or next((each for each in tables.tournaments.values() if each.private), None)
        if main and main.private and self.chat.channel_id == MAIN_ID:
            whole = (each for each in tables.tournaments.values() if each.id == home_of(main.id))
            await self.chat.say_at(next(whole, main), text)
        else:
            await self.chat.say(text)

    async def listen(self, *, sysop: bool) -> None:
        await self.house.start(sysop=sysop)
        await self.chat.start()

    def note_activity(self) -> None:
        """The person has asked for something, so they are there, and have seen what came before."""
        self.chat.note_activity()
        if self.tables.lost_seat:
            self.tables.lost_seat = False
            self._node.tasks.spawn(self._node.lost_seats.mark_read(self.player.id))

    def stop(self) -> None:
        """Send nothing more."""
        if self._entering:  # A socket drops the news of a login that fails.
            self.chat.mailbox.take_back()
        self.house.stop()
        self.tables.stop()
        self.chat.stop()

    async def log_out(self, *, dropped: bool = False) -> None:
        """Their seats are kept for a while. `dropped` is for a line that went without a goodbye."""
        self.stop()
        _cycles.calls.end(self)
        if login := self._login:
            house = self.house
            await self._node.presence.log_out(
                login, dropped=dropped and not house.ended, ejected=house.ejected
            )

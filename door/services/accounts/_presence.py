"""Who is online, on which node, and which nodes are alive."""

import logging
import secrets

from door.clock import Clock
from door.games.contract import Drop, Player, Resume
from door.messages.chat import Arrived, CutOff, Departed, Ejection
from door.messages.house import Replaced
from door.services.runtime import ARRIVALS, Feed, inbox
from door.services.tables import Runner
from door.store.records import Login
from door.store.store import Store

log = logging.getLogger(__name__)

BEAT_S = 3
SILENT_S = 12
LONG_SILENT_S = 60
SEAT_CHECK_S = 30


class Presence:
    def __init__(self, store: Store, feed: Feed, runner: Runner, clock: Clock, node_id: int) -> None:
        self._store = store
        self._feed = feed
        self._runner = runner
        self._clock = clock
        self._node_id = node_id
        self._node_name = f"node{node_id}"
        self._here: dict[str, Login] = {}
        self._leaving: dict[str, tuple[Login, bool, Ejection | None]] = {}  # gone, but perhaps still listed
        self._unlisted = False
        self._unexcused: set[int] = set()  # cut off, and their tables not yet told
        self._beat_at = self._steady_since = self._seats_checked_at = clock.now()

    @property
    def here(self) -> list[Login]:
        """This node's callers."""
        return list(self._here.values())

    @property
    def beat_at(self) -> float:
        """When this node's last heartbeat was committed."""
        return self._beat_at

    async def start(self, name: str | None) -> None:
        """A node that starts under a name succeeds the last one of that name."""
        self._node_name = name or self._node_name
        now = self._clock.now()
        await self._store.presence.beat(self._node_id, self._node_name, now)
        await self._list_again()  # whoever got in before the first beat
        retired = await self._store.presence.retire(
            name=self._node_name, silent_since=now - LONG_SILENT_S, spare=self._node_id
        )
        await self._excuse(retired)

    async def beat(self) -> None:
        if not await self._store.presence.beat(self._node_id, self._node_name, self._clock.now()):
            log.warning("this node was taken for dead, and is listing its callers again")
            self._unlisted = True
        if self._unlisted:
            await self._list_again()
        for login, dropped, ejected in list(self._leaving.values()):
            await self.log_out(login, dropped=dropped, ejected=ejected)
        now = self._clock.now()
        if now - self._beat_at > 2 * BEAT_S:
            self._steady_since = now
        self._beat_at = now
        # What held this node up may have held up the others, so they get time to be heard.
        silent_s = SILENT_S if now - self._steady_since >= 2 * BEAT_S else LONG_SILENT_S
        await self._excuse(
            await self._store.presence.retire(silent_since=now - silent_s, spare=self._node_id)
        )
        if now - self._seats_checked_at >= SEAT_CHECK_S:
            self._seats_checked_at = now
            await self._runner.free_seats()

    async def _list_again(self) -> None:
        for login in list(self._here.values()):
            if login.token in self._here:  # they may have hung up meanwhile
                newer = await self._store.presence.log_in(login, replace=False)
                if newer and newer.token != login.token:
                    await self._feed.post(inbox(login.player), Replaced(login.token))
                elif newer is None and not login.guest:
                    await self._feed.post(ARRIVALS, Arrived(Player(login.player, login.name)))
        self._unlisted = False

    async def stop(self) -> None:
        logins = await self._store.presence.retire(node_id=self._node_id)
        await self._excuse(logins)
        if logins:
            await self._store.chat.profiles.note_active({login.player: self._clock.now() for login in logins})

    async def _excuse(self, logins: list[Login]) -> None:
        """These callers lost their node, which is no reason for them to lose a turn.

        If the database is unavailable, each beat tries again.
        """
        self._unexcused |= {login.player for login in logins}
        for player in sorted(self._unexcused):
            await self._runner.tell_tables_of(player, Resume(player))
            self._unexcused.discard(player)
        if members := tuple(Player(each.player, each.name) for each in logins if not each.guest):
            await self._feed.post(ARRIVALS, CutOff(members))

    def new_login(self, player: Player, transport: str, address: str) -> Login:
        return Login(
            player=player.id,
            name=player.name,
            node_id=self._node_id,
            node_name=self._node_name,
            token=secrets.token_hex(8),
            transport=transport,
            address=address,
            since=self._clock.now(),
        )

    async def log_in(self, login: Login) -> None:
        player = Player(login.player, login.name)
        older = await self._store.presence.log_in(login)
        self._here[login.token] = login
        if older:
            await self._feed.post(inbox(player.id), Replaced(older.token))
        elif not login.guest:
            await self._feed.post(ARRIVALS, Arrived(player))
        log.info("%s logged in by %s from %s", login.name, login.transport, login.address)

    async def log_out(self, login: Login, *, dropped: bool = True, ejected: Ejection | None = None) -> None:
        """If the database is unavailable, each beat tries again."""
        self._here.pop(login.token, None)
        self._leaving[login.token] = login, dropped, ejected
        was_listed = await self._store.presence.log_out(login.player, login.token, self._clock.now())
        self._leaving.pop(login.token, None)
        if was_listed:
            log.info("%s %s", login.name, f"was {ejected}" if ejected else "logged off")
            if not login.guest:
                await self._feed.post(ARRIVALS, Departed(Player(login.player, login.name), dropped, ejected))
            await self._runner.tell_tables_of(login.player, Drop(login.player))

    async def online(self, *, guests: bool = False) -> list[Login]:
        return [login for login in await self._store.presence.online() if guests or not login.guest]

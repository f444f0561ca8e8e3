"""Getting into a private table by its code, with an account or as a guest."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from door.clock import Clock
from door.errors import Code, Refusal
from door.games.contract import Player
from door.games.poker._admission import require_room
from door.games.poker.actions import GiveCode
from door.games.poker.game import Poker
from door.services.accounts import check_name, is_local, name_key
from door.services.poker._codes import PERSONAL_LENGTH, new_code
from door.services.tables import Live, Runner, TableClosed, Tables
from door.settings.model import Settings
from door.store._skeletons import skeletons
from door.store.errors import Unavailable
from door.store.records import Account
from door.store.store import Store

FREE_GUESSES = 3
LONGEST_DELAY_S = 8
GUESSES_KEPT_S = 900
DAY_S = 86_400


class NewGuest(NamedTuple):
    account: Account
    code: str  # their own, to come back with


def _hashed(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


class Invitations:
    def __init__(
        self, store: Store, tables: Tables, runner: Runner, clock: Clock, settings: Callable[[], Settings]
    ) -> None:
        self._store = store
        self._tables = tables
        self._runner = runner
        self._clock = clock
        self._settings = settings
        self._guesses: dict[
            str, tuple[int, float]
        ] = {}  # by address: how many were wrong, and when the last was

    async def look_up(self, code: str, address: str) -> Live | Account:
        """The table that an invite code is for, or the guest that a personal one is."""
        now = self._clock.now()
        self._guesses = {key: each for key, each in self._guesses.items() if each[1] > now - GUESSES_KEPT_S}
        wrong, _ = self._guesses.get(address, (0, 0))
        # It counts as wrong until it is found, or guesses sent together would all skip the wait.
        self._guesses[address] = wrong + 1, now
        if wrong >= FREE_GUESSES:
            await self._clock.sleep(min(LONGEST_DELAY_S, wrong - FREE_GUESSES + 1))
        try:
            found = await self._find(code)
        except Unavailable:
            self._take_back_guess(address, now)
            raise
        if found is None:
            raise Refusal(
                "No table has that code. Check it with the host, and type it again.", code=Code.NOT_FOUND
            )
        self._take_back_guess(address, now)
        return found

    def _take_back_guess(self, address: str, now: float) -> None:
        wrong, at = self._guesses.get(address, (1, now))
        self._guesses[address] = wrong - 1, at

    async def _find(self, code: str) -> Live | Account | None:
        if (row := await self._store.tables.by_code(code)) and not row.closed:
            return await self._tables.load(row.id)
        if (guest := await self._store.guests.by_code(_hashed(code))) is None:
            return None
        try:
            known = (await self._tables.load(guest.table_id)).is_known_to(guest.player)
        except TableClosed:
            raise Refusal("That table has closed for good.", code=Code.NOT_FOUND) from None
        if not known:
            raise Refusal("The host has removed you from that table.", code=Code.FORBIDDEN)
        return await self._store.accounts.get(guest.player)

    async def accept(self, player: Player, code: str, address: str) -> Live:
        """From now on the table exists for this player."""
        live = await self.look_up(code, address)
        if not isinstance(live, Live):
            raise Refusal("That is a guest's own code. It works at the Name: prompt, when they call.")
        await self._tables.limits.require_no_stray(player.id, live.row.id)
        await self._runner.act(live.row.id, GiveCode(player, code))
        return await self._tables.load(live.row.id)

    def require_open(self, live: Live) -> None:
        require_room(live.state.night, "")

    def require_night(self, live: Live) -> None:
        """Calling in to see how a night ended must not start the next."""
        night = live.state.night
        if live.row.kind == Poker.kind and night.number > 1 and not night.books:
            raise Refusal("The last night is over. LEDGER shows how it ended, and JOIN starts a new one.")

    async def add_guest(self, live: Live, name: str, address: str) -> NewGuest:
        check_name(name)
        live = await self._tables.load(live.row.id)
        night, now, looks = live.state.night, self._clock.now(), set(skeletons(name))
        require_room(night, name)
        for other in night.invited:
            if not looks.isdisjoint(skeletons(other.name)):
                raise Refusal(f"The name {name} looks too much like {other.name}, who is at that table.")
        twin = await self._store.accounts.look_alike(name)
        if twin and (account := await self._store.accounts.find(name_key(twin))) and account.sysop:
            raise Refusal(f"The name {name} could be taken for {twin}, who is a sysop. Choose another.")
        most = self._settings().private.guests_per_address
        if not most or (
            not is_local(address) and await self._store.guests.added_since(address, now - DAY_S) >= most
        ):
            raise Refusal(
                f"Your address has reached the limit of {most} new guests a day.", code=Code.OVER_LIMIT
            )
        code = new_code(PERSONAL_LENGTH)
        player = await self._store.guests.add(name, live.row.id, _hashed(code), address, now)
        await self._runner.act(live.row.id, GiveCode(Player(player, name), night.code))
        return NewGuest(Account(id=player, name=name, password_hash="", sysop=False, created_at=now), code)

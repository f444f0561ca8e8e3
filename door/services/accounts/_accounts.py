"""Accounts, passwords and the daily top-up."""

import asyncio
import ipaddress
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import cache
from typing import TYPE_CHECKING

from door._bot_marks import is_bot_name
from door.chips import day_number
from door.clock import Clock
from door.errors import Code, Refusal
from door.services.accounts._names import check_name, name_key
from door.settings.model import Settings
from door.store.errors import NameTaken
from door.store.records import Account, Holdings
from door.store.store import Store

if TYPE_CHECKING:
    from argon2 import PasswordHasher

log = logging.getLogger(__name__)

SHORTEST_PASSWORD = 4
LONGEST_DELAY_S = 16  # well inside the time to log in, so guesses can't lock the owner out
FAILURES_KEPT_S = 900
DAY_S = 86_400


@cache
def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher  # A door never needs it.

    # OWASP's smallest argon2id profile: the default costs 186 ms and 64 MiB a login.
    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def require_local(name: str) -> None:
    if "@" in name:
        raise Refusal(f"{name} calls through a bulletin board, and has no password or keys here.")
    if is_bot_name(name):
        raise Refusal(f"{name} is a bot, and has no password or keys. It logs in with its token.")


def check_new_password(password: str) -> None:
    if len(password) < SHORTEST_PASSWORD:
        raise Refusal(f"A password needs at least {SHORTEST_PASSWORD} characters.")


def is_local(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return True  # the shell, or this machine's own terminal


def _matches(password_hash: str, password: str) -> bool:
    from argon2.exceptions import InvalidHashError, VerificationError

    try:
        return _hasher().verify(password_hash, password)
    except (VerificationError, InvalidHashError):
        return False


async def _nothing(player: int) -> int:
    return 0


class Accounts:
    def __init__(self, store: Store, clock: Clock, settings: Callable[[], Settings]) -> None:
        self._store = store
        self._clock = clock
        self._settings = settings
        self._hashing = asyncio.Semaphore(2)  # bounds the memory that a rush of logins can take
        self._signing_up = asyncio.Lock()
        self._failures: dict[tuple[str, str], tuple[int, float]] = {}
        self._undecided: Counter[tuple[str, str]] = Counter()
        # Chips that a caller has parked, and can have back for the asking.
        self.refundable: Callable[[int], Awaitable[int]] = _nothing

    async def find(self, name: str) -> Account | None:
        return await self._store.accounts.find(name_key(name))

    async def require(self, name: str) -> Account:
        account = await self.find(name)
        if account is None:
            raise Refusal(f"There is no account named {name}.", code=Code.NOT_FOUND)
        return account

    async def all(self) -> list[Account]:
        return await self._store.accounts.all()

    async def any_sysop(self) -> bool:
        return await self._store.accounts.any_sysop()

    async def is_sysop(self, player: int) -> bool:
        """Read afresh, so that a promotion or demotion holds at once on every node."""
        account = await self._store.accounts.get(player)
        return account is not None and account.sysop

    async def check_sign_up(self, name: str, address: str, *, sysop: bool = False, bot: bool = False) -> None:
        check_name(name, sysop=sysop, bot=bot)
        await self._require_free(name)
        most = self._settings().limits.signups_per_address
        since = self._clock.now() - DAY_S
        if not is_local(address) and await self._store.accounts.signups_since(address, since) >= most:
            raise Refusal(
                f"Your address has reached the limit of {most} new accounts a day.", code=Code.OVER_LIMIT
            )

    async def _require_free(self, name: str) -> None:
        if await self.find(name):
            raise Refusal(f"The name {name} is taken.")
        if other := await self._store.accounts.look_alike(name):
            raise Refusal(f"The name {name} looks too much like {other}, which is taken. Choose another.")

    async def create(self, name: str, password: str, address: str, *, sysop: bool = False) -> Account:
        check_new_password(password)
        password_hash = await self._hash(password)
        chips = self._settings().chips.starting
        async with self._signing_up:
            await self.check_sign_up(name, address, sysop=sysop)
            try:
                return await self._store.accounts.create(
                    name,
                    name_key(name),
                    password_hash,
                    sysop=sysop,
                    chips=chips,
                    address=address,
                    at=self._clock.now(),
                )
            except NameTaken:
                await self._require_free(name)  # Another node was quicker: say with which name.
                raise Refusal(f"The name {name} is taken.") from None

    async def make_member(self, guest: int, name: str, password: str, address: str) -> None:
        """Turn a guest into an account."""
        check_new_password(password)
        password_hash, chips = await self._hash(password), self._settings().chips.starting
        async with self._signing_up:
            await self.check_sign_up(name, address)
            try:
                await self._store.guests.make_member(
                    guest,
                    name,
                    name_key(name),
                    password_hash,
                    chips=chips,
                    address=address,
                    at=self._clock.now(),
                )
            except NameTaken:
                raise Refusal(f"The name {name} is taken.") from None

    async def set_password(self, account: Account, password: str) -> None:
        require_local(account.name)
        check_new_password(password)
        await self._store.accounts.set_password(account.id, await self._hash(password))

    async def change_password(self, name: str, old: str, new: str, address: str) -> None:
        check_new_password(new)
        account = await self.verify(name, old, address)
        if account is None:
            raise Refusal("That isn't your old password. Nothing was changed.")
        await self.set_password(account, new)
        log.info("%s changed their password", account.name)

    async def _hash(self, password: str) -> str:
        async with self._hashing:
            return await asyncio.to_thread(_hasher().hash, password)

    async def verify(self, name: str, password: str, address: str) -> Account | None:
        """The wait comes before the answer, or a guesser would hang up on any pause."""
        keys = [("name", name_key(name))] + ([] if is_local(address) else [("address", address)])
        # Tries still in flight count as failures, or guesses sent together would all skip the wait.
        failures = max(self._failures.get(key, (0, 0))[0] + self._undecided[key] for key in keys)
        self._undecided.update(keys)
        try:
            if failures:
                await self._clock.sleep(min(LONGEST_DELAY_S, 2 ** min(failures, 10) / 4))
            account = await self.find(name)
            async with self._hashing:
                right = account is not None and await asyncio.to_thread(
                    _matches, account.password_hash, password
                )
        finally:
            self._undecided -= Counter(keys)
        if right:
            self._failures.pop(keys[0], None)
            return account
        log.info("wrong password for %s from %s", account.name if account else "an unknown name", address)
        for key in keys:
            self._failures[key] = (self._failures.get(key, (0, 0))[0] + 1, self._clock.now())
        return None

    def forget_old_failures(self) -> None:
        since = self._clock.now() - FAILURES_KEPT_S
        self._failures = {key: failure for key, failure in self._failures.items() if failure[1] > since}

    async def top_up(self, player: int) -> int:
        """The chips given, if the caller is short and has had none today."""
        now, floor = self._clock.now(), self._settings().chips.top_up
        if await self.chips(player) >= floor or await self._store.guests.table_of(player):
            return 0
        if await self._store.bots.get(player):
            return 0
        floor -= await self.refundable(player)
        # Or an owner could park chips with a bot, and be topped up.
        floor -= sum([await self.chips(bot.player) for bot in await self._store.bots.of(player)])
        return await self._store.ledger.top_up(player, floor, day_number(now), now)

    async def holdings(self, player: int) -> Holdings:
        return await self._store.ledger.holdings(player)

    async def chips(self, player: int) -> int:
        """In the wallet and on tables together."""
        holdings = await self.holdings(player)
        return holdings.wallet + sum(holdings.stacks.values())

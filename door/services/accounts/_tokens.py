"""Tokens, which let a client back in without the password. A new password or a ban ends all of a caller's."""

import hashlib
import secrets

from door.clock import Clock
from door.store.records import Account
from door.store.store import Store

LIFETIME_S = 30 * 86_400
MOST_TOKENS = 20  # for one account; the oldest gives way


def _hashed(token: str) -> str:
    """A token has 128 or more random bits, so it needs no salt or slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Tokens:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def issue(self, player: int) -> str:
        token = secrets.token_urlsafe(32)
        await self._store.tokens.add(_hashed(token), player, self._clock.now() + LIFETIME_S, most=MOST_TOKENS)
        return token

    async def redeem(self, token: str) -> Account | None:
        """The token stays good."""
        player = await self._store.tokens.holder(_hashed(token), self._clock.now())
        return None if player is None else await self._store.accounts.get(player)

    async def revoke(self, token: str) -> None:
        await self._store.tokens.remove(_hashed(token))

    async def tidy(self) -> None:
        await self._store.tokens.prune(self._clock.now())

"""The SSH keys that stand in for a caller's password."""

from door.errors import Code, Refusal
from door.services.accounts._names import name_key
from door.store.ssh_keys import SshKey
from door.store.store import Store

MOST_KEYS = 10
LONGEST_COMMENT = 60


class Keyring:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: int) -> list[SshKey]:
        return await self._store.ssh_keys.of(player)

    async def add(self, player: int, text: str) -> SshKey:
        from door.net.public_keys import read_public_key  # asyncssh is slow to import

        fingerprint, algorithm, comment = read_public_key(text)
        if len(await self.of(player)) >= MOST_KEYS:
            raise Refusal(
                f"You have {MOST_KEYS} keys, which is the limit. /KEY REMOVE one first.", code=Code.OVER_LIMIT
            )
        key = SshKey(fingerprint, algorithm, comment[:LONGEST_COMMENT])
        if not await self._store.ssh_keys.add(player, key):
            raise Refusal("You have added that key already. /KEY lists yours.")
        return key

    async def remove(self, player: int, which: str) -> SshKey:
        """By its number in the list, or its fingerprint."""
        for number, key in enumerate(await self.of(player), 1):
            if which in (str(number), key.fingerprint):
                await self._store.ssh_keys.remove(player, key.fingerprint)
                return key
        raise Refusal(
            "You have no key with that number or fingerprint. /KEY lists yours.", code=Code.NOT_FOUND
        )

    async def opens(self, name: str, fingerprint: str) -> bool:
        account = await self._store.accounts.find(name_key(name))
        return account is not None and any(
            key.fingerprint == fingerprint for key in await self.of(account.id)
        )

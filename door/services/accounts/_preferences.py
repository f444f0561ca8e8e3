"""Keeps a caller's preferences between visits."""

import logging
from typing import TypeVar

from msgspec import DecodeError, Struct, json

from door.store.store import Store

log = logging.getLogger(__name__)

Kept = TypeVar("Kept", bound=Struct)


class PreferenceBook:
    """Each kind is stored under its class's name, which therefore must never change."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def load(self, player: int, kind: type[Kept]) -> Kept:
        stored = await self._store.preferences.load(player, kind.__name__)
        try:
            return kind() if stored is None else json.decode(stored, type=kind)
        except DecodeError:
            log.warning("the %s of account %d are unreadable, so the defaults apply", kind.__name__, player)
            return kind()

    async def save(self, player: int, preferences: Struct) -> None:
        await self._store.preferences.save(player, type(preferences).__name__, json.encode(preferences))

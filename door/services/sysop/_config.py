"""Live settings: what CONFIG stores, and rereading the site's files, on every node."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from door.errors import Refusal, SetupError
from door.messages.house import Notice, Reload, SettingsChanged
from door.services.runtime import HOUSE, SYSOPS, AuditTrail
from door.settings.layers import Layers, Setting
from door.store.store import Store

log = logging.getLogger(__name__)

# Reads files from the state folder, or raises SetupError. It runs on a thread, so nothing changes until
# its result is called.
FileReader = Callable[[Path], Callable[[], None]]


class Config:
    def __init__(
        self,
        store: Store,
        trail: AuditTrail,
        layers: Layers,
        state: Path,
        readers: Sequence[FileReader],
        node_id: int,
    ) -> None:
        self._store = store
        self._trail = trail
        self._state = state
        self._readers = readers
        self._node_id = node_id
        # Without these, an older reading could land last.
        self._refreshing, self._reloading = asyncio.Lock(), asyncio.Lock()
        self.layers = layers
        self.watchers: list[Callable[[], object]] = []  # told whenever the settings may have changed

    def read_files(self) -> Callable[[], None]:
        """Every file is read before any is applied, so one bad file changes nothing."""
        file = self.layers.read_file()
        appliers = [read(self._state) for read in self._readers]

        def apply_all() -> None:
            self.layers.file = file
            self._changed()
            for apply in appliers:
                apply()

        return apply_all

    async def refresh(self) -> None:
        async with self._refreshing:
            self.layers.take_stored(await self._store.house.settings())
            self._changed()

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()

    async def set(self, by: str, typed: str, text: str) -> Setting:
        setting = self.layers.one(typed)
        await self._put(by, f"set {setting.key} to {setting.read(text)}", setting, text)
        return setting

    async def clear(self, by: str, typed: str) -> Setting:
        setting = self.layers.one(typed)
        if not await self._put(by, f"cleared {setting.key}", setting, None):
            source = self.layers.source(setting.key)
            raise Refusal(f"CONFIG hasn't set {setting.key}: its value comes from the {source}.")
        return setting

    async def _put(self, by: str, deed: str, setting: Setting, text: str | None) -> bool:
        change = partial(self._store.house.put_setting, setting.key, text)
        changed = await self._trail.record(by, deed, (HOUSE, SettingsChanged()), change=change)
        await self.refresh()
        return changed

    async def reload(self, by: str) -> list[Setting]:
        """Returns the settings that it changed."""
        async with self._reloading:
            try:
                apply = await asyncio.to_thread(self.read_files)
            except SetupError as error:
                raise Refusal(f"{error} Nothing was changed.") from None
            await self._trail.record(by, "reloaded the files", (HOUSE, Reload(self._node_id)))
            before = self.layers.in_force()
            apply()
        after = self.layers.in_force()
        return [each for each in self.layers.by_key.values() if each.value_in(before) != each.value_in(after)]

    async def follow_reload(self) -> None:
        """Another node has reloaded. This one may have a settings file of its own, and that may be bad."""
        try:
            async with self._reloading:
                (await asyncio.to_thread(self.read_files))()
        except SetupError as error:
            log.warning("the reload changed nothing here: %s", error)
            await self._trail.tell(
                SYSOPS, Notice(f"Sysop alert: node {self._node_id} couldn't reload. {error}")
            )

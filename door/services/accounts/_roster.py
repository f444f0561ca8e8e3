"""A sysop renames or deletes an account."""

from functools import partial

from door._bot_marks import BOT_MARK, is_bot_name, unmarked
from door._renaming import name_when_deleted
from door.clock import Clock
from door.errors import Refusal
from door.games.contract import Player
from door.messages.house import Renamed, SanctionsChanged
from door.services.accounts._names import check_name, name_key, spelling
from door.services.accounts._presence import SILENT_S
from door.services.runtime import HOUSE, AuditTrail
from door.store.records import Account
from door.store.store import Store
from door.words import listed


class Roster:
    def __init__(self, store: Store, trail: AuditTrail, clock: Clock) -> None:
        self._bots = store.bots
        self._stored = store.roster
        self._trail = trail
        self._clock = clock

    async def rename(self, by: str, account: Account, typed: str) -> str:
        """Returns the new name. A bot keeps its mark, and a board's caller the board's tag."""
        bot = is_bot_name(account.name)
        _, at, board = account.name.partition("@")
        stem = unmarked(typed) if bot else typed
        if board and "@" in stem:
            stem, _, tag = stem.partition("@")
            if tag.upper() != board.upper():
                raise Refusal(f"{account.name} calls through {board}, so the name must end in @{board}.")
        check_name(stem, sysop=account.sysop, bot=bot)
        name = stem + at + board + BOT_MARK * bot
        if name == account.name:
            raise Refusal(f"{name} has that name already.")
        change = partial(
            self._stored.rename,
            account,
            name,
            name_key(unmarked(name)),
            spelling(stem),
            alive_since=self._alive_since(),
        )
        await self._trail.record(
            by,
            f"renamed {account.name} to {name}",
            (HOUSE, SanctionsChanged()),
            (HOUSE, Renamed(Player(account.id, name), account.name)),
            change=change,
        )
        return name

    async def check_deletion(self, account: Account) -> str:
        """Who would go, in words. Raises Refusal if they can't now."""
        await self._stored.check_deletion(account, self._alive_since())
        return listed([account.name, *(bot.name for bot in await self._bots.of(account.id))])

    async def delete(self, by: str, account: Account) -> str:
        """Returns who went, in words."""
        names = await self.check_deletion(account)
        change = partial(self._stored.delete, account, alive_since=self._alive_since())
        leavers = {account.id: account.name} | {b.player: b.name for b in await self._bots.of(account.id)}
        posts = [
            (HOUSE, Renamed(Player(player, name_when_deleted(player, name)), name, deleted=True))
            for player, name in leavers.items()
        ]
        await self._trail.record(by, f"deleted {names}", (HOUSE, SanctionsChanged()), *posts, change=change)
        return names

    def _alive_since(self) -> float:
        return self._clock.now() - SILENT_S

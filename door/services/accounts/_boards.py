"""The accounts of callers for whom a bulletin board vouches."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from functools import partial

from door.boards.caller import BoardCaller
from door.clock import Clock
from door.errors import Refusal
from door.messages.house import RoleChanged
from door.services.accounts._names import board_names, name_key, poses, spelling
from door.services.runtime import SYSOPS, AuditTrail
from door.settings.model import Settings
from door.store._board_places import placed
from door.store.accounts import BoardIdentity
from door.store.records import Account
from door.store.store import Store

log = logging.getLogger(__name__)

_NO_NAME = ("", "none", "n_a", "na", "unknown", "anonymous")  # what boards write in place of a real name


class BoardAccounts:
    def __init__(
        self, store: Store, trail: AuditTrail, clock: Clock, settings: Callable[[], Settings]
    ) -> None:
        self._store = store
        self._trail = trail
        self._clock = clock
        self._settings = settings

    async def account_of(self, caller: BoardCaller, *, if_new: Refusal | None = None) -> Account:
        """Opened on their first call. `if_new` is raised instead, unless their level makes them a sysop."""

        def new_names() -> Iterator[tuple[str, str, str]]:
            if if_new and not self._earns_sysop(caller):
                raise if_new
            return board_names(caller.alias, caller.board)

        real_name = b"" if spelling(caller.real_name) in _NO_NAME else name_key(caller.real_name).encode()
        identity = BoardIdentity(
            caller.board,
            caller.number,
            name_key(" ".join(caller.alias.split())),
            hashlib.sha256(real_name).hexdigest() if real_name else "",
            "" if poses(caller.alias) else spelling(caller.alias),
        )
        if caller.place is not None:
            identity = await placed(self._store.accounts, identity, name_key(caller.place))
            log.warning(
                "board %s gives only the first word of a name, so all callers called %s%s share an account. "
                "Have it write DOOR32.SYS in place of DORINFO",
                caller.board,
                caller.alias,
                " who give the same location" if identity.real_name_hash else "",
            )
        return await self._store.accounts.of_board_caller(
            identity,
            new_names,
            chips=self._settings().chips.starting,
            at=self._clock.now(),
        )

    async def follow_level(self, account: Account, caller: BoardCaller) -> Account:
        """A role that came with the security level goes with it. One that a sysop gave stays."""
        if self._sysop_level(caller) is not None and caller.security is None:
            return account
        accounts = self._store.accounts
        earned = self._earns_sysop(caller)
        by_level = await accounts.is_sysop_by_level(account.id)
        if not (by_level or earned) or (earned and account.sysop):
            return account
        if earned:  # Marked first and cleared last, so that a crash leaves no role for good.
            await accounts.mark_sysop_by_level(account.id, True)
        await self._trail.record(
            f"board {caller.board}",
            f"{'promoted' if earned else 'demoted'} {account.name} by security level",
            (SYSOPS, RoleChanged(account.id, earned)),
            change=partial(self._store.house.set_sysop, account.id, earned),
        )
        if not earned:
            await accounts.mark_sysop_by_level(account.id, False)
        return await accounts.get(account.id) or account

    def _sysop_level(self, caller: BoardCaller) -> int | None:
        return next((each.sysop_level for each in self._settings().boards if each.id == caller.board), None)

    def _earns_sysop(self, caller: BoardCaller) -> bool:
        level = self._sysop_level(caller)
        return level is not None and caller.security is not None and caller.security >= level

"""A sysop's everyday business: notices, roles and gifts of chips."""

from functools import partial

from door._bot_marks import is_bot_name
from door.errors import Refusal
from door.messages.house import Notice, RoleChanged
from door.services.runtime import HOUSE, SYSOPS, THE_SHELL, AuditTrail, inbox
from door.services.tables import Limits
from door.store.house import NodeRow
from door.store.records import Account
from door.store.store import Store

MOTD = "motd"


class Admin:
    def __init__(self, store: Store, trail: AuditTrail, limits: Limits | None = None) -> None:
        """The shell gives no `limits`, as it grants no chips."""
        self._house = store.house
        self._trail = trail
        self._limits = limits

    async def broadcast(self, by: str, text: str) -> None:
        await self._trail.record(by, f"broadcast: {text}", (HOUSE, Notice(f"Broadcast from {by}: {text}")))

    async def motd(self) -> str | None:
        return await self._house.bulletin(MOTD)

    async def set_motd(self, by: str, text: str | None) -> None:
        deed = f"set the message of the day: {text}" if text else "cleared the message of the day"
        if not await self._trail.record(by, deed, change=partial(self._house.put_bulletin, MOTD, text)):
            raise Refusal("There is no message of the day to clear.")

    async def grant(self, by: str, account: Account, chips: int) -> None:
        if chips < 1:
            raise Refusal("A grant is at least 1 chip.")
        if self._limits:
            self._limits.require_amounts(chips)
        amount = f"{chips:,} chip{'s' * (chips != 1)}"
        await self._trail.record(
            by,
            f"granted {account.name} {amount}",
            (inbox(account.id), Notice(f"{by} has granted you {amount}.")),
            change=partial(self._house.grant, account.id, chips),
        )

    async def set_sysop(self, by: str, account: Account, sysop: bool) -> bool:
        """False if it was so already. Only the shell, which can undo it, may demote the last sysop."""
        if account.sysop == sysop:
            return False
        if is_bot_name(account.name):
            raise Refusal(f"{account.name} is a bot, and can't be a sysop.")
        keep_one = not sysop and by != THE_SHELL
        changed = await self._trail.record(
            by,
            f"{'promoted' if sysop else 'demoted'} {account.name}",
            (SYSOPS, RoleChanged(account.id, sysop)),
            change=partial(self._house.set_sysop, account.id, sysop, keep_one=keep_one),
        )
        if keep_one and not changed:
            raise Refusal(f"{account.name} is the only sysop. /PROMOTE another first.")
        return changed

    async def nodes(self) -> list[NodeRow]:
        return await self._house.nodes()

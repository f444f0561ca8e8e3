"""People's bots: their tokens, and the chips that their owners lend them."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from door._bot_marks import BOT_MARK, new_bot_token, unmarked
from door.chips import Purse, Transfer
from door.clock import Clock
from door.errors import Code, Refusal
from door.games.contract import Player
from door.messages.house import SanctionsChanged
from door.services.accounts._accounts import Accounts
from door.services.accounts._names import name_key
from door.services.accounts._tokens import _hashed
from door.services.runtime import HOUSE, AuditTrail
from door.settings.model import Settings
from door.store._bots import Bot
from door.store.errors import NameTaken, Overdraft
from door.store.records import Account
from door.store.store import Store
from door.words import count

log = logging.getLogger(__name__)


class Bots:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        trail: AuditTrail,
        clock: Clock,
        settings: Callable[[], Settings],
        hang_up: Callable[[int, str], Awaitable[None]],
    ) -> None:
        self._store = store
        self._accounts = accounts
        self._trail = trail
        self._clock = clock
        self._settings = settings
        self._hang_up = hang_up

    async def issue(self, owner: Player, name: str, address: str) -> tuple[Bot, str]:
        """A token for a new bot, or one that replaces the token of a bot that they have."""
        if owner.is_bot or await self._store.guests.table_of(owner.id):
            raise Refusal("Only a person with an account can own a bot.", code=Code.FORBIDDEN)
        token = new_bot_token()
        if bot := await self._find(owner, name):
            await self._set_token(bot, _hashed(token), "replaced")
        else:
            await self._make(owner, unmarked(name), _hashed(token), address)
        return await self._require(owner, name), token

    async def _make(self, owner: Player, name: str, token_hash: str, address: str) -> None:
        most = self._settings().limits.bots_per_owner
        too_many = Refusal(
            f"The limit here is {count(most, 'bot')} for each owner. /TOKEN lists yours.",
            code=Code.OVER_LIMIT,
        )
        if len(await self._store.bots.of(owner.id)) >= most:  # before the name is blamed
            raise too_many
        await self._accounts.check_sign_up(name, address, bot=True)
        add = partial(
            self._store.bots.add, name, name_key(name), owner.id, token_hash, address=address, most=most
        )
        try:
            # The post has every node learn whose bot it is, for bans and mutes.
            made = await self._trail.record(
                owner.name, f"made the bot {name}{BOT_MARK}", (HOUSE, SanctionsChanged()), change=add
            )
        except NameTaken:
            raise Refusal(f"The name {name} is taken.") from None
        if not made:
            raise too_many

    async def revoke(self, owner: Player, name: str) -> Bot:
        bot = await self._require(owner, name)
        if not bot.has_token:
            raise Refusal(f"{bot.name} has no token. /TOKEN NEW {unmarked(bot.name)} makes one.")
        await self._set_token(bot, None, "revoked")
        return bot

    async def _set_token(self, bot: Bot, token_hash: str | None, deed: str) -> None:
        await self._store.bots.set_token(bot.player, token_hash)
        log.info("%s %s the token of %s", bot.owner_name, deed, bot.name)
        await self._hang_up(bot.player, f"{bot.owner_name} has {deed} your token.")

    async def redeem(self, token: str) -> Account | None:
        bot = await self._store.bots.by_token(_hashed(token))
        return await self._store.accounts.get(bot.player) if bot else None

    async def give(self, owner: Player, name: str, chips: int) -> Bot:
        bot = await self._require(owner, name)
        await self._move(Transfer(Purse(owner.id), Purse(bot.player), chips, "to a bot"), "Your")
        return bot

    async def take(self, owner: Player, name: str, chips: int | None) -> tuple[Bot, int]:
        """Without an amount, all that it hasn't on a table."""
        bot = await self._require(owner, name)
        if chips is None and not (chips := await self._store.ledger.balance(Purse(bot.player))):
            raise Refusal(f"{bot.name}'s wallet is empty.", code=Code.NO_CHIPS)
        await self._move(Transfer(Purse(bot.player), Purse(owner.id), chips, "from a bot"), f"{bot.name}'s")
        return bot, chips

    async def _move(self, transfer: Transfer, whose: str) -> None:
        if transfer.chips < 1:
            raise Refusal("The amount is at least 1 chip.")
        try:
            await self._store.bots.move_chips(transfer, self._clock.now())
        except Overdraft as short:
            raise Refusal(
                f"{whose} wallet has only {count(short.balance, 'chip')}.", code=Code.NO_CHIPS
            ) from None

    async def _find(self, owner: Player, name: str) -> Bot | None:
        bots = {name_key(unmarked(bot.name)): bot for bot in await self._store.bots.of(owner.id)}
        return bots.get(name_key(unmarked(name)))

    async def _require(self, owner: Player, name: str) -> Bot:
        if bot := await self._find(owner, name):
            return bot
        raise Refusal(f"You have no bot named {name}. /TOKEN lists yours.", code=Code.NOT_FOUND)

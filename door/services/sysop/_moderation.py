"""Kicks, bans and mutes. Each node keeps the sanctions in memory, so asking about one costs no query."""

import asyncio
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from door.clock import Clock
from door.errors import Code, Refusal
from door.games.contract import Event, Leave
from door.messages.chat import Ejection
from door.messages.house import Kicked, Notice, SanctionsChanged
from door.services.accounts import Accounts, Presence
from door.services.runtime import HOUSE, AuditTrail, inbox
from door.services.tables import Runner
from door.store.house import Sanction, SanctionKind
from door.store.records import Account, Login
from door.store.store import Store
from door.words import listed, time_span

Network = IPv4Network | IPv6Network
PAST = {"ban": "banned", "mute": "muted"}


def _network(text: str) -> Network | None:
    """None for what can only be a name: a board caller's, or one with a letter first and no colon."""
    if "@" in text or (not text[0].isdigit() and ":" not in text):
        return None
    try:
        return ip_network(text.lower().removeprefix("::ffff:"), strict=False)
    except ValueError:
        raise Refusal(
            f"{text} is not a name, an address such as 203.0.113.7 or a network such as 203.0.113.0/24."
        ) from None


def _written(network: Network) -> str:
    return str(network.network_address if network.num_addresses == 1 else network)


def _covers(network: Network, address: str) -> bool:
    with suppress(ValueError):  # The machine's own terminal has no address.
        return ip_address(address) in network
    return False


class Moderation:
    def __init__(
        self,
        store: Store,
        trail: AuditTrail,
        accounts: Accounts,
        presence: Presence,
        runner: Runner,
        clock: Clock,
    ) -> None:
        self._store = store
        self._trail = trail
        self._accounts = accounts
        self._presence = presence
        self._runner = runner
        self._clock = clock
        self._on_players: dict[tuple[SanctionKind, int], Sanction] = {}
        self._on_networks: list[tuple[Network, Sanction]] = []
        self._owners: dict[int, int] = {}  # of each bot
        self._refreshing = asyncio.Lock()  # or an older reading could land last
        self._head = -1

    async def refresh(self) -> None:
        """Read the sanctions again, if a sysop has done anything since the last time."""
        async with self._refreshing:
            head = (await self._store.streams.heads([HOUSE]))[HOUSE]
            if head != self._head:
                found = await self.sanctions()
                self._owners = {bot.player: bot.owner for bot in await self._store.bots.all()}
                self._on_players = {(each.kind, each.player): each for each in found if each.player}
                self._on_networks = [(ip_network(each.target), each) for each in found if not each.player]
                self._head = head

    async def sanctions(self) -> list[Sanction]:
        return await self._store.house.sanctions(self._clock.now())

    def terms(self, sanction: Sanction) -> str:
        """What follows "banned", as in " for 2 hours (spam)"."""
        ends_at, reason = sanction.ends_at, sanction.reason
        left = f" for {time_span(round(ends_at - self._clock.now()))}" if ends_at else ""
        return left + (f" ({reason})" if reason else "")

    def _enforce(self, sanction: Sanction | None, subject: str, code: Code = Code.FORBIDDEN) -> None:
        if sanction and (sanction.ends_at is None or sanction.ends_at > self._clock.now()):
            raise Refusal(f"{subject} {PAST[sanction.kind]}{self.terms(sanction)}.", code=code)

    async def require_voice(self, player: int) -> None:
        """Raises Refusal while the caller, or a bot's owner, is muted."""
        self._enforce(self._on_players.get(("mute", player)), "That wasn't sent: you are", Code.MUTED)
        self._enforce(self._on_owner("mute", player), "That wasn't sent: your owner is", Code.MUTED)

    def _on_owner(self, kind: SanctionKind, player: int) -> Sanction | None:
        return self._on_players.get((kind, self._owners[player])) if player in self._owners else None

    def require_address(self, address: str) -> None:
        for network, ban in self._on_networks:
            if _covers(network, address):
                self._enforce(ban, "Your address is")

    def require_welcome(self, account: Account, address: str) -> None:
        self.require_address(address)
        if not account.sysop:  # so that `pokerdoor user promote` is always a way back in
            self._enforce(self._on_players.get(("ban", account.id)), "You are")
            self._enforce(self._on_owner("ban", account.id), "Your owner is")

    async def kick(self, by: Account, name: str, reason: str) -> Login | None:
        """The login that was ended, if there was more to free than seats."""
        account = await self._guest_named(name) or await self._accounts.require(name)
        if account.id == by.id:
            raise Refusal("You can't kick yourself. LOGOFF hangs up.")
        login = await self._login_of(account)
        if not login and not await self._store.tables.of_member(account.id):
            raise Refusal(f"{account.name} isn't online, and holds no seat.", code=Code.NOT_FOUND)
        why = f" ({reason})" if reason else ""
        await self._trail.record(by.name, f"kicked {account.name}{why}")
        await self._eject(account.id, login, "kicked", f"You have been kicked by {by.name}{why}.")
        return login

    async def _guest_named(self, typed: str) -> Account | None:
        """Online. Nicknames repeat, so one may carry its table, as in gus#3, or its tournament: gus#T1."""
        name, _, place = typed.casefold().partition("#")
        logins = [each for each in await self._presence.online(guests=True) if each.name.casefold() == name]
        numbers = await self._store.guests.table_numbers([login.player for login in logins])
        if not place and len(numbers) < len(logins):  # A bare name is first an account's.
            return None
        places = {player: str(number).replace("-", "T") for player, number in numbers.items()}
        found = [player for player, each in places.items() if place in ("", each.casefold())]
        if len(found) > 1:
            choices = listed(sorted(f"{name}#{places[player]}" for player in found), "or")
            raise Refusal(f"More than one guest is called {typed}. Type {choices} as the name.")
        if place and not found:
            raise Refusal(f"No guest {typed} is online. WHO lists them.", code=Code.NOT_FOUND)
        return await self._store.accounts.get(found[0]) if found else None

    async def _login_of(self, account: Account) -> Login | None:
        return await self._store.presence.login_of(account.id)

    async def hang_up(self, player: int, farewell: str) -> None:
        """On a bot, for its owner: on any node, and free its seats."""
        await self._eject(player, await self._store.presence.login_of(player), "disconnected", farewell)

    async def _eject(self, player: int, login: Login | None, how: Ejection, farewell: str) -> None:
        """Done from here, since the caller's line or their whole node may be dead."""
        if login:
            await self._trail.tell(inbox(player), Kicked(login.token, farewell, how))
            await self._presence.log_out(login, dropped=False, ejected=how)
        await self._runner.tell_tables_of(player, Leave(player))

    async def ban(self, by: Account, target: str, seconds: int | None, reason: str) -> Sanction:
        if network := _network(target):
            return await self._ban_network(by, network, seconds, reason)
        account = await self._ordinary(by, target, "ban")
        ban = self._sanction("ban", account.name, account.id, by, seconds, reason)
        await self._impose(ban)
        farewell = f"You have been banned by {by.name}{self.terms(ban)}."
        await self._eject(account.id, await self._login_of(account), "banned", farewell)
        farewell = f"Your owner has been banned by {by.name}{self.terms(ban)}."
        for bot in await self._store.bots.of(account.id):
            await self._eject(bot.player, await self._store.presence.login_of(bot.player), "banned", farewell)
        return ban

    async def _ban_network(self, by: Account, network: Network, seconds: int | None, reason: str) -> Sanction:
        ban = self._sanction("ban", _written(network), None, by, seconds, reason)
        for login in await self._logins_from(network):
            if await self._accounts.is_sysop(login.player):
                who = "you" if login.player == by.id else f"{login.name}, a sysop,"
                raise Refusal(f"Banning {ban.target} would lock {who} out. Ban the caller by name instead.")
        await self._impose(ban)
        for login in await self._logins_from(network):
            await self._eject(
                login.player, login, "banned", f"Your address has been banned{self.terms(ban)}."
            )
        return ban

    async def _logins_from(self, network: Network) -> list[Login]:
        return [
            login for login in await self._presence.online(guests=True) if _covers(network, login.address)
        ]

    async def mute(self, by: Account, name: str, seconds: int | None, reason: str) -> Sanction:
        account = await self._ordinary(by, name, "mute")
        mute = self._sanction("mute", account.name, account.id, by, seconds, reason)
        notice = Notice(f"You have been muted by {by.name}{self.terms(mute)}. You can still play.")
        await self._impose(mute, (inbox(account.id), notice))
        return mute

    async def _ordinary(self, by: Account, name: str, kind: SanctionKind) -> Account:
        account = await self._accounts.require(name)
        if account.id == by.id:
            raise Refusal(f"You can't {kind} yourself.")
        if account.sysop:
            raise Refusal(f"{account.name} is a sysop. /DEMOTE them first.")
        return account

    def _sanction(
        self,
        kind: SanctionKind,
        target: str,
        player: int | None,
        by: Account,
        seconds: int | None,
        reason: str,
    ) -> Sanction:
        if seconds == 0:
            raise Refusal(f"The time must be above 0. Leave it out for a {kind} with no end.")
        return Sanction(kind, target, player, seconds and self._clock.now() + seconds, reason, by.name)

    async def _impose(self, sanction: Sanction, *posts: tuple[str, Event]) -> None:
        text = f"{PAST[sanction.kind]} {sanction.target}{self.terms(sanction)}"
        change = partial(self._store.house.impose, sanction)
        await self._trail.record(sanction.actor, text, (HOUSE, SanctionsChanged()), *posts, change=change)
        await self.refresh()

    async def lift(self, by: Account, kind: SanctionKind, typed: str) -> str:
        """Returns the target, as it is listed."""
        posts: list[tuple[str, Event]] = [(HOUSE, SanctionsChanged())]
        if kind == "ban" and (network := _network(typed)):
            target = _written(network)
        else:
            account = await self._accounts.require(typed)
            target = account.name
            posts.append((inbox(account.id), Notice(f"You are no longer {PAST[kind]}.")))
        change = partial(self._store.house.lift, kind, target)
        if not await self._trail.record(by.name, f"un{PAST[kind]} {target}", *posts, change=change):
            raise Refusal(f"There is no {kind} on {target}. /{kind.upper()} lists them.")
        await self.refresh()
        return target

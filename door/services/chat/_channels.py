"""Who may enter a channel, and who may change it."""

import re

from door.errors import Code, Refusal
from door.games.contract import Player
from door.messages.chat import ChangedChannel, Disbanded, Invited, InviteOnlySet, TopicSet, Uninvited
from door.services.accounts import name_key
from door.services.chat._audience import channel_stream
from door.services.chat._people import require_short
from door.services.chat._rules import NO_RULES, NoRules
from door.services.runtime import ARRIVALS, Feed, inbox
from door.store.channels import MAIN_ID, MAIN_NAME, Channel
from door.store.store import Store
from door.text import clean

LONGEST_NAME = 20
LONGEST_TOPIC = 200
MOST_MADE = 10  # by one caller


class Channels:
    def __init__(self, store: Store, feed: Feed, rules: NoRules = NO_RULES) -> None:
        self._accounts = store.accounts
        self._channels = store.chat.channels
        self._profiles = store.chat.profiles
        self._feed = feed
        self._rules = rules

    async def find(self, name: str) -> Channel | None:
        return await self._channels.find(name_key(name))

    async def get(self, channel_id: int) -> Channel:
        if channel := await self._channels.get(channel_id):
            return channel
        raise Refusal(
            "That channel has just been disbanded. /CHANNELS lists the others.", code=Code.NOT_FOUND
        )

    async def create(self, player: Player, name: str) -> Channel:
        await self._rules.require_voice(player.id)
        name = name_key(name)
        if not re.fullmatch(rf"#[^\W_][\w-]{{0,{LONGEST_NAME - 1}}}", name):
            raise Refusal(
                f"A channel's name is # and 1 to {LONGEST_NAME} letters or digits, as in #stud. "
                "It may have dashes and underscores after the first."
            )
        if len(await self._channels.made_by(player.id)) >= MOST_MADE:
            raise Refusal(
                f"You have made {MOST_MADE} channels, which is the limit. /DISBAND one first.",
                code=Code.OVER_LIMIT,
            )
        return await self._channels.create(name, player.id)

    async def enter(self, player: Player, name: str) -> tuple[Channel, bool]:
        """The channel of this name, if the caller may enter, and whether it had to be made."""
        await self._rules.slow_down(player.id)  # A move is announced, so it could flood like speech.
        found = await self.find(name)
        channel = found or await self.create(player, name)
        await self.require_entry(player, channel)
        return channel, found is None

    async def require_entry(self, player: Player, channel: Channel) -> None:
        if not await self.admits(player, channel):
            raise Refusal(f"{channel.name} is invite-only, and you aren't invited.", code=Code.FORBIDDEN)

    async def admits(self, player: Player, channel: Channel) -> bool:
        return (
            not channel.invite_only
            or channel.id in await self._channels.invitations_of(player.id)
            or await self._moderates(player, channel)
        )

    async def visible(self, player: Player, channel_id: int) -> Channel | None:
        """The channel, unless it is gone or shut to the caller."""
        channel = await self._channels.get(channel_id)
        return channel if channel and await self.admits(player, channel) else None

    async def note_move(self, player: Player, old: int, new: int) -> None:
        await self._profiles.set_channel(player.id, new)
        await self._feed.post(ARRIVALS, ChangedChannel(player, old, new))

    async def occupants(self, channel_id: int) -> list[Player]:
        return await self._channels.occupants(channel_id)

    async def listing(self, player: Player) -> list[tuple[Channel, int]]:
        """With head counts, fullest first. Those that are shut to the caller, or deserted, are left out."""
        heads = await self._channels.head_counts()
        invited = await self._channels.invitations_of(player.id)
        sysop = await self._is_sysop(player)

        def shown(channel: Channel) -> bool:
            if sysop or channel.id == MAIN_ID or channel.id in invited or channel.creator == player.id:
                return True
            return not channel.invite_only and (channel.id in heads or bool(channel.topic))

        rows = [
            (channel, heads.get(channel.id, 0)) for channel in await self._channels.all() if shown(channel)
        ]
        return sorted(rows, key=lambda row: (row[0].id != MAIN_ID, -row[1]))

    async def set_topic(self, player: Player, channel_id: int, topic: str) -> None:
        await self._rules.admit(player.id, channel_id)
        await self._moderated(player, channel_id, "set its topic")
        topic = clean(topic)
        require_short("A topic", topic, LONGEST_TOPIC)
        await self._channels.set_topic(channel_id, topic)
        await self._feed.post(channel_stream(channel_id), TopicSet(player, topic))

    async def set_invite_only(self, player: Player, channel_id: int, invite_only: bool) -> None:
        await self._rules.slow_down(player.id)
        channel = await self._own(player, channel_id, "say who may enter")
        if channel.invite_only == invite_only:
            raise Refusal(f"{channel.name} is {'invite-only' if invite_only else 'open to all'} already.")
        # The mark that hides the earlier lines must be there before the door opens.
        if not invite_only:
            await self._feed.post(channel_stream(channel_id), InviteOnlySet(player, False))
        await self._channels.set_invite_only(channel_id, invite_only)
        if invite_only:
            await self._feed.post(channel_stream(channel_id), InviteOnlySet(player, True))

    async def guests(self, channel_id: int) -> list[Player]:
        return await self._channels.guests(channel_id)

    async def invite(self, player: Player, channel_id: int, guest: Player) -> None:
        await self._rules.admit(player.id, channel_id)
        channel = await self._own(player, channel_id, "invite callers")
        if guest.id == player.id:
            raise Refusal(f"You are in {channel.name} already.")
        await self._channels.invite(channel_id, guest.id)
        await self._feed.post(inbox(guest.id), Invited(player, channel.name))

    async def uninvite(self, player: Player, channel_id: int, guest: Player) -> None:
        channel = await self._own(player, channel_id, "remove callers")
        if not channel.invite_only:
            raise Refusal(f"{channel.name} is open to all, so they could walk back in. /INVITEONLY ON first.")
        if await self._moderates(guest, channel):
            raise Refusal(f"{guest.name} moderates {channel.name}, and so can't be removed.")
        was_invited = await self._channels.uninvite(channel_id, guest.id)
        if not was_invited and guest not in await self.occupants(channel_id):
            raise Refusal(f"{guest.name} isn't invited to {channel.name}.")
        await self._feed.post(channel_stream(channel_id), Uninvited(player, guest))

    async def disband(self, player: Player, name: str) -> Channel:
        channel = await self.find(name)
        if channel is None:
            raise Refusal("There is no channel of that name. /CHANNELS lists them.", code=Code.NOT_FOUND)
        await self._own(player, channel.id, "disband it")
        await self._channels.delete(channel.id)
        await self._feed.post(channel_stream(channel.id), Disbanded(player))
        return channel

    async def _own(self, player: Player, channel_id: int, deed: str) -> Channel:
        if channel_id == MAIN_ID:
            raise Refusal(f"{MAIN_NAME} is always open to all. JOIN #name makes a channel of your own.")
        return await self._moderated(player, channel_id, deed)

    async def _moderated(self, player: Player, channel_id: int, deed: str) -> Channel:
        channel = await self.get(channel_id)
        if not await self._moderates(player, channel):
            who = "a sysop" if channel.creator is None else "its creator or a sysop"
            raise Refusal(f"In {channel.name}, only {who} can {deed}.", code=Code.FORBIDDEN)
        return channel

    async def _moderates(self, player: Player, channel: Channel) -> bool:
        return channel.creator == player.id or await self._is_sysop(player)

    async def _is_sysop(self, player: Player) -> bool:
        account = await self._accounts.get(player.id)
        return account is not None and account.sysop

"""Moving between channels, and running one."""

from commands.request import Request
from commands.verb import Form, Verb
from commands.verbs.chat.manners import TOPIC, named
from door.screen.marks import Style, styled
from door.screen.who_lines import WIDTH, shortened
from door.store.channels import MAIN_NAME
from door.words import count, listed

MOST_LISTED = 100


async def join_channel(request: Request, name: str) -> None:
    await request.chat.join(name)


async def leave_channel(request: Request) -> None:
    await join_channel(request, MAIN_NAME)


async def list_channels(request: Request) -> None:
    rows = await request.node.chat.channels.listing(request.player)
    width = max(len(channel.name) for channel, _ in rows[:MOST_LISTED])
    request.say(styled(Style.HEADING, f"{count(len(rows), 'channel')}:"))
    for channel, heads in rows[:MOST_LISTED]:
        here = "*" if channel.id == request.chat.channel_id else " "
        about = f"{count(heads, 'caller'):<12} {'(invite-only) ' * channel.invite_only}{channel.topic}"
        name = styled(Style.NAME, channel.name.ljust(width))
        request.say(f"{here} {name}  {shortened(about.rstrip(), WIDTH - width - 4)}")
    if len(rows) > MOST_LISTED:
        request.say(f"Those are the {MOST_LISTED} fullest.")
    request.say("JOIN #name moves to a channel, or opens a new one.")


async def show_topic(request: Request) -> None:
    channel = await request.node.chat.channels.get(request.chat.channel_id)
    request.chat.show_topic(channel)
    if not channel.topic:
        request.say(f"{channel.name} has no topic.")


async def set_topic(request: Request, text: str = "") -> None:
    await request.node.chat.channels.set_topic(request.player, request.chat.channel_id, text)


async def shut_door(request: Request) -> None:
    await _set_invite_only(request, True)
    request.say("Those here now may stay. /INVITE name lets another in, and /UNINVITE removes one.")


async def _set_invite_only(request: Request, invite_only: bool = False) -> None:
    await request.node.chat.channels.set_invite_only(request.player, request.chat.channel_id, invite_only)


async def list_guests(request: Request) -> None:
    chat = request.chat
    names = [guest.name for guest in await request.node.chat.channels.guests(chat.channel_id)]
    request.say(f"Invited to {chat.channel}: {listed(names) or 'nobody'}.")


async def invite(request: Request, name: str) -> None:
    guest = await named(request, name)
    await request.node.chat.channels.invite(request.player, request.chat.channel_id, guest)
    request.say(f"{guest.name} is invited to {request.chat.channel}.")


async def uninvite(request: Request, name: str) -> None:
    guest = await named(request, name)
    await request.node.chat.channels.uninvite(request.player, request.chat.channel_id, guest)


async def disband(request: Request, name: str) -> None:
    channel = await request.node.chat.channels.disband(request.player, name)
    request.say(f"{channel.name} is gone.")


_MODERATORS = "For the channel's creator, or a sysop."

VERBS = (
    Verb("CHANNELS", TOPIC, "List the channels that you can JOIN", (Form("", list_channels),)),
    Verb("PART", TOPIC, f"Go back to {MAIN_NAME}", (Form("", leave_channel),), slash_only=True),
    Verb(
        "TOPIC",
        TOPIC,
        "Show, clear or set your channel's topic",
        (Form("", show_topic), Form("OFF", set_topic), Form("<text>", set_topic)),
        detail="Only the channel's creator or a sysop can change it.",
        slash_only=True,
    ),
    Verb(
        "INVITEONLY",
        TOPIC,
        "Close your channel to all but those invited, or open it again",
        (Form("ON", shut_door), Form("OFF", _set_invite_only)),
        detail=_MODERATORS,
    ),
    Verb(
        "INVITE",
        TOPIC,
        "Invite a caller to your channel, or list those invited",
        (Form("<name>", invite), Form("", list_guests)),
        detail=_MODERATORS,
        slash_only=True,
    ),
    Verb(
        "UNINVITE",
        TOPIC,
        "Remove a caller from your invite-only channel",
        (Form("<name>", uninvite),),
        detail=_MODERATORS,
    ),
    Verb(
        "DISBAND",
        TOPIC,
        "Delete a channel",
        (Form("<channel>", disband),),
        detail=_MODERATORS,
        slash_only=True,
    ),
)

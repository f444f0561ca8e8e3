"""Moving between channels, and running one."""

from commands.request import Request
from commands.verb import Form, Verb
from commands.verbs.chat.manners import TOPIC, named, slow_down, take_floor
from door.errors import Refusal
from door.screen.chat_lines import some_names
from door.screen.marks import Style, styled
from door.screen.who_lines import WIDTH, shortened
from door.screen.words import count, listed
from door.store.channels import MAIN_NAME

MOST_LISTED = 100
MOST_NAMED = 12


async def join_channel(request: Request, name: str) -> None:
    channels, ear, player = request.node.chat.channels, request.caller.ear, request.player
    await slow_down(request)  # a move is announced, so it could flood like speech
    channel = await channels.find(name)
    if channel is None:
        await request.node.moderation.require_voice(player.id)
        channel = await channels.create(player, name)
        heading = f"You open {channel.name}. /TOPIC describes it, and /INVITEONLY ON makes it private."
    elif channel.id == ear.channel_id:
        raise Refusal(f"You are in {channel.name} already.")
    else:
        others = [other.name for other in await channels.occupants(channel.id) if other != player]
        heading = (
            f"You are in {channel.name}, {f'with {some_names(others, MOST_NAMED)}' if others else 'alone'}."
        )
    await channels.require_entry(player, channel)
    old = ear.channel_id
    await ear.enter_channel(channel, heading)
    if ear.channel_id == channel.id:
        await channels.note_move(player, old, channel.id)
    # The door may have shut as they came through it.
    if not await channels.visible(player, channel.id) and ear.channel_id == channel.id:
        ear.fall_back()
        raise Refusal(f"{channel.name} has just been closed to you. You are back in {MAIN_NAME}.")


async def leave_channel(request: Request) -> None:
    await join_channel(request, MAIN_NAME)


async def list_channels(request: Request) -> None:
    rows = await request.node.chat.channels.listing(request.player)
    width = max(len(channel.name) for channel, _ in rows[:MOST_LISTED])
    request.say(styled(Style.HEADING, f"{count(len(rows), 'channel')}:"))
    for channel, heads in rows[:MOST_LISTED]:
        here = "*" if channel.id == request.caller.ear.channel_id else " "
        about = f"{count(heads, 'caller'):<12} {'(invite-only) ' * channel.invite_only}{channel.topic}"
        name = styled(Style.NAME, channel.name.ljust(width))
        request.say(f"{here} {name}  {shortened(about.rstrip(), WIDTH - width - 4)}")
    if len(rows) > MOST_LISTED:
        request.say(f"Those are the {MOST_LISTED} fullest.")
    request.say("JOIN #name moves to a channel, or opens a new one.")


async def show_topic(request: Request) -> None:
    channel = await request.node.chat.channels.get(request.caller.ear.channel_id)
    request.caller.ear.show_topic(channel)
    if not channel.topic:
        request.say(f"{channel.name} has no topic.")


async def set_topic(request: Request, text: str = "") -> None:
    await request.node.chat.channels.set_topic(request.player, await take_floor(request), text)


async def shut_door(request: Request) -> None:
    await _set_invite_only(request, True)
    request.say("Those here now may stay. /INVITE name lets another in, and /UNINVITE removes one.")


async def _set_invite_only(request: Request, invite_only: bool = False) -> None:
    channel_id = request.caller.ear.channel_id
    await slow_down(request)
    await request.node.chat.channels.set_invite_only(request.player, channel_id, invite_only)


async def list_guests(request: Request) -> None:
    ear = request.caller.ear
    names = [guest.name for guest in await request.node.chat.channels.guests(ear.channel_id)]
    request.say(f"Invited to {ear.channel}: {listed(names) or 'nobody'}.")


async def invite(request: Request, name: str) -> None:
    guest = await named(request, name)
    await request.node.chat.channels.invite(request.player, await take_floor(request), guest)
    request.say(f"{guest.name} is invited to {request.caller.ear.channel}.")


async def uninvite(request: Request, name: str) -> None:
    guest = await named(request, name)
    await request.node.chat.channels.uninvite(request.player, request.caller.ear.channel_id, guest)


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

"""What every kind of speech goes through."""

from commands.request import Request
from door.errors import Refusal
from door.games.contract import Player

TOPIC = "Chat"


async def slow_down(request: Request) -> None:
    ear, limits = request.caller.ear, request.node.settings.limits
    ear.throttle.burst, ear.throttle.per_second = limits.chat_burst, limits.chat_per_second
    if delay_s := ear.throttle.delay_s():
        if not ear.told_of_limit:
            ear.told_of_limit = True
            request.say(
                f"Slowing your chat: the limit is a burst of {limits.chat_burst} lines, "
                f"then {limits.chat_per_second} a second. Nothing is dropped."
            )
        await request.node.clock.sleep(delay_s)


async def take_breath(request: Request) -> None:
    """The mute is checked after the wait, so that it also stops a line that was being held."""
    await slow_down(request)
    await request.node.moderation.require_voice(request.player.id)


async def take_floor(request: Request) -> int:
    """The channel to speak in. A line meant for one that the caller has just lost goes nowhere else."""
    ear = request.caller.ear
    channel_id, name = ear.channel_id, ear.channel
    await take_breath(request)
    if ear.channel_id != channel_id:
        raise Refusal(f"You are no longer in {name}, so that wasn't sent.")
    return channel_id


async def named(request: Request, name: str) -> Player:
    """The account that a word names, as people write it: bob, @bob or `bob:`."""
    account = await request.node.accounts.require(name.strip("@,:") or name)
    return Player(account.id, account.name)

"""Chat, and who is here."""

from commands.request import Request
from commands.verb import Form, Verb
from door.messages.chat import Said
from door.screen.marks import Style, styled
from door.screen.words import count, duration
from door.services.feed import MAIN_CHANNEL

TOPIC = "Chat"


async def say(request: Request, text: str) -> None:
    await _slow_down(request)
    await request.node.feed.post(MAIN_CHANNEL, Said(request.player, text))


async def _slow_down(request: Request) -> None:
    caller, limits = request.caller, request.node.settings.limits
    if delay_s := caller.ear.throttle.delay_s():
        if not caller.ear.told_of_limit:
            caller.ear.told_of_limit = True
            caller.say(
                f"Slowing your chat: the limit is a burst of {limits.chat_burst} lines, "
                f"then {limits.chat_per_second} a second. Nothing is dropped."
            )
        await request.node.clock.sleep(delay_s)


async def who(request: Request) -> None:
    logins = await request.node.presence.online()
    now = request.node.clock.now()
    width = max((len(login.name) for login in logins), default=0)
    request.say(styled(Style.HEADING, f"{count(len(logins), 'caller')} online:"))
    for login in logins:
        name = styled(Style.NAME, login.name.ljust(width))
        request.say(
            f"  {name}  {login.transport:<6}  on for {duration(now - login.since):<4} {login.node_name}"
        )


VERBS = (
    Verb(
        "SAY",
        TOPIC,
        "Chat, even when the line would be taken for a command",
        (Form("<text>", say),),
        detail="A line that isn't a command is chat already.",
    ),
    Verb("WHO", TOPIC, "List the callers who are online", (Form("", who),)),
)

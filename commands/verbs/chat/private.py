"""Words for one caller, and shutting one caller out."""

from commands.request import Request
from commands.verb import Form, Verb
from commands.verbs.chat.manners import TOPIC, named
from door.errors import Refusal
from door.games.contract import Player
from door.screen.marks import Style, styled
from door.services.accounts import readings
from door.services.chat import Whereabouts
from door.words import listed

_TELLS = ("/TELL", "/W", "/PM", "/DM")


async def require_public(request: Request, line: str) -> None:
    """Hold back a line of chat that looks like a private word with its slash left off."""
    words = line.split()
    if words[0].lower() == "poker":
        del words[0]
    if len(words) < 2:
        return
    verb = "/" + words[0].strip("\\.,:?").upper()
    if verb == "/REPLY":
        sender = request.chat.mailbox.last_sender
        other = sender.name if sender else None
    elif verb in (*_TELLS, "/PAGE") and len(words) > 2:
        found = await readings(request.node.store, words[1:])
        other = next((each.name for each in found if each.online and each.words < len(words) - 1), None)
    else:
        return
    if other:
        usage = f"{verb} text" if verb == "/REPLY" else f"{verb} {other} text"
        raise Refusal(
            f"That looks private, so it was not sent. For {other} alone, type {usage}. "
            "To chat, put SAY before it."
        )


async def whisper(request: Request, name: str, text: str) -> None:
    await _whisper(request, await named(request, name), text)


async def reply(request: Request, text: str) -> None:
    sender = request.chat.mailbox.last_sender
    if sender is None:
        raise Refusal("Nobody has whispered to you or paged you on this call. Use WHISPER name text.")
    await _whisper(request, sender, text)


async def _whisper(request: Request, other: Player, text: str) -> None:
    found = await request.node.chat.whispers.send(request.player, other, text)
    request.caller.tell(styled(Style.PRIVATE, f"You whisper to {other.name}: {text}"))
    if found:
        _say_if_away(request, found)
    else:
        request.say(f"{other.name} is offline, so it will wait for their next login.")


async def page(request: Request, name: str, text: str | None) -> None:
    other = await named(request, name)
    found = await request.node.chat.whispers.page(request.player, other, text or "")
    request.caller.tell(styled(Style.PRIVATE, f"You page {other.name}{f': {text}' if text else '.'}"))
    _say_if_away(request, found)


def _say_if_away(request: Request, found: Whereabouts) -> None:
    if (reason := found.profile.away) is not None:
        request.say(f"{found.login.name} is away{f': {reason}' if reason else '.'}")


async def list_ignored(request: Request) -> None:
    names = [other.name for other in await request.node.chat.people.ignored_by(request.player.id)]
    request.say(f"You are ignoring {listed(names) or 'nobody'}.")


async def ignore(request: Request, name: str) -> None:
    other = await named(request, name)
    await request.chat.ignore(other)
    request.say(f"You now ignore {other.name}, but will still see their moves at a table.")
    if await request.node.accounts.is_sysop(other.id):
        request.say(f"{other.name} is a sysop, so their whispers and pages still reach you.")


async def unignore(request: Request, name: str) -> None:
    other = await named(request, name)
    await request.chat.unignore(other)
    request.say(f"You no longer ignore {other.name}.")


VERBS = (
    Verb(
        "WHISPER",
        TOPIC,
        "Say something to one caller",
        (Form("<name> <text>", whisper),),
        aliases=("MSG", *_TELLS),
        detail="If they are offline, it waits for their next login.",
    ),
    Verb(
        "REPLY",
        TOPIC,
        "Whisper to whoever last whispered to you or paged you",
        (Form("<text>", reply),),
        aliases=("/R",),
        slash_only=True,
    ),
    Verb(
        "PAGE",
        TOPIC,
        "Ring the bell of a caller who is online",
        (Form("<name> [<text>]", page),),
        slash_only=True,
    ),
    Verb(
        "IGNORE",
        TOPIC,
        "Stop seeing a caller's chat, actions, whispers and pages",
        (Form("<name>", ignore), Form("", list_ignored)),
        detail="They aren't told, and you still see their moves. A sysop's whispers and pages get through. "
        "Alone, it lists those you ignore.",
        slash_only=True,
    ),
    Verb("UNIGNORE", TOPIC, "Hear a caller again", (Form("<name>", unignore),)),
)

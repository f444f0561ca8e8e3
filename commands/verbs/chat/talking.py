"""Talking to a channel or a table."""

from commands.request import Request
from commands.spelling import one_typo_from_any
from commands.verb import Form, Verb
from commands.verbs.chat.manners import TOPIC
from commands.verbs.chat.private import require_public
from door.errors import Refusal
from door.services.poker import is_like_a_code, read_code


async def say(request: Request, text: str) -> None:
    """A line that is no command."""
    await _require_no_secret(request, text)
    await request.caller.session.talk(text)


async def _require_no_secret(request: Request, text: str) -> None:
    if not request.chat.guest:
        await require_public(request, text)
    if _gives_a_code([word.strip(".,:!\"'") for word in text.lower().split()]):
        raise Refusal(
            "That looks like an invite code, so it was not sent. Type JOIN and the code. "
            "To chat, put SAY before it."
        )


def _gives_a_code(words: list[str]) -> bool:
    """Alone, with a buy-in, or after a misspelt JOIN. In a sentence it is being shared on purpose."""
    first, *rest = words[:-1] if len(words) > 1 and words[-1].isdigit() else words
    if not rest:
        return is_like_a_code(first)
    return len(rest) == 1 and one_typo_from_any(first, ("join", "watch")) and bool(read_code(rest[0]))


async def say_aloud(request: Request, text: str) -> None:
    await (request.caller.session.talk(text) if request.chat.guest else request.chat.say(text))


async def table_talk(request: Request, text: str) -> None:
    await request.chat.say_at(request.followed(), text)


VERBS = (
    Verb(
        "SAY",
        TOPIC,
        "Chat, even when the line would be taken for a command",
        (Form("<text>", say_aloud),),
        detail="A line that isn't a command is chat already. "
        "At a private table that is table talk, in a private tournament it reaches every table, "
        "and SAY reaches your channel.",
    ),
    Verb(
        "TABLE",
        TOPIC,
        "Talk to the players and watchers at your main table",
        (Form("<text>", table_talk),),
        detail="For another of your tables, put its number first: /2 TABLE nice hand.",
        slash_only=True,
    ),
)

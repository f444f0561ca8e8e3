"""Talking to a channel or a table."""

from commands.request import Request
from commands.verb import Form, Verb
from commands.verbs.chat.manners import TOPIC
from commands.verbs.chat.private import require_public


async def say(request: Request, text: str) -> None:
    """A line that is no command."""
    await require_public(request, text)
    await say_aloud(request, text)


async def say_aloud(request: Request, text: str) -> None:
    await request.chat.say(text)


async def table_talk(request: Request, text: str) -> None:
    await request.chat.say_at(request.followed(), text)


VERBS = (
    Verb(
        "SAY",
        TOPIC,
        "Chat, even when the line would be taken for a command",
        (Form("<text>", say_aloud),),
        detail="A line that isn't a command is chat already.",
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

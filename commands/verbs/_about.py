"""What program this is."""

from commands.request import Request
from commands.verb import Form, Verb
from door._about import version


async def about(request: Request) -> None:
    request.say(f"pokerdoor {version()}: a multiplayer card room and chat door. Chips are play money.")


VERBS = (Verb("ABOUT", "Account", "Show the program's version", (Form("", about),), opens_sentences=True),)

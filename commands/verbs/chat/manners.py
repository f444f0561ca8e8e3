"""What the chat verbs have in common."""

from commands.request import Request
from door.games.contract import Player

TOPIC = "Chat"


async def named(request: Request, name: str) -> Player:
    """The account that a word names, as people write it: bob, @bob or `bob:`."""
    account = await request.node.accounts.require(name.strip("@,:") or name)
    return Player(account.id, account.name)

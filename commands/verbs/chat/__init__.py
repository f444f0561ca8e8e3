"""Channels, whispers, actions and presence."""

from commands.request import Request
from commands.verbs.chat import talking
from commands.verbs.chat.talking import say

__all__ = ["VERBS", "join_channel", "perform_action", "say"]

VERBS = talking.VERBS


async def join_channel(request: Request, channel: str) -> None:
    raise NotImplementedError


async def perform_action(request: Request, line: str) -> bool:
    """Carry out a line such as `/wave bob`, if its word is one of the site's actions."""
    return False

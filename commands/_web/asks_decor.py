"""A site's own card backs and sounds."""

from commands.request import Request
from door.protocol import _decor as wire


async def decor(request: Request, number: int | None) -> wire.Decor:
    return wire.Decor()

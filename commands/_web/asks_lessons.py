"""What the room teaches."""

from commands.request import Request
from door.protocol import _lessons as wire


async def lessons(request: Request, number: int | None) -> wire.Lessons:
    return wire.Lessons()

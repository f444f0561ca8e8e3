"""The casino's games, and a player's record at them."""

from commands.request import Request
from door.protocol import _casino as wire
from door.protocol._answers import File


async def casino(request: Request, number: int | None) -> wire.Casino:
    return wire.Casino()


async def video_hands(request: Request, number: int | None) -> wire.VideoHands:
    return wire.VideoHands()


async def video_log(request: Request) -> File:
    return File("pokerdoor.log", "")

"""Answers an `ask`, with the rights of the terminal's verb for the same thing."""

from commands._web import (
    asks_casino,
    asks_decor,
    asks_hands,
    asks_lessons,
    asks_nights,
    asks_room,
    asks_tournaments,
    asks_video,
)
from commands._web.asks_room import lobby_message
from commands.caller import Caller
from commands.request import Request
from commands.vocabulary import GRAMMAR
from door.protocol._answers import AnyAnswer
from door.protocol._requests import Ask

__all__ = ["answer", "lobby_message"]


async def answer(caller: Caller, ask: Ask, base_url: str) -> AnyAnswer:
    """`base_url` is the page's, with its last slash. The lobby is a subscription, so it isn't asked here."""
    request, number = Request(caller, GRAMMAR, None, ask.what), ask.number
    match ask.what:
        case "games":
            return asks_room.games(request)
        case "figures":
            return await asks_room.figures(request)
        case "sysop":
            return await asks_room.sysop(request)
        case "invite":
            return await asks_nights.invite(request, number, base_url)
        case "ledger":
            return await asks_nights.ledger(request, number)
        case "tournaments":
            return await asks_tournaments.tournaments(request)
        case "standings":
            return await asks_tournaments.standings(request, number)
        case "tournament_invite":
            return await asks_tournaments.invite(request, number, base_url)
        case "tournament_ledger":
            return await asks_tournaments.ledger(request, number)
        case "history":
            return await asks_hands.history(request)
        case "replay":
            return await asks_hands.replay(request, number)
        case "review":
            return await asks_hands.review(request, number)
        case "phh":
            return await asks_hands.phh(request, number)
        case "tracker":
            return await asks_hands.tracker(request, number)
        case "lessons":
            return await asks_lessons.lessons(request, number)
        case "decor":
            return await asks_decor.decor(request, number)
        case "casino":
            return await asks_casino.casino(request, number)
        case "video_hands":
            return await asks_casino.video_hands(request, number)
        case "video_log":
            return await asks_casino.video_log(request, number)
        case "trainer":
            return await asks_video.trainer(request, number)
        case "lobby" | "lobby_off":
            raise ValueError(f"{ask.what} is a subscription")

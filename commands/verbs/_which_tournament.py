"""Which tournament a command is for."""

from collections.abc import Callable
from functools import partial

from commands.request import Request
from door.errors import Code, Refusal
from door.games._ids import home_of, is_in_tournament
from door.games.contract import Player
from door.games.poker.game import Poker
from door.games.tournament.actions import HostAction, SetTerms
from door.services.tables import Live
from door.session import FollowedTable

_TABLE_SETTINGS = {"max_players", "wait_s", "delay_s", "max_ai", "ai_level"}


async def _of_table(request: Request, table: FollowedTable | None) -> Live | None:
    if table is None or not is_in_tournament(table.id):
        return None
    return await request.node.tables.fresh(home_of(table.id))


async def meant(request: Request, number: int | None = None) -> Live:
    """A number before the verb is that of one of the caller's tournament tables, or else a tournament's."""
    if number is None and request.number is not None:
        if live := await _of_table(request, request.tables.by_number.get(request.number)):
            return live
        number = request.number
    return await request.tables.find_tournament(number)


async def _unstarted(request: Request) -> Live | None:
    """The latest that the caller hosts."""
    lives = await request.node.tournaments.entered_by(request.player.id)
    own = [live for live in lives if live.state.host == request.player and live.state.phase == "open"]
    return max(own, key=lambda live: live.state.number, default=None)


async def to_arrange(request: Request, number: int | None = None) -> Live:
    if number is None and request.number is None:
        if live := await _unstarted(request):
            return live
        if not request.tables.tournaments:
            raise Refusal(
                "Only a sysop or its host can arrange a tournament, and you host none. START SNG opens one.",
                code=Code.FORBIDDEN,
            )
    return await meant(request, number)


async def private_one(request: Request) -> Live | None:
    """For a verb that private tables have too: None where it is meant for a table."""
    tables = request.tables
    if request.number is not None or tables.main:
        table = tables.main if request.number is None else tables.by_number.get(request.number)
        return await _of_table(request, table)
    numbers = [number for number, followed in tables.tournaments.items() if followed.private]
    return await tables.find_tournament(max(numbers)) if numbers else None


async def arrange(request: Request, live: Live, action: Callable[[Player, bool], HostAction]) -> None:
    followed = live.state.number in request.tables.tournaments
    await request.node.tournaments.as_host(request.player, live, action, request.line)
    if not followed:
        request.say(f"Done, in tournament {live.state.number}.")


async def set_for_tournament(request: Request, changes: dict[str, object]) -> bool:
    """A table's setting goes to the caller's unstarted tournament, unless they deal at their main table."""
    if request.number is not None or not _TABLE_SETTINGS.issuperset(changes):
        return False
    main = request.tables.main
    if main and main.kind == Poker.kind and (await request.view()).dealer == request.player:
        return False
    if live := await _unstarted(request):
        request.addressed = None
        await arrange(request, live, partial(SetTerms, changes=changes))
    return live is not None

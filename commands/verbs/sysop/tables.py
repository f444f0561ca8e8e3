"""Closing tables, and ending tournaments."""

from contextlib import suppress

from commands.request import Request
from commands.verb import Access, Form, Verb
from door.errors import Refusal
from door.services.tables import Live, TableClosed


async def kill(request: Request, number: int) -> None:
    await _kill(request, await request.table(number))


async def kill_all(request: Request) -> None:
    tournaments = await request.node.tournaments.all_open()
    for tournament in tournaments:
        with suppress(TableClosed):
            await _end(request, tournament)
    tables = await request.node.tables.all_open()
    if not tables and not tournaments:
        raise Refusal("No table is open.")
    for table in tables:
        with suppress(TableClosed):
            await _kill(request, table)


async def kill_tournament(request: Request, number: int) -> None:
    await _end(request, await request.tables.find_tournament(number))


async def _end(request: Request, tournament: Live) -> None:
    number = tournament.state.number
    followed = number in request.tables.tournaments
    if not await request.node.tournaments.kill(tournament, request.player.name):
        request.say(f"Tournament {number} ends, and is paid out, when the hands in play are over.")
    elif not followed:
        request.say(f"Tournament {number} is ended, and all of its pool is paid out.")


async def _kill(request: Request, table: Live) -> None:
    seated = table.row.number in request.tables
    await request.node.tables.kill(table.row.id, request.player.name)
    if not seated:
        request.say(f"Table {table.row.number} is closed, and every chip is returned.")


VERBS = (
    Verb(
        "KILL",
        "Sysop",
        "Void a table's hand, return every chip and close it",
        (
            Form("[TABLE] <table>", kill),
            Form("TOURNAMENT <tournament>", kill_tournament),
            Form("ALL", kill_all),
        ),
        detail="In a tournament, prizes already won stand, and the rest of the pool is shared by ICM.",
        access=Access.SYSOP,
    ),
)

"""Closing tables."""

from contextlib import suppress

from commands.request import Request
from commands.verb import Access, Form, Verb
from door.errors import Refusal
from door.services.tables import Live, TableClosed


async def kill(request: Request, number: int) -> None:
    await _kill(request, await request.table(number))


async def kill_all(request: Request) -> None:
    tables = await request.node.tables.all_open()
    if not tables:
        raise Refusal("No table is open.")
    for table in tables:
        with suppress(TableClosed):
            await _kill(request, table)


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
        (Form("[TABLE] <table>", kill), Form("ALL", kill_all)),
        access=Access.SYSOP,
    ),
)

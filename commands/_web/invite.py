"""An invite link, opened by somebody who is logged in."""

from commands._web import commands
from commands._web.caller import SocketCaller
from door.protocol._requests import Command, Guest
from door.services.poker import read_code
from door.services.tables import Live
from door.text import clean


async def follow_invite(caller: SocketCaller, request: Guest) -> int | None:
    """Join its game, or go back to it. Returns its number if it is a tournament."""
    tables, me = caller.session.tables, caller.player.id
    code = read_code(clean(request.code).strip()) or ""
    found = await caller.node.cardroom.invitations.look_up(code, caller.terminal.address)
    number, there = 0, False
    if isinstance(found, Live):
        number = found.row.number
        if number < 0:
            there = found.view(me).me is not None
        elif (table := tables.by_number.get(number)) and table.id == found.row.id and not table.watching:
            tables.main, there = table, True
    if not there:
        await commands.command(caller, Command(f"join {code}", id=request.id))
    return -number if number < 0 else None

"""Turns a typed line into a command or chat. Privilege and the limit on amounts are checked here, once."""

import logging
import re
from functools import cache

from commands.caller import Caller
from commands.grammar import Chat, Command, Grammar, Misfit
from commands.request import Request
from commands.verb import Access, Form
from commands.verbs import dealing, helping, lobby, playing, talking
from door.errors import Refusal
from door.net.terminal import Hangup
from door.screen.marks import Style, styled
from door.store.errors import Unavailable

log = logging.getLogger(__name__)

GRAMMAR = Grammar((*talking.VERBS, *lobby.VERBS, *playing.VERBS, *dealing.VERBS, *helping.VERBS))
_AMOUNT_SLOTS = ("chips", "min", "max", "small", "big")


async def dispatch(caller: Caller, line: str) -> None:
    parsed = GRAMMAR.parse(line, caller.node.cardroom.variants)
    try:
        match parsed:
            case Command():
                await _run(Request(caller, GRAMMAR, parsed.table), parsed)
            case Chat(text):
                await talking.say(Request(caller, GRAMMAR, None), text)
            case Misfit(message):
                raise Refusal(message)
    except Refusal as refusal:
        caller.say(styled(Style.WARNING, refusal))
    except Unavailable as error:
        log.warning("the database is unavailable: %s", error)
        caller.say(
            styled(Style.WARNING, "The database isn't answering, so that wasn't done. Try again soon.")
        )
    except Hangup:
        raise
    except Exception:
        log.exception("%s failed", parsed.verb.name if isinstance(parsed, Command) else "chat")
        caller.say(styled(Style.WARNING, "Something went wrong on our side, and it has been logged."))


async def _run(request: Request, command: Command) -> None:
    # The dealer's role is part of a table's state, so the game checks that as it makes the move.
    if command.verb.access is Access.SYSOP and not await request.is_sysop():
        raise Refusal(f"Only a sysop can use {command.verb.name}.")
    most = request.node.settings.limits.amount
    for place in _amount_places(command.form):
        if isinstance(amount := command.args[place], int) and amount > most:
            raise Refusal(f"{amount:,} is above the limit on any amount, {most:,} chips.")
    await command.form.run(request, *command.args)


@cache
def _amount_places(form: Form) -> list[int]:
    return [place for place, slot in enumerate(re.findall(r"<(\w+)>", form.pattern)) if slot in _AMOUNT_SLOTS]

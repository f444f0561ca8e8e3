"""Turns a typed line into a command or chat. Privilege and the limit on amounts are checked here, once."""

import logging

from commands.caller import Caller
from commands.grammar import Chat, Command, Misfit
from commands.naming import with_full_name
from commands.request import Request
from commands.slots import Chips
from commands.verb import Access
from commands.verbs import chat, house_rules, playing
from commands.vocabulary import grammar_for, spelt_out
from door.errors import Refusal
from door.net.terminal import Hangup
from door.store.errors import Unavailable, Undecided

log = logging.getLogger(__name__)


async def dispatch(caller: Caller, line: str) -> None:
    caller.note_activity()
    caller.display.unfold()
    node, parsed = caller.node, None
    request = Request(caller, grammar_for(caller, line), None, line)

    def parse(text: str) -> Command | Chat | Misfit | None:
        return request.grammar.parse(text, node.cardroom.variants, node.arcade.games, node.casino.numbers())

    try:
        line = await with_full_name(request, line, lambda text: isinstance(parse(text), Chat))
        parsed = parse(await spelt_out(caller, line))
        match parsed:
            case Command():
                request.number = parsed.table
                await _run(request, parsed)
            case Chat(text):
                await chat.say(request, text)
                await playing.remind_of_turn(request, text)
                await house_rules.remind_of_setting(request, text)
            case Misfit(message, verb):
                if verb or not await chat.perform_action(request, line):
                    raise Refusal(message)
    except Refusal as refusal:
        request.refuse(refusal)
    except Undecided as error:
        log.warning("the database went during a commit: %s", error)
        request.refuse(
            "The database went just then, so that may or may not be done. Look before you repeat it."
        )
    except Unavailable as error:
        log.warning("the database is unavailable: %s", error)
        request.refuse("The database isn't answering, so that wasn't done. Try again soon.")
    except Hangup:
        raise
    except Exception:
        log.exception("%s failed", parsed.verb.name if isinstance(parsed, Command) else "chat")
        request.refuse("Something went wrong on our side, and it has been logged.")


async def _run(request: Request, command: Command) -> None:
    # The dealer's role is part of a table's state, so the game checks that as it makes the move.
    if command.verb.access is Access.SYSOP and not await request.is_sysop():
        raise Refusal(f"Only a sysop can use {command.verb.name}.")
    if command.verb.is_move:
        request.require_no_doubt()
    most = request.node.settings.limits.amount
    for amount in command.args:
        if isinstance(amount, Chips) and amount > most:
            raise Refusal(f"{amount:,} is above the limit on any amount, {most:,} chips.")
    await command.form.run(request, *(int(arg) if isinstance(arg, Chips) else arg for arg in command.args))

"""Turns a typed line into a command or chat. Privilege is checked here, once."""

import logging

from commands._guests import is_for_guests
from commands.caller import Caller
from commands.grammar import Chat, Command, Line, Misfit
from commands.naming import named_in_full
from commands.request import Request
from commands.slots import Chips
from commands.verb import Access
from commands.verbs import chat, house_rules, playing
from commands.verbs.chat.talking import _require_no_secret
from commands.vocabulary import GRAMMAR, spelt_out, split_for
from door._bot_marks import holds_bot_token
from door.errors import Code, Refusal
from door.net.terminal import Hangup
from door.services.tables import GuestStrayed
from door.store._commands import OneCommand
from door.store.errors import Unavailable, Undecided
from door.words import listed

log = logging.getLogger(__name__)


async def dispatch(caller: Caller, line: str) -> None:
    caller.session.note_activity()
    caller.display.unfold()
    request = Request(caller, GRAMMAR, None, line)
    try:
        with OneCommand():
            await _carry_out(request)
    except Hangup:
        raise
    except Exception as error:
        request.refuse(_as_refusal(error, request.verb or "chat"))


def clock_runs_for(caller: Caller) -> bool:
    games = caller.node.tables.games
    return any(table.on_turn and games[table.kind].timed for table in caller.session.tables)


async def _carry_out(request: Request) -> None:
    caller, node = request.caller, request.node
    _require_no_token(request.line)
    split, request.grammar = split_for(caller, await spelt_out(caller, request.line))
    if split is None:
        return
    doubt = None
    if len(split.words) > 1 and not caller.session.guest:
        split, doubt = await named_in_full(request, split)
    parsed = request.grammar.interpret(
        split, node.cardroom.variants, node.arcade.games, node.casino.numbers()
    )
    if doubt and not isinstance(parsed, Chat):
        raise doubt
    match parsed:
        case Command():
            request.number, request.verb = parsed.table, parsed.verb.name
            await _run(request, parsed, split)
        case Chat(text) if not request.may_chat:
            await _require_no_secret(request, text)  # or the client would go on to say it
            raise Refusal("That is no command. HELP lists them.", code=Code.UNKNOWN_COMMAND)
        case Chat(text):
            await chat.say(request, text)
            await playing.remind_of_turn(request, text)
            await house_rules.remind_of_setting(request, text)
        case Misfit(message, verb):
            if verb or split.number or caller.session.guest or not await chat.act_out(request, split.words):
                raise Refusal(message, code=Code.INVALID if verb else Code.UNKNOWN_COMMAND)


def _require_no_token(line: str) -> None:
    """No command takes one, and chat would give it away."""
    if holds_bot_token(line):
        raise Refusal("That holds a bot's token, so it was not sent. /TOKEN commands take the bot's name.")


def _as_refusal(error: Exception, doing: str) -> Refusal:
    """What to tell the caller. Whatever isn't their own mistake is logged."""
    match error:
        case Refusal():
            return error
        case Undecided():
            log.warning("the database went during a commit: %s", error)
            words = "The database went just then, so that may or may not be done. Look before you repeat it."
            return Refusal(words, code=Code.UNDECIDED)
        case Unavailable():
            log.warning("the database is unavailable: %s", error)
            words = "The database isn't answering, so that wasn't done. Try again soon."
        case _:
            log.error("%s failed", doing, exc_info=error)
            words = "Something went wrong on our side, and it has been logged."
    return Refusal(words, code=Code.UNAVAILABLE)


async def _run(request: Request, command: Command, line: Line) -> None:
    if request.caller.session.guest:
        if not is_for_guests(command.verb):
            raise GuestStrayed
        if command.verb.name == "STATS" and command.args == (None,):  # The room's figures aren't theirs.
            request.number = request.number or (await request.tables.all_open())[0].row.number
    # The dealer's role is part of a table's state, so the game checks that as it makes the move.
    if command.verb.access is Access.SYSOP and not await request.is_sysop():
        raise Refusal(f"Only a sysop can use {command.verb.name}.", code=Code.FORBIDDEN)
    if command.verb.is_move and command.table is None:
        _require_no_doubt(request, line)
    args = list(command.args)
    for place, arg in enumerate(args):
        if type(arg) is Chips:  # The services would refuse it too, but perhaps for another reason first.
            request.node.tables.limits.require_amounts(arg)
            args[place] = int(arg)
    await command.form.run(request, *args)


def _require_no_doubt(request: Request, line: Line) -> None:
    """A move for the main table, out of turn, may be meant for another that is waiting."""
    if waiting := request.tables.waiting_elsewhere():
        main, move = request.tables.own().number, " ".join(line.words).upper()
        choices = listed([f"{number} {move}" for number in (*waiting, main)], "or")
        doubt = f"It is your turn at table {waiting[0]}, not at table {main}."
        raise Refusal(f"{doubt} Which table? Type {choices}.", code=Code.WHICH_TABLE)

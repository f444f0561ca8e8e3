"""A client's commands and chat, through the terminal's grammar."""

from dataclasses import dataclass

from commands._web.caller import SocketCaller
from commands.dispatch import _carry_out, _require_no_token
from commands.request import Request
from commands.verbs.chat import talking
from commands.vocabulary import GRAMMAR, grammar_for
from door.errors import Code, Refusal
from door.protocol._requests import Command, Say
from door.text import clean


@dataclass(slots=True)
class _Request(Request):
    refusal: Refusal | None = None

    def refuse(self, reason: object) -> None:
        """A verb may refuse and go on to explain. The reply must still say no."""
        if isinstance(reason, Refusal):
            self.refusal = reason
        else:
            self.say(str(reason))


def _typed(caller: SocketCaller, text: str) -> str:
    most = caller.node.settings.limits.line_bytes
    if len(text.encode()) > most:
        raise Refusal(f"That line is too long: the limit is {most:,} bytes.", code=Code.OVER_LIMIT)
    if not (text := clean(text).strip()):
        raise Refusal("That line is empty.")
    return text


def _addressed(caller: SocketCaller, line: str, table: int | None) -> str:
    """As it would be typed. An action, or a line that names its own table, takes no number."""
    slash, rest = "/" * line.startswith("/"), line.removeprefix("/")
    numbered = f"{slash}{table} {rest}"
    if table is None or not rest.split():
        return line
    first = rest.split()[0]
    return (
        numbered
        if grammar_for(caller, numbered).find(first) or (len(first) == 1 and first.isalpha())
        else line
    )


async def command(caller: SocketCaller, message: Command) -> None:
    tables = caller.session.tables
    line = _addressed(caller, _typed(caller, message.line), message.table)
    if message.turn is not None:
        live = await caller.node.tables.as_heard(tables.own(message.table).id)
        on_turn = live.game.turn_of(live.state, caller.player.id) == message.turn
        if not on_turn and caller.view_of(live).turn != message.turn:
            raise Refusal("The table moved on before that arrived.", code=Code.STALE_TURN)
    request = _Request(caller, GRAMMAR, None, line, may_chat=False)
    tables.turn_named = message.turn
    try:
        await _carry_out(request)
    finally:
        tables.turn_named = None
    if request.refusal:
        raise request.refusal


async def say(caller: SocketCaller, message: Say) -> None:
    text = _typed(caller, message.text)
    _require_no_token(text)
    request = _Request(caller, GRAMMAR, message.table, text)
    await (talking.say_aloud if message.table is None else talking.table_talk)(request, text)

"""Before the grammar interprets a line, a board caller's alias in it becomes their one-word name."""

from commands.grammar import Line
from commands.request import Request
from door.errors import Refusal
from door.services.accounts import readings
from door.words import listed

_NAMES_NO_CALLER = ("NODES",)


async def named_in_full(request: Request, line: Line) -> tuple[Line, Refusal | None]:
    """The refusal is for an alias that fits several callers. It applies unless the line is chat."""
    if len(line.words) < 2 or not _takes_name(request, line.words[0].lower()):
        return line, None
    found = await readings(request.node.store, line.words[1:])
    if not found or (len(found) == 1 and "@" not in found[0].name):
        return line, None
    names = listed([each.name if "@" in each.name else f"{each.name}:" for each in found], "or")
    doubt = Refusal(f"That could be more than one caller, so nothing was done. Type {names} as the name.")
    return line.naming(found[0].name, found[0].words), doubt if len(found) > 1 else None


def _takes_name(request: Request, word: str) -> bool:
    verb = request.grammar.find(word)
    if verb is None:
        return word in request.node.chat.actions
    return verb.name not in _NAMES_NO_CALLER and any(
        form.pattern.startswith(("<name>", "[<name>]")) for form in verb.forms
    )

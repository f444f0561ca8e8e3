"""Before the grammar sees a line, a board caller's alias in it becomes their one-word name."""

import re
from collections.abc import Callable

from commands.request import Request
from door.errors import Refusal
from door.screen.words import listed
from door.services.directory import readings

_OPENING = re.compile(r"\s*(?:/\s*)?(?:poker\s+)?(?:[0-9]+\s+)?(\S+)\s+(?=\S)", re.IGNORECASE)
_NAMES_NO_CALLER = ("NODES",)


async def with_full_name(request: Request, line: str, is_chat: Callable[[str], bool]) -> str:
    opening = _OPENING.match(line)
    if opening is None or not _takes_name(request, opening[1].lower()):
        return line
    rest = line[opening.end() :]
    found = await readings(request.node.store, rest.split())
    if not found or (len(found) == 1 and "@" not in found[0].name):
        return line
    name, words, _ = found[0]
    rewritten = " ".join([opening[0] + name, *rest.split(None, words)[words:]])
    if is_chat(rewritten):
        return line
    if len(found) > 1:
        names = listed([each.name if "@" in each.name else f"{each.name}:" for each in found], "or")
        raise Refusal(f"That could be more than one caller, so nothing was done. Type {names} as the name.")
    return rewritten


def _takes_name(request: Request, word: str) -> bool:
    verb = request.grammar.find(word)
    if verb is None:
        return word in request.node.chat.actions
    return verb.name not in _NAMES_NO_CALLER and any(
        form.pattern.startswith(("<name>", "[<name>]")) for form in verb.forms
    )

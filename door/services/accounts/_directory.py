"""Whom the first words of a line name, now that a board's caller may be `José Ruiz`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from door.services.accounts._names import is_keyword, name_key, spelling
from door.store.store import Store

MOST_WORDS = 8
_NAME_END = re.compile(r'.@|"[:,]?$')
_ADDRESS = re.compile(r"[0-9]+(\.[0-9]+){3}(/.*)?|[0-9a-f]*:[0-9a-f]*:.*", re.IGNORECASE)


class Reading(NamedTuple):
    name: str  # the account's own
    words: int  # how many stand for it
    online: bool


async def readings(store: Store, words: Sequence[str]) -> list[Reading]:
    """Who may be meant. With more than one, the caller must be asked."""
    if not words or _ADDRESS.fullmatch(words[0]):
        return []
    exact = await store.accounts.find(name_key(words[0].strip("@,:")))
    found = [(exact.id, exact.name, 1)] if exact else []
    phrases = _phrases(words)
    if exact or is_keyword(words[0]):
        phrases.pop(1, None)  # An account's own name is never another's.
    for player, name, board, spellings in await store.accounts.spelt({text for text, _ in phrases.values()}):
        found += [
            (player, name, count)
            for count, (text, tag) in phrases.items()
            if text in spellings and tag in ("", board)
        ]
    # A board's tag, or a closing quote, says where the name ends.
    closed = [each for each in found if each[2] > 1 and _NAME_END.search(words[each[2] - 1])]
    found = closed or found
    online = await store.presence.nodes_of({player for player, _, _ in found}) if found else {}
    # Each account once, at its longest.
    longest = {player: Reading(name, count, player in online) for player, name, count in found}
    return _likeliest(sorted(longest.values(), key=lambda each: (-each.words, each.name)), len(words))


def _phrases(words: Sequence[str]) -> dict[int, tuple[str, str]]:
    """The spelling and the board's tag, by the number of words."""
    phrases = {}
    for count, word in enumerate(words[:MOST_WORDS], 1):
        text, _, tag = " ".join(words[:count]).strip("@,:").partition("@")
        if spelling(word.lstrip("@").partition("@")[0]):
            phrases[count] = spelling(text), tag.strip().upper()
        if tag or word.endswith((":", ",")):
            break
    return phrases


def _likeliest(found: list[Reading], words: int) -> list[Reading]:
    fullest = [each for each in found if each.words == found[0].words]
    shorter = found[len(fullest) :] if fullest and fullest[0].words < words else []
    if present := [each for each in fullest if each.online]:
        return present + [each for each in shorter if each.online]
    return fullest + shorter

"""Every verb, and a grammar for each game: a verb means what the addressed table makes of it."""

import re

from commands.caller import Caller, Spot
from commands.grammar import Grammar
from commands.verb import Verb
from commands.verbs import (
    account,
    chat,
    dealing,
    helping,
    holding,
    house_rules,
    learning,
    lobby,
    machines,
    pai_gow,
    playing,
    preferences,
    records,
    seats,
    sysop,
)
from door.games.paigow.game import PaiGow
from door.games.video.game import VideoPoker

_FAMILIES = (
    lobby,
    seats,
    playing,
    learning,
    dealing,
    house_rules,
    machines,
    records,
    chat,
    preferences,
    account,
    sysop,
    helping,
)
_GENERAL = [verb for family in _FAMILIES for verb in family.VERBS]
_OF_KIND: dict[str, tuple[Verb, ...]] = {VideoPoker.kind: holding.VERBS, PaiGow.kind: pai_gow.VERBS}
_TABLE_FIRST = re.compile(r"\s*/?\s*(?:poker\s+)?([0-9]{1,9})\s+[^\s0-9,]", re.IGNORECASE)
_BARE_MOVE = re.compile(r"(?P<marked>/|poker\s+)?(?:[0-9]+\s+)?(?P<deal>d)|[0-9][0-9\s,-]*", re.IGNORECASE)

ALL_VERBS = (*_GENERAL, *(verb for verbs in _OF_KIND.values() for verb in verbs))


def _grammar(first: tuple[Verb, ...]) -> Grammar:
    verbs: list[Verb] = []
    taken: set[str] = set()
    for verb in (*first, *ALL_VERBS):
        if taken.isdisjoint(names := {verb.name, *verb.aliases}):
            verbs.append(verb)
            taken |= names
    return Grammar(verbs)


GRAMMAR = _grammar(())
GRAMMARS = {kind: _grammar(verbs) for kind, verbs in _OF_KIND.items()}


def _addressed(caller: Caller, line: str) -> Spot | None:
    number = _TABLE_FIRST.match(line)
    return caller.spots.get(int(number[1])) if number else caller.main


def grammar_for(caller: Caller, line: str) -> Grammar:
    spot = _addressed(caller, line)
    return GRAMMARS.get(spot.kind, GRAMMAR) if spot else GRAMMAR


async def spelt_out(caller: Caller, line: str) -> str:
    """Bare digits and D are moves only while a table waits for that move from this caller."""
    bare = _BARE_MOVE.fullmatch(line.strip())
    spot = _addressed(caller, line) if bare else None
    if bare is None or spot is None or spot.watching or spot.kind not in _OF_KIND:
        return line
    view = (await caller.node.tables.load(spot.id)).view(caller.player.id)
    if spot.kind == PaiGow.kind:
        return f"/set {line.replace('-', ' ')}" if view.to_set and not bare["deal"] else line
    if bare["deal"]:
        return f"/{spot.number} deal" if view.to_deal or bare["marked"] else line
    return f"/hold {line.replace('-', ' ')}" if view.to_hold else line

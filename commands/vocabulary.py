"""Every verb, and a grammar for each game: a verb means what the addressed table makes of it."""

import re
from functools import cache
from pkgutil import resolve_name

from commands.caller import Caller
from commands.grammar import Grammar, Line
from commands.verb import Verb
from commands.verbs import (
    _about,
    _bots,
    _comforts,
    _hosting,
    _tournament_terms,
    _tournaments,
    account,
    chat,
    dealing,
    helping,
    house_rules,
    learning,
    lobby,
    machines,
    playing,
    preferences,
    records,
    seats,
    sysop,
)
from door._memo import latest
from door.errors import Code, Refusal
from door.services.node import GAMES
from door.services.tables import GameRecord
from door.session import FollowedTable

_FAMILIES = (
    lobby,
    seats,
    playing,
    _comforts,
    learning,
    dealing,
    house_rules,
    _hosting,
    _tournaments,
    _tournament_terms,
    machines,
    records,
    chat,
    preferences,
    account,
    _bots,
    _about,
    sysop,
    helping,
)
_GENERAL = [verb for family in _FAMILIES for verb in family.VERBS]
JUST_AFTER_S = 15
_SHORT_MOVE = re.compile(
    r"(?:(?P<table>[0-9]{1,9})\s+)?(?P<letter>[a-ce-z])(?P<rest>\s+(?:to\s+)?(?:[0-9]\S*|pot|half|min|max))?",
    re.IGNORECASE,
)
_BARE_MOVE = re.compile(
    r"(?P<marked>/|poker\s+)?(?:(?P<table>[0-9]{1,9})\s+)?d|(?P<digits>[0-9][0-9\s,-]*)", re.IGNORECASE
)


@cache
def _grammars(games: tuple[GameRecord, ...]) -> dict[str | None, Grammar]:
    """By kind of game. None is for a caller at no table."""
    own = {game.kind: [verb for verb in resolve_name(game.verbs) if verb not in _GENERAL] for game in games}
    everywhere = [*_GENERAL, *(verb for verbs in own.values() for verb in verbs)]
    general = _grammar([], everywhere)
    return {
        None: general,
        **{kind: _grammar(verbs, everywhere) if verbs else general for kind, verbs in own.items()},
    }


@latest
def _grammars_of(games: dict[str, GameRecord]) -> dict[str | None, Grammar]:
    """Hashing the records would cost more than parsing a line."""
    return _grammars(tuple(games.values()))


def _grammar(first: list[Verb], everywhere: list[Verb]) -> Grammar:
    verbs: list[Verb] = []
    taken: set[str] = set()
    for verb in (*first, *everywhere):
        if taken.isdisjoint(names := {verb.name, *verb.aliases}):
            verbs.append(verb)
            taken |= names
    return Grammar(verbs, everywhere)


GRAMMAR = _grammars(GAMES)[None]
ALL_VERBS = GRAMMAR.everywhere


def _addressed(caller: Caller, number: str | None) -> FollowedTable | None:
    tables = caller.session.tables
    return tables.by_number.get(int(number)) if number and len(number) < 10 else tables.main


def split_for(caller: Caller, text: str) -> tuple[Line | None, Grammar]:
    """The line's parts, and the grammar of the table that it is addressed to."""
    grammars = _grammars_of(caller.node.games)
    line = grammars[None].split(text)
    table = _addressed(caller, line.number if line and line.words else None)
    return line, grammars[table.kind if table else None]


def grammar_for(caller: Caller, line: str) -> Grammar:
    return split_for(caller, line)[1]


def _long_form(caller: Caller, short: re.Match[str]) -> str | None:
    """A letter is a move only on the caller's own turn. Just after it, it is a move that came too late."""
    tables, table = caller.session.tables, _addressed(caller, short["table"])
    verbs: tuple[Verb, ...] = resolve_name(caller.node.games[table.kind].verbs) if table else ()
    verb = next((verb for verb in verbs if verb.short == short["letter"].lower()), None)
    if table is None or verb is None:
        return None
    if table.on_turn or (not short["table"] and tables.waiting_elsewhere()):
        return f"/{short['table'] or ''} {verb.name}{short['rest'] or ''}"
    sized = short["rest"] and not table.watching  # As chat it would give their plan away.
    if sized or caller.node.clock.now() < table.turn_ended_at + JUST_AFTER_S:
        raise Refusal(
            f"It isn't your turn now, so that was neither a {verb.name} nor chat. SAY before it chats.",
            code=Code.STALE_TURN,
        )
    return None


async def spelt_out(caller: Caller, line: str) -> str:
    """Bare digits and D are moves only while a table waits for that move from this caller."""
    if short := _SHORT_MOVE.fullmatch(line.strip()):
        return _long_form(caller, short) or line
    bare = _BARE_MOVE.fullmatch(line.strip())
    table = _addressed(caller, bare["table"]) if bare else None
    if bare is None or table is None or table.watching or not (spell := caller.front(table.kind).bare_move):
        return line
    view = (await caller.node.tables.load(table.id)).view(caller.player.id)
    move = spell(view, (bare["digits"] or "").replace("-", " "), bool(bare["marked"]))
    return f"/{table.number} {move}" if move else line

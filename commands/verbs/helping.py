"""HELP, built from what each verb declares and the lessons, and RULES, built from a game's settings."""

import textwrap
from difflib import get_close_matches

from commands._guests import is_for_guests, way_back
from commands._lessons import lesson
from commands.request import Request
from commands.slots import guessable, no_help, verb_key
from commands.spelling import nearest, one_typo
from commands.verb import Access, Form, Verb
from commands.verbs.chat.actions import explain_action
from door.errors import Refusal
from door.games.poker.variants import DEFAULT_VARIANT
from door.screen._glossary import by_name, find_term
from door.screen._lesson_lines import glossary_text, lesson_text, term_text
from door.screen._lessons import NAMES, find_lesson
from door.screen.marks import Style, styled
from door.screen.poker.guide import games_text, rules_text
from door.screen.video.lines import money
from door.screen.video.lines import rules_text as machine_rules_text
from door.words import listed

WIDTH = 79
_LONGEST_TERM = 30


def _every_verb(request: Request) -> list[Verb]:
    """Those listed at any kind of table. A request's grammar has only one meaning for each name."""
    return [verb for verb in request.grammar.everywhere if verb.topic]


def _width(request: Request) -> int:
    return min(WIDTH, max(20, request.caller.terminal.columns - 1))


def _shown(verb: Verb) -> str:
    return "/" * verb.slash_only + verb.name


async def help_now(request: Request) -> None:
    sysop = await request.is_sysop()
    front, view = await request.front() if request.tables.main else (None, None)
    deals = bool(front and front.deals and (sysop or front.deals(view, request.player.id)))
    hosts = deals and request.tables.own().private
    topics = [front.topic] if front else []
    topics += [
        "Tables",
        "Video",
        "Records",
        "Chat",
        "Account",
        *["Tourneys"] * bool(request.tables.tournaments),
        *["Dealer"] * deals,
        *["Host"] * hosts,
        *["Sysop"] * sysop,
    ]
    if front and (prompt := front.prompt(view)):
        request.say(f"It is your turn: {styled(Style.COMMAND, prompt[1])}.")
    elif not request.tables and not request.caller.session.guest:
        request.say("START opens a poker table, VIDEO a machine, and JOIN PAIGOW sits at pai gow.")
    _list(request, topics)
    request.say("HELP JOIN explains a command, and HELP CHAT a topic. HELP ALL lists them all.")
    request.say("New to the game? Try HELP POKER, HELP FLUSH or HELP GLOSSARY.")
    request.say("Commands shown with a / need it; for the rest it is optional. All else is chat.")
    request.say(way_back(request.caller.terminal))


async def help_all(request: Request) -> None:
    _list(request, list(dict.fromkeys(verb.topic for verb in request.grammar.verbs if verb.topic)))


def _list(request: Request, topics: list[str]) -> None:
    for topic in topics:
        verbs = [verb for verb in request.grammar.verbs if verb.topic == topic]
        names = " ".join(
            _shown(verb) for verb in verbs if is_for_guests(verb) or not request.caller.session.guest
        )
        for row, line in enumerate(textwrap.wrap(names, _width(request) - 10)):
            label = "" if row else topic
            request.say(f"{styled(Style.HEADING, label.ljust(9))} {styled(Style.COMMAND, line)}")


async def help_verb(request: Request, verb: Verb) -> None:
    request.say(f"{styled(Style.COMMAND, verb.usage)}\n  {verb.summary}.")
    for note in notes(verb):
        request.say(textwrap.fill(note, _width(request), initial_indent="  ", subsequent_indent="  "))
    for other in _every_verb(request):
        if other is not verb and not {verb.name, *verb.aliases}.isdisjoint({other.name, *other.aliases}):
            request.say(f"At other tables ({other.topic}): {styled(Style.COMMAND, other.usage)}")
            request.say(f"  {other.summary}.")


async def help_topic(request: Request, topic: str) -> None:
    verbs = [verb for verb in _every_verb(request) if verb.topic == topic]
    indent = max(len(_shown(verb)) for verb in verbs) + 2
    request.say(styled(Style.HEADING, f"{topic}:"))
    for verb in verbs:
        for row, line in enumerate(textwrap.wrap(verb.summary, _width(request) - indent)):
            request.say(styled(Style.COMMAND, ("" if row else _shown(verb)).ljust(indent)) + line)
    if namesake := request.grammar.find(topic):  # such as DEALER
        await help_verb(request, namesake)


async def help_other(request: Request, text: str) -> None:
    name, node = verb_key(text), request.node
    if name in node.chat.actions:
        explain_action(request, name)
        return
    topics = (verb.topic.lower() for verb in _every_verb(request))
    known = guessable((*request.grammar.names, *topics, *node.cardroom.variants))
    guess = nearest(name, [*known, *node.chat.actions])
    words = [*by_name(), *NAMES]
    if not (guess and one_typo(name, guess)):
        guess = nearest(name, [*known, *node.chat.actions, *words])
    known += words
    near = get_close_matches(name[:_LONGEST_TERM], sorted({*known} - {guess}), cutoff=0.6 if guess else 0.4)
    others = listed([f"HELP {each.upper()}" for each in near], "or")
    message = no_help(text, guess if guess is None or guess in known else f"/{guess}")
    more = f" {'Or try' if guess else 'The nearest:'} {others}." if near else ""
    raise Refusal(f"{message}{more} HELP GLOSSARY lists the words of the game.")


async def help_term(request: Request, text: str) -> None:
    """After the help of any topic, verb or action of the same name."""
    name, node, width = verb_key(text), request.node, _width(request)
    if topic := next((verb.topic for verb in request.grammar.verbs if verb.topic.lower() == name), None):
        await help_topic(request, topic)
    elif name in node.cardroom.variants:
        await game_rules(request, name)  # which say it all
        return
    elif verb := request.grammar.find(name):
        await help_verb(request, verb)
    elif name in node.chat.actions:
        explain_action(request, name)
    if taught := find_lesson(text):
        glossary = taught == "glossary"
        request.say(glossary_text(width) if glossary else lesson_text(await lesson(node, taught), width))
        others = listed([f"HELP {other.upper()}" for other in NAMES if other != taught])
        request.say(textwrap.fill(f"{'HELP and a word explains it. ' * glossary}See also {others}.", width))
    elif term := find_term(text):
        request.say(term_text(term, width))


def notes(verb: Verb) -> list[str]:
    who = {
        Access.ANYONE: "",
        Access.DEALER: "For the dealer, or a sysop.",
        Access.SYSOP: "For sysops.",
        Access.HOST: "For a private table's host.",
        Access.ORGANISER: "For a tournament's host, before it begins.",
    }
    aliases = f"Also: {', '.join(verb.aliases)}." if verb.aliases else ""
    short = f"On your turn, {verb.short} is short for it." if verb.short else ""
    return [note for note in (verb.detail, aliases, short, who[verb.access]) if note]


async def games(request: Request) -> None:
    request.say(games_text(request.node.cardroom.variants.values()))
    request.say("START and a name opens a table, and RULES and a name explains the game.")
    request.say("VIDEO LIST shows the video poker games, and SCAN the pai gow tables.")


async def game_rules(request: Request, game: str) -> None:
    request.say(rules_text(request.node.cardroom.rules_for(game)))


async def machine_rules(request: Request, name: str | None) -> None:
    tables, unit = request.node.arcade.games, money(request.node.settings.video.unit_chips, False)
    request.say(machine_rules_text(tables[name or next(iter(tables))], unit))


async def pai_gow_rules(request: Request) -> None:
    await table_rules(request, request.node.casino.first_number())


async def table_rules(request: Request, number: int | None) -> None:
    if request.named(number) is None and not request.tables:
        await game_rules(request, DEFAULT_VARIANT)
        request.say("GAMES lists the other games.")
        return
    table = await request.table(number)
    front = request.caller.front(table.row.kind)
    request.caller.say_at(table.row.number, front.rules(table.view(request.player.id)))


VERBS = (
    Verb("GAMES", "Tables", "List the poker games", (Form("", games),)),
    Verb(
        "RULES",
        "Tables",
        "Explain a game, or a table's game with its dealer's settings",
        (
            Form("<game>", game_rules),
            Form("[TABLE] [<table>]", table_rules),
            Form("PAIGOW", pai_gow_rules),
            Form("PAI GOW", pai_gow_rules),
            Form("[VIDEO] [<machine>]", machine_rules),
        ),
    ),
    Verb(
        "HELP",
        "Chat",
        "List the commands that are useful now, or explain one",
        (
            Form("", help_now),
            Form("ALL", help_all),
            Form("<term>", help_term),
            Form("<topic>", help_topic),
            Form("<game>", game_rules),
            Form("<verb>", help_verb),
            Form("<action>", help_other),
        ),
        aliases=("?",),
        detail="A topic is one of the list's headings, and an action is one such as /WAVE. "
        "A term is a word such as FLUSH, or a lesson: POKER, RANKS, EV, DRAWS or GLOSSARY.",
    ),
)

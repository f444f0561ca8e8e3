"""HELP, built from what each verb declares, and RULES, built from a game's settings."""

import textwrap

from commands.request import Request
from commands.verb import Access, Form, Verb
from door.games.poker.game import Poker
from door.games.poker.variants import DEFAULT_VARIANT
from door.screen.fronts import FRONTS
from door.screen.marks import Style, styled
from door.screen.poker.guide import games_text, rules_text

WIDTH = 79


async def help_now(request: Request) -> None:
    caller = request.caller
    main, sysop = caller.main, await request.is_sysop()
    front, view = await request.front() if main else (None, None)
    poker = main is not None and main.kind == Poker.kind
    topics = ["Playing"] * poker + ["Tables", "Records", "Chat", "Account"]
    topics += ["Dealer"] * bool(poker and view and (sysop or view.dealer == request.player)) + [
        "Sysop"
    ] * sysop
    if front and (prompt := front.prompt(view)):
        request.say(f"It is your turn: {styled(Style.COMMAND, prompt[1])}.")
    elif not caller.spots:
        request.say("START opens a poker table, and an AI will play you if nobody joins.")
    _list(request, topics)
    request.say("HELP and a command explains it: HELP JOIN. HELP ALL lists every command.")
    request.say("Type commands in any case, with or without a /. Any other line is chat.")


async def help_all(request: Request) -> None:
    _list(request, list(dict.fromkeys(verb.topic for verb in request.grammar.verbs if verb.topic)))


def _list(request: Request, topics: list[str]) -> None:
    for topic in topics:
        names = " ".join(
            verb.usage.split()[0].rstrip(",") for verb in request.grammar.verbs if verb.topic == topic
        )
        for row, line in enumerate(
            textwrap.wrap(names, min(WIDTH, request.caller.terminal.columns - 1) - 10)
        ):
            label = "" if row else topic
            request.say(f"{styled(Style.HEADING, label.ljust(9))} {styled(Style.COMMAND, line)}")


async def help_verb(request: Request, verb: Verb) -> None:
    request.say(f"{styled(Style.COMMAND, verb.usage)}\n  {verb.summary}.")
    for note in notes(verb):
        request.say(textwrap.fill(note, WIDTH, initial_indent="  ", subsequent_indent="  "))


def notes(verb: Verb) -> list[str]:
    who = {Access.ANYONE: "", Access.DEALER: "For the dealer, or a sysop.", Access.SYSOP: "For sysops."}
    aliases = f"Also: {', '.join(verb.aliases)}." if verb.aliases else ""
    return [note for note in (verb.detail, aliases, who[verb.access]) if note]


async def games(request: Request) -> None:
    request.say(games_text(request.node.cardroom.variants.values()))
    request.say("START and a name opens a table, and RULES and a name explains the game.")


async def game_rules(request: Request, game: str) -> None:
    request.say(rules_text(request.node.cardroom.rules_for(game)))


async def table_rules(request: Request, number: int | None) -> None:
    if request.named(number) is None and not request.caller.spots:
        await game_rules(request, DEFAULT_VARIANT)
        request.say("GAMES lists the other games.")
        return
    table = await request.table(number)
    request.caller.say_at(table.row.number, FRONTS[table.row.kind].rules(table.view(request.player.id)))


VERBS = (
    Verb("GAMES", "Tables", "List the poker games", (Form("", games),)),
    Verb(
        "RULES",
        "Tables",
        "Explain a game, or a table's game with its dealer's settings",
        (Form("[TABLE] [<table>]", table_rules), Form("<game>", game_rules)),
    ),
    Verb(
        "HELP",
        "Chat",
        "List the commands that are useful now, or explain one",
        (Form("", help_now), Form("ALL", help_all), Form("<game>", game_rules), Form("<verb>", help_verb)),
        aliases=("?",),
    ),
)

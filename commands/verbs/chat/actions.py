"""/ME, and the site's actions. Those are tried only when no verb has the name, so none can hide one."""

import textwrap

from commands.request import Request
from commands.spelling import nearest, one_typo_from_any, quoted
from commands.verb import Form, Verb
from commands.verbs.chat.manners import TOPIC, named
from door.errors import Code, Refusal
from door.screen.marks import Style, styled
from door.screen.who_lines import WIDTH
from door.services.chat import ACTIONS_FILE, Action


async def emote(request: Request, text: str) -> None:
    await request.chat.emote(text)


async def act_out(request: Request, words: list[str]) -> bool:
    """Carry out a line such as `/wave bob`, if its word is one of the site's actions."""
    if not words:
        return False
    word, names = words[0].lower(), words[1:]
    action = request.node.chat.actions.get(word)
    if action is None:
        _suggest(request, word)
        return False
    verb = f"/{word.upper()}"
    if len(names) > 1 or not (action.at if names else action.alone):
        cause = "needs a name" if not names else "takes one name" if action.at else "takes no name"
        raise Refusal(f"{verb} {cause}. Usage: {', or '.join(_forms(word, action))}")
    await emote(request, action.aimed_at(await _in_channel(request, names[0])) if names else action.alone)
    return True


def _forms(name: str, action: Action) -> dict[str, str]:
    """What can be typed, and the words that it shows."""
    forms = {f"/{name.upper()}": action.alone, f"/{name.upper()} name": action.aimed_at("name")}
    return {form: words for form, words in forms.items() if words}


def explain_action(request: Request, name: str) -> None:
    for form, words in _forms(name, request.node.chat.actions[name]).items():
        request.say(f"{styled(Style.COMMAND, form)} shows: * {request.player.name} {words}")
    request.say("Your channel sees it. /ACTIONS lists the other actions.")


def _suggest(request: Request, word: str) -> None:
    actions = request.node.chat.actions
    if one_typo_from_any(word, actions) and not one_typo_from_any(word, request.grammar.names):
        raise Refusal(
            f"There is no command {quoted(word)}. Did you mean /{str(nearest(word, actions)).upper()}?",
            code=Code.NOT_FOUND,
        )


async def _in_channel(request: Request, name: str) -> str:
    other, chat = await named(request, name), request.chat
    found = await request.node.chat.people.locate(other.id)
    if found is None or found.profile.channel != chat.channel_id:
        raise Refusal(f"{other.name} isn't in {chat.channel}, so they wouldn't see it.")
    return other.name


async def list_actions(request: Request) -> None:
    names = sorted(request.node.chat.actions)
    taken = [name for name in names if request.grammar.find(name)]
    text = " ".join(f"/{name.upper()}" for name in names if name not in taken)
    for line in textwrap.wrap(text, min(WIDTH, max(20, request.caller.terminal.columns - 1))):
        request.say(styled(Style.COMMAND, line))
    request.say("Use one alone or with a name: /WAVE, or /WAVE name. /ME makes up your own.")
    if taken and await request.is_sysop():
        for name in taken:
            request.refuse(
                f"{ACTIONS_FILE}: {name} is a command's name, so that action is unused. Rename it."
            )


VERBS = (
    Verb("ME", TOPIC, "Act something out: /ME shuffles the deck", (Form("<text>", emote),), slash_only=True),
    Verb(
        "ACTIONS",
        TOPIC,
        "List the ready-made actions, such as /WAVE",
        (Form("", list_actions),),
        slash_only=True,
    ),
)

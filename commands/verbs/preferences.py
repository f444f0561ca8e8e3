"""SET: a caller's preferences."""

from functools import partial

from msgspec import structs

from commands.choices import CHOICES, read_value, values_of, word_for
from commands.request import Request
from commands.spelling import quoted
from commands.verb import Form, Verb
from door.errors import Refusal
from door.screen.marks import Style, styled
from door.settings.preferences import Client
from door.words import listed

MOST_CLIENTS = 20
NAME_WIDTH = 12
VALUE_WIDTH = 15


def _current(request: Request, key: str) -> str:
    display = request.caller.display
    word = word_for(getattr(display.client if CHOICES[key].kept_in is Client else display.preferences, key))
    found = {"screen": display.level, "charset": request.caller.terminal.charset}.get(key, word)
    return word if found == word else f"{word} ({found})"


async def show_all(request: Request) -> None:
    values = {key: " ".join(values_of(key)) for key in CHOICES}
    wide = NAME_WIDTH + VALUE_WIDTH + max(map(len, values.values())) < request.caller.terminal.columns
    for key in CHOICES:
        name, current = styled(Style.COMMAND, key.upper().ljust(NAME_WIDTH)), _current(request, key)
        request.say(
            name + (current.ljust(VALUE_WIDTH) + styled(Style.QUIET, values[key]) if wide else current)
        )
    request.say("To change one: SET THEME blue.\nSET and a name explains it.")


async def show_one(request: Request, key: str) -> None:
    choices = listed(list(values_of(key)), "or")
    request.say(f"{key.upper()} is {_current(request, key)}. {CHOICES[key].about}: {choices}.")


async def change(request: Request, key: str, typed: str) -> None:
    value = read_value(key, typed)
    if value is None:
        raise Refusal(f"{key.upper()} can be {listed(list(values_of(key)), 'or')}, not {quoted(typed)}.")
    display, terminal = request.caller.display, request.caller.terminal
    if (key, value) == ("screen", "full") and not terminal.echoes:
        raise Refusal("Full screen needs a client that sends each key, such as telnet or ssh. Try COLOUR.")
    changes = {key: value}
    if CHOICES[key].kept_in is Client:
        others = [entry for entry in display.preferences.clients.items() if entry[0] != terminal.term]
        this = {terminal.term: structs.replace(display.client, **changes)}
        changes = {"clients": dict(others[-MOST_CLIENTS:]) | this}
    await display.choose(structs.replace(display.preferences, **changes))
    await request.node.cardroom.restyle(request.player)
    request.say(f"{key.upper()} is now {_current(request, key)}.")


async def switch_screen(request: Request, screen: str, *, on: bool = True) -> None:
    await change(request, "screen", screen if on else "plain" if screen == "colour" else "colour")


SET = Verb(
    "SET",
    "Account",
    "Show or change your preferences",
    (
        Form("", show_all),
        Form("<preference>", show_one),
        Form("<preference> <value>", change),
        Form("<screen> [ON]", switch_screen),
        Form("<screen> OFF", partial(switch_screen, on=False)),
    ),
    detail="They are kept. SCREEN, CHARSET, SUITS and MOUSE apply to this kind of terminal only. "
    "A screen is PLAIN, COLOUR or FULL.",
)
VERBS = (SET,)

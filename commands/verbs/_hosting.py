"""Running a private table."""

from collections.abc import Callable
from functools import partial

from commands.request import Request
from commands.verb import Access, Form, Verb
from commands.verbs._tournaments import show_standings
from commands.verbs._which_tournament import arrange, meant, private_one
from commands.verbs.dealing import as_dealer
from door.errors import Code, Refusal
from door.games.contract import Player
from door.games.poker import actions as act
from door.games.poker._night_events import Switch
from door.games.poker.game import Poker
from door.games.tournament.actions import Pause
from door.screen.poker._night_lines import ledger_lines, ledger_text, night_notes
from door.services.poker import new_code
from door.services.tables import Live
from door.words import listed

TOPIC = "Host"


async def _address_own_table(request: Request) -> None:
    """A private table is still there when the caller has left it."""
    if request.number is None and not request.tables:
        numbers = [live.row.number for live in await request.tables.private()]
        if len(numbers) > 1:
            choices = listed([str(number) for number in numbers], "or")
            raise Refusal(f"Put the table's number first: {choices}.", code=Code.WHICH_TABLE)
        request.number = next(iter(numbers), None)


async def as_host(request: Request, action: Callable[[Player, bool], act.HostAction]) -> None:
    await _address_own_table(request)
    await as_dealer(request, action)


def _show_pool(request: Request, live: Live) -> None:
    request.say(ledger_lines(request.node.tournaments.ledger(live), f"tournament {live.state.number}"))


async def tournament_ledger(request: Request, number: int | None) -> None:
    _show_pool(request, await meant(request, number))


async def pause(request: Request, *, on: bool) -> None:
    if live := await private_one(request):
        await arrange(request, live, partial(Pause, on=on))
    else:
        await as_host(request, partial(act.Flip, switch="paused", on=on))


async def ledger(request: Request, night: int | None) -> None:
    if night is None and (live := await private_one(request)):
        _show_pool(request, live)
        return
    await _address_own_table(request)
    table = await request.table_of(Poker.kind)
    request.say(ledger_text(await request.node.cardroom.ledger(table, night), table.row.number))


async def show_host(request: Request) -> None:
    if live := await private_one(request):
        await show_standings(request, live)
        return
    await _address_own_table(request)
    view = await request.view()
    if view.comforts.private is None:
        raise Refusal(f"Table {view.number} is public, so it has no host. START PRIVATE opens one that has.")
    request.say("\n".join(night_notes(view)))


async def pass_host(request: Request, name: str) -> None:
    await as_host(request, partial(act.PassHost, name=name))


async def admit(request: Request, name: str | None = None) -> None:
    await as_host(request, partial(act.Admit, name=name))


async def boot(request: Request, name: str) -> None:
    await as_host(request, partial(act.Boot, name=name))


async def replace_code(request: Request) -> None:
    await as_host(request, partial(act.NewCode, code=new_code()))
    if request.addressed not in request.tables:
        await show_host(request)


async def stake(request: Request, name: str, chips: int) -> None:
    await as_host(
        request, partial(act.Stake, name=name, chips=chips, most=request.node.settings.limits.amount)
    )


async def set_levels(request: Request, minutes: int = 0) -> None:
    await as_host(request, partial(act.SetLevels, seconds=minutes * 60))


async def end(request: Request, *, for_good: bool = False) -> None:
    await _address_own_table(request)
    action = partial(act.EndNight, for_good=for_good)
    table = await request.table_of(Poker.kind)
    table.game.step(table.state, action(request.player, await request.is_sysop()), 0)  # Refuse before asking.
    question = "Close the table for good" if for_good else "End the night, and cash everyone out"
    if (await request.caller.terminal.read_line(f"{question}? [y/N] ")).strip().lower() not in ("y", "yes"):
        raise Refusal("The night goes on.")
    request.number = table.row.number
    watched = table.row.number in request.tables
    await request.node.cardroom.as_dealer(request.player, table, action, request.line)
    if not watched:
        request.say(f"Done, at table {table.row.number}.")


def _flip(pattern: str, switch: Switch, on: bool) -> Form:
    return Form(pattern, partial(as_host, action=partial(act.Flip, switch=switch, on=on)))


def _verb(name: str, summary: str, *forms: Form, detail: str = "") -> Verb:
    return Verb(name, TOPIC, summary, forms, access=Access.HOST, detail=detail)


VERBS = (
    Verb(
        "LEDGER",
        "Records",
        "Show who is up and who is down at a private table or tournament",
        (Form("[<night>]", ledger), Form("TOURNAMENT [<tournament>]", tournament_ledger)),
        detail="With a number, it shows an earlier night.",
    ),
    Verb(
        "HOST",
        TOPIC,
        "Show the host and the invite code, or pass the role for good",
        (Form("", show_host), Form("<name>", pass_host)),
        detail="The host is the dealer too, and is again on returning.",
    ),
    _verb(
        "APPROVE",
        "Make seats and rebuys wait for your word",
        _flip("ON", "approving", True),
        _flip("OFF", "approving", False),
    ),
    _verb("ADMIT", "Agree to a seat or a rebuy", Form("ALL", admit), Form("<name>", admit)),
    _verb("BOOT", "Remove a player after the hand, for good", Form("<name>", boot)),
    _verb("LOCK", "Take no newcomers", _flip("", "locked", True)),
    _verb("UNLOCK", "Take newcomers again", _flip("", "locked", False)),
    _verb(
        "NEWCODE",
        "Replace the invite code",
        Form("", replace_code),
        detail="Those who gave the old one stay.",
    ),
    _verb(
        "STAKE",
        "Add chips to a stack, or with a minus take them",
        Form("<name> <change>", stake),
        detail="It applies from the next hand, and goes in the ledger.",
    ),
    _verb("PAUSE", "Stop dealing after this hand", Form("", partial(pause, on=True))),
    _verb("RESUME", "Deal again", Form("", partial(pause, on=False))),
    _verb(
        "END",
        "Finish the hand, cash everyone out and show the ledger",
        Form("", end),
        Form("FOR GOOD", partial(end, for_good=True)),
        detail="It asks first. The next JOIN starts a new night, unless you end it FOR GOOD.",
    ),
)
